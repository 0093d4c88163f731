-- a code is wider than its field
WITH
  field AS MATERIALIZED (
    SELECT layout, field, max(value_lsb + width) AS width FROM field_slice GROUP BY layout, field),
  -- Tables that give whole register images can reach any bit of config. These are the bits that mean something.
  config_bit AS MATERIALIZED (
    SELECT DISTINCT layout, lsb + n.key AS bit
    FROM field_slice, json_each('[' || replace(hex(zeroblob(width)), '00', '0,') || '0]') AS n
    WHERE word = 'config' AND n.key < width),
  known AS MATERIALIZED (SELECT layout, sum(1 << bit) AS bits FROM config_bit GROUP BY layout)
SELECT table_id, file_id, line, name,
  printf('its %s 0x%x does not fit in %d bits', setting.field, value, width) AS message
FROM named CROSS JOIN setting ON entry_id = id CROSS JOIN field USING (layout, field)
WHERE width < 64 AND (value < 0 OR value >> width)
UNION ALL
SELECT table_id, file_id, line, name,
  printf('its %s 0x%x spills into the bits 0x%x of the register, which belong to no field',
         iif(umask_id, 'umask', 'code'), code, value & ~bits)
FROM named CROSS JOIN setting ON entry_id = id AND field = 'config' CROSS JOIN known USING (layout)
WHERE format = 'libpfm' AND value & ~bits & iif(umask_id, code << 8, code)
UNION ALL
SELECT table_id, file_id, line, name,
  printf('its umask 0x%x does not fit in %d bits, and is cut to 0x%x', code, width, code & ((1 << width) - 1))
FROM named CROSS JOIN field ON field.layout = named.layout AND field = 'umask'
WHERE umask_id AND alias IS NULL AND code >> width
  AND NOT EXISTS (SELECT 1 FROM setting WHERE entry_id = id AND (field <> 'umask' OR value = code))
