-- Turns the notation of 10_cpus_notation.sql into rows.

CREATE TEMP TABLE id_run AS
SELECT cpu, x.rowid AS written, vendor || '-' || family AS family, first * 16 + first_stepping AS first,
       coalesce(last, first) * 16 + last_stepping AS last,
       printf('%s-%d-%X-%X', vendor, family, first, first_stepping) AS id
FROM x86_models AS x JOIN cpu_model ON name = cpu
UNION ALL
SELECT cpu, n.rowid, 'arm64', (number >> 12 << 24) + 0xf00000 + ((number & 0xfff) << 8),
       (number >> 12 << 24) + 0xf000ff + ((number & 0xfff) << 8),
       printf('0x%010x0f%03x0', number >> 12, number & 0xfff)
FROM model_number AS n JOIN cpu_model ON name = cpu WHERE vendor IN ('arm64', 'arm')
UNION ALL
SELECT cpu, n.rowid, vendor, number << 16, (number << 16) + 0xffff, printf('0x%04x0000', number)
FROM model_number AS n JOIN cpu_model ON name = cpu WHERE vendor = 'powerpc'
UNION ALL
SELECT cpu, n.rowid, vendor, number, number, 'IBM,' || number
FROM model_number AS n JOIN cpu_model ON name = cpu WHERE vendor = 's390'
UNION ALL
SELECT cpu, 0, family, first, last, family || '-0x0' FROM cpu_id;

INSERT INTO cpu (name, vendor, id)
SELECT name, vendor, (SELECT id FROM id_run WHERE cpu = name ORDER BY written) FROM cpu_model;

INSERT OR IGNORE INTO cpu_id (family, first, last, cpu)
SELECT family, first, last, cpu FROM id_run
UNION ALL
SELECT name, 0, 0, name FROM cpu WHERE id IS NULL;

INSERT INTO cpu_name (key, source_id, name, cpu, id)
SELECT replace(replace(replace(lower(value), ' ', ''), '-', ''), '_', ''), 0, value, cpu, named.id
FROM (SELECT name AS cpu, NULL AS id, name || ',' || names AS names FROM cpu_model
      UNION ALL
      SELECT cpu, id, names FROM cpu_part) AS named,
     json_each('["' || replace(names, ',', '","') || '"]')
WHERE value <> '';

INSERT INTO pmu_span (pmu, name)
SELECT pmu, value FROM pmu_spans, json_each('["' || replace(names, ',', '","') || '"]')
ORDER BY pmu_spans.rowid, key;

DROP TABLE id_run;
DROP TABLE pmu_spans;
DROP TABLE model_number;
DROP TABLE x86_models;
DROP TABLE cpu_part;
DROP TABLE cpu_model;
