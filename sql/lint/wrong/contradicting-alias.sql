-- an alias has a code of its own that is not its target's
WITH
  part AS (
    SELECT encoded.*, u.code, t.value AS piece, event.umask_set_id
    FROM encoded CROSS JOIN entry AS u ON u.id = umask_id CROSS JOIN event ON event.entry_id = event_id,
      json_each('[' || replace(json_quote(u.alias), ':', '","') || ']') AS t
    WHERE u.alias NOT NULL AND u.code <> 0),
  target AS (
    SELECT part.*, t.code AS target_code
    FROM part CROSS JOIN umask ON set_id = umask_set_id CROSS JOIN entry AS t ON t.id = umask.entry_id
    WHERE upper(t.name) = upper(piece)),
  bit (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM bit WHERE n < 62)
-- The sum of distinct bits is their OR.
SELECT table_id, file_id, line, name,
  printf('its umask is 0x%x, but it stands for %s, which is 0x%x', code, alias, sum(DISTINCT target_code & (1 << n)))
    AS message
FROM target, bit
GROUP BY table_id, event_id, umask_id
HAVING sum(DISTINCT target_code & (1 << n)) <> code
UNION ALL
SELECT table_id, file_id, line, name, printf('it stands for %s, which its table lacks', alias)
FROM checked_event AS e
WHERE alias NOT NULL AND NOT EXISTS (
  SELECT 1 FROM event WHERE table_id = e.table_id AND key = lower(substr(alias, 1, instr(alias || ':', ':') - 1)))
