-- another source gives the name other bits
WITH
  quarrel AS MATERIALIZED (
    SELECT cpu, source, replace(name, '.', '_') AS flat_name,
      config || iif(config1_int OR config2_int, ',' || config1, '') || iif(config2_int, ',' || config2, '') AS configs
    FROM disagreements),
  rival AS (
    SELECT DISTINCT table_id, id, file_id, line, name, own.configs, other.configs AS other_configs, other.source
    FROM encoded
      CROSS JOIN quarrel AS own ON own.flat_name = upper(replace(replace(name, ':', '_'), '.', '_'))
        AND own.source = encoded.source AND own.configs = encoded.configs
      CROSS JOIN quarrel AS other ON other.flat_name = own.flat_name AND other.cpu = own.cpu
        AND other.source <> own.source AND other.configs <> own.configs
    WHERE EXISTS (SELECT 1 FROM pmu CROSS JOIN pmu_cpu ON pmu_id = pmu.id
                  WHERE pmu.table_id = encoded.table_id AND cpu = own.cpu)
    ORDER BY other.source),
  answer AS (
    SELECT *, other_configs || ' in ' || group_concat(source, ' and ') AS answer
    FROM rival GROUP BY table_id, id, name, other_configs)
SELECT table_id, file_id, line, name, printf('it is %s here, but %s', configs, group_concat(answer, ', and ')) AS message
FROM answer GROUP BY table_id, id, name
