-- two names have one code, and neither is an alias or deprecated
-- An event has the code of its default umasks, and a fixed counter's event may have a general one's.
SELECT table_id, file_id, line, name, printf('it has the code of %s, %s', first_name, configs) AS message
FROM (
  SELECT *, first_value(name) OVER w AS first_name
  FROM encoded
  WHERE alias IS NULL AND NOT deprecated AND (umask_id OR kind IS NULL OR kind = 'listed')
    AND coalesce(counters & 0xffffffff, 1) <> 0
    AND NOT EXISTS (SELECT 1 FROM umask WHERE set_id = umask_set_id AND entry_id = umask_id AND is_default AND umask_group)
  -- Where perf has no driver, `config` is only the first register, and an event's properties go into the others.
  WINDOW w AS (
    PARTITION BY table_id, config, config1, config2,
      iif(layout IN (SELECT name FROM layout WHERE NOT has_perf_driver), (SELECT trait_set_id FROM entry WHERE id = event_id), 0)
    ORDER BY event_id, umask_id))
WHERE name <> first_name
