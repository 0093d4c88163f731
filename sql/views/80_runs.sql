-- Saved runs; docs/measure.md describes the columns.

CREATE VIEW runs AS
SELECT id AS run, started, command, subject, directory, host, kernel, cpu, cpu_id, pmudb, repeats, exit_status,
  elapsed_ns, user_ns, system_ns, warnings
FROM run;

CREATE VIEW run_counts AS
SELECT run_id AS run, repeat, exit_status, event, cpu_number, status, value, unit,
  iif(value IS NULL, NULL, raw) AS raw, time_enabled, time_running
FROM run_count;

CREATE VIEW run_encodings AS
SELECT run_id AS run, event, device, name, source, perf, type, printf('0x%x', config) AS config,
  printf('0x%x', config1) AS config1, printf('0x%x', config2) AS config2, config AS config_int,
  config1 AS config1_int, config2 AS config2_int
FROM run_encoding;

CREATE VIEW run_metrics AS
SELECT run_id AS run, metric, device, value, unit FROM run_metric;

-- Each pair of runs, for the events and metrics that both have. Counts are means over the repeats.
CREATE VIEW run_comparison AS
WITH mean AS (
  SELECT run_id, event AS name, cpu_number, NULL AS device, avg(value) AS value
  FROM run_count GROUP BY run_id, event, cpu_number
  UNION ALL SELECT run_id, metric, NULL, device, value FROM run_metric)
SELECT a.run_id AS base_run, b.run_id AS run, name, a.cpu_number, a.device, a.value AS base_value, b.value,
  b.value / a.value AS ratio
FROM mean a JOIN mean b USING (name)
WHERE a.run_id <> b.run_id AND a.cpu_number IS b.cpu_number AND a.device IS b.device;
