-- Turns the notation of 60_counters_notation.sql into rows.

INSERT INTO counter_bank
SELECT cpu.value, device.value, general, general_without_smt, fixed, first_counter, prefix, method, rule_sets,
       is_partial
FROM banks, json_each('["' || replace(cpus, ',', '","') || '"]') AS cpu,
     json_each('["' || replace(devices, ',', '","') || '"]') AS device;

INSERT INTO counter_rule (rule_set, mask, first, counters)
SELECT rule_set, 0xff,
       16 * instr('123456789abcdef', substr(value, 1, 1)) + instr('123456789abcdef', substr(value, 2, 1)), counters
FROM select_counters, json_each('["' || replace(selects, ' ', '","') || '"]');

DROP TABLE select_counters;
DROP TABLE banks;
