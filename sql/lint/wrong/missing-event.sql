-- a formula names an event that its CPU lacks
-- The import has parsed the formulas, and noted each such name at the metric's line.
SELECT metric.table_id, file_id, metric.line, metric.name, substr(message, length('metric : ' || metric.name) + 1) AS message
FROM import_issue AS issue
  CROSS JOIN file ON file.source_id = issue.source_id AND file.name = issue.file
  CROSS JOIN metric ON file_id = file.id AND metric.line = issue.line
WHERE table_id IN (SELECT table_id FROM checked) AND instr(message, 'metric ' || metric.name || ': it names ') = 1
  -- Arm's kernel offers the events that the architecture defines, whether or not a core's table repeats them.
  AND NOT EXISTS (
    SELECT 1
    FROM pmu AS own CROSS JOIN pmu_cpu AS link ON link.pmu_id = own.id CROSS JOIN cpu ON cpu.name = link.cpu
      CROSS JOIN pmu_cpu AS common ON common.cpu = 'any ' || vendor CROSS JOIN pmu ON pmu.id = common.pmu_id
      CROSS JOIN event ON event.table_id = pmu.table_id
    WHERE own.table_id = metric.table_id AND instr(lower(message), ': it names ' || event.key || ','))
