-- an event names a general counter that its PMU does not have
WITH budget AS MATERIALIZED (
  SELECT table_id, max(general_counters) AS general FROM checked JOIN pmu USING (table_id) GROUP BY table_id)
SELECT table_id, file_id, line, name,
  printf('its counter mask is 0x%x, but the PMU has %d general counters', counters, general) AS message
FROM named CROSS JOIN budget USING (table_id)
WHERE general > 0 AND (counters & 0xffffffff) >> general
