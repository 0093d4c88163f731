-- `formula` times `scale` is in `unit`. `events` is a JSON array, for json_each().
CREATE VIEW metrics AS
SELECT source, pmu, metric.name AS metric, formula, threshold, scale, unit, metric_groups, events,
  (SELECT text FROM description WHERE id = description_id) AS description, file.name AS file, line
FROM _pmu JOIN metric USING (table_id) JOIN file ON file.id = file_id;
