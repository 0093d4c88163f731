-- another source gives the name other bits
SELECT table_id, file_id, line, name,
  printf('it is %s here, but %s', configs, group_concat(
    printf('0x%x', other_config) || iif(other_config1 OR other_config2, printf(',0x%x', other_config1), '')
      || iif(other_config2, printf(',0x%x', other_config2), '') || ' in ' || other_source, ' and ')) AS message
FROM disputed
GROUP BY table_id, event_id, umask_id
