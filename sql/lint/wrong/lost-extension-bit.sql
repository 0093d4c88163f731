-- an Intel uncore event lacks the ninth bit of its event select (ExtSel), which another source has
WITH
  extended AS MATERIALIZED (
    SELECT DISTINCT cpu, _pmu.source AS other_source, rtrim(device, '_0123456789') AS unit, config AS other_config,
      upper(e.name || coalesce('.' || u.name, '')) AS other_name
    FROM _pmu CROSS JOIN pmu_cpu USING (pmu_id) CROSS JOIN encoding USING (table_id)
      CROSS JOIN entry AS e ON e.id = event_id LEFT JOIN entry AS u ON u.id = umask_id
    WHERE device GLOB 'uncore_*' AND config & 0x200000 AND cpu IN (SELECT name FROM cpu WHERE vendor = 'GenuineIntel')),
  lacking AS (
    SELECT DISTINCT encoded.table_id, file_id, line, encoded.name, config, other_config, other_source
    FROM extended CROSS JOIN pmu_cpu USING (cpu) CROSS JOIN pmu ON pmu.id = pmu_id AND rtrim(device, '_0123456789') = unit
      CROSS JOIN encoded ON encoded.table_id = pmu.table_id AND config = other_config - 0x200000
    WHERE upper(replace(encoded.name, ':', '.')) = other_name AND source <> other_source
    ORDER BY other_source)
SELECT table_id, file_id, line, name,
  printf('it is 0x%x here, but 0x%x in %s', config, other_config, group_concat(other_source, ' and ')) AS message
FROM lacking GROUP BY table_id, file_id, line, name
