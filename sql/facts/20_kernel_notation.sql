-- The files 2x_kernel_* say how Linux 6.12 programs each PMU. Their layouts, named linux_*, serve the tables
-- that have no bit positions of their own. 29_kernel_expand.sql turns this notation into `device` rows.

CREATE TEMP TABLE device_list (
  -- Each of the CPUs has each of the devices. Both lists have spaces between their names.
  layout TEXT NOT NULL,
  names  TEXT NOT NULL,
  cpus   TEXT NOT NULL
) STRICT;
