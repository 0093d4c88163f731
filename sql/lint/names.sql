-- What every check may use. A check is one SELECT of (table_id, file_id, line, name, message) under a comment
-- whose first line says what it finds. Those in wrong/ are nearly always faults; those in review/ are often meant.
-- ?1 is a JSON array of the ids of the tables to check.
WITH
  checked AS MATERIALIZED (
    SELECT event_table.id AS table_id, source_id, source.name AS source, format, layout
    FROM event_table JOIN source ON source.id = source_id
    WHERE event_table.id IN (SELECT value FROM json_each(?1))),
  checked_event AS NOT MATERIALIZED (
    SELECT checked.*, entry.*, key, umask_set_id
    FROM checked CROSS JOIN event USING (table_id) CROSS JOIN entry ON id = entry_id),
  -- Each event by itself (`umask_id` is 0), and with each of its umasks. `id` is the entry that the row is about.
  named AS NOT MATERIALIZED (
    SELECT table_id, source, format, layout, e.id, e.id AS event_id, 0 AS umask_id, e.name, code, description_id,
      trait_set_id, alias, counters, deprecated, e.file_id, e.line
    FROM checked_event AS e LEFT JOIN umask_set ON umask_set.id = umask_set_id
    WHERE kind IS NOT 'listed' OR required_groups = 0
    UNION ALL
    SELECT table_id, source, format, layout, u.id, e.id, u.id,
      e.name || iif(kind = 'listed', '.', ':') || iif(u.name = '', printf('0x%x', u.code), u.name), u.code,
      u.description_id, u.trait_set_id, coalesce(u.alias, e.alias), u.counters, u.deprecated, u.file_id, u.line
    FROM checked_event AS e CROSS JOIN umask_set ON umask_set.id = umask_set_id
      CROSS JOIN umask ON set_id = umask_set_id CROSS JOIN entry AS u ON u.id = entry_id),
  -- Those that have an encoding.
  encoded AS NOT MATERIALIZED (
    SELECT checked.table_id, source, format, layout, n.id, event_id, umask_id,
      e.name || iif(umask_id = 0, '', iif(kind = 'listed', '.', ':') || iif(n.name = '', printf('0x%x', n.code), n.name))
        AS name,
      n.description_id, coalesce(n.alias, e.alias) AS alias, n.deprecated OR e.deprecated AS deprecated,
      n.counters, n.file_id, n.line, kind, umask_set_id, config, config1, config2,
      printf('0x%x', config) || iif(config1 OR config2, printf(',0x%x', config1), '')
        || iif(config2, printf(',0x%x', config2), '') AS configs
    FROM checked CROSS JOIN encoding USING (table_id) CROSS JOIN event ON event.entry_id = event_id
      CROSS JOIN entry AS e ON e.id = event_id CROSS JOIN entry AS n ON n.id = iif(umask_id, umask_id, event_id)
      LEFT JOIN umask_set ON umask_set.id = umask_set_id)
