-- Turns the notation of 20_kernel_notation.sql into rows.

INSERT INTO device (cpu, name, layout)
SELECT cpu.value, name.value, layout
FROM device_list,
     json_each('["' || replace(cpus, ' ', '","') || '"]') AS cpu,
     json_each('["' || replace(names, ' ', '","') || '"]') AS name;

DROP TABLE device_list;
