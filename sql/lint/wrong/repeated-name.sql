-- a name is defined again, so the later entry cannot be reached
SELECT table_id, file_id, line, name, printf('line %d has this name already', first_line) AS message
FROM (
  SELECT table_id, file_id, line, name, first_value(line) OVER w AS first_line, row_number() OVER w AS place
  FROM named
  WINDOW w AS (PARTITION BY table_id, iif(umask_id, event_id, 0), name ORDER BY id))
WHERE place > 1
