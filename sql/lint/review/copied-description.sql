-- two events, or two umasks of one event, have one description but different codes
SELECT table_id, file_id, line, name, printf('it has the description of %s', first_name) AS message
FROM (
  SELECT *, first_value(name) OVER w AS first_name, first_value(code) OVER w AS first_code
  FROM named
  WHERE description_id NOT NULL AND alias IS NULL AND NOT deprecated
  WINDOW w AS (PARTITION BY table_id, iif(umask_id, event_id, 0), description_id ORDER BY id))
WHERE code <> first_code AND (SELECT upper(trim(text)) FROM description WHERE id = description_id) <> 'TBD'
