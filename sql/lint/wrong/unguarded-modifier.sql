-- a umask sets a modifier's bits without saying that it hard-wires the modifier
SELECT table_id, file_id, line, named.name,
  printf('it sets %s, but its modhw does not say so', group_concat(DISTINCT modifier.name)) AS message
FROM named
  CROSS JOIN layout ON layout.name = named.layout AND is_core
  CROSS JOIN setting ON entry_id = named.id AND setting.field = 'config'
  CROSS JOIN modifier ON modifier.layout = named.layout
  CROSS JOIN field_slice AS s ON s.layout = named.layout AND s.field = modifier.field AND word = 'config'
WHERE format = 'libpfm' AND umask_id AND alias IS NULL AND (value >> lsb) & ((1 << width) - 1)
  AND NOT EXISTS (SELECT 1 FROM trait WHERE set_id = trait_set_id AND trait.name = 'hardwires')
GROUP BY table_id, event_id, umask_id
