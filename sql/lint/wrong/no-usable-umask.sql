-- an event needs a umask, but has none on this model
SELECT table_id, e.file_id, e.line, e.name, 'all of its umasks belong to other models' AS message
FROM checked_event AS e CROSS JOIN umask_set ON umask_set.id = umask_set_id
WHERE required_groups AND NOT EXISTS (SELECT 1 FROM umask WHERE set_id = umask_set_id)
