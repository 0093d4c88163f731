-- an uncore event lacks the ninth bit of its event select (ExtSel), which Intel's own table has
SELECT table_id, file_id, line, name,
  printf('it is 0x%x here and 0x%x in %s', config, other_config, group_concat(DISTINCT other_source)) AS message
FROM disputed
WHERE other_config = config | 0x200000 AND other_config <> config
  AND other_source IN (SELECT name FROM source WHERE format = 'intel')
  AND layout IN (SELECT name FROM layout WHERE NOT is_core)
GROUP BY table_id, event_id, umask_id
