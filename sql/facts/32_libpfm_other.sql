-- The layouts of libpfm's other families.

INSERT INTO layout (name, is_core, has_perf_driver, perf_type) VALUES
  ('pfm_box', 0, 1, NULL),  -- a unit outside the cores that takes a bare number
  ('pfm_arm', 1, 1, 4),
  ('pfm_power', 1, 1, 4),
  ('pfm_torrent', 0, 0, NULL),
  ('pfm_s390', 1, 1, NULL),
  ('pfm_mips', 1, 1, 4),
  ('pfm_sparc', 1, 1, 4),
  ('pfm_itanium2', 1, 0, NULL),
  ('pfm_perf', 1, 1, NULL);

INSERT INTO layout_base (layout, base) VALUES ('pfm_power', 'pfm_box'), ('pfm_s390', 'pfm_box'), ('pfm_perf', 'pfm_box');

INSERT INTO field_bits (layout, name, bits) VALUES
  ('pfm_box', 'event', 'config:0-63'),
  -- These are libpfm's places. The hardware has 30 and 31 the other way round, and counts EL2 when 27 is set.
  ('pfm_arm', 'event', 'config:0-15'),
  ('pfm_arm', 'exclude_hv', 'code0:27'),
  ('pfm_arm', 'exclude_kernel', 'code0:30'),
  ('pfm_arm', 'exclude_user', 'code0:31'),
  ('pfm_torrent', 'event', 'config:0-31'),
  ('pfm_torrent', 'select', 'config:32-33'),
  ('pfm_torrent', 'compare', 'config:34-38'),
  ('pfm_mips', 'event', 'code0:5-11 config:0-6'),
  ('pfm_mips', 'odd', 'config:7'),
  ('pfm_mips', 'exception', 'code0:0'),
  ('pfm_mips', 'kernel', 'code0:1'),
  ('pfm_mips', 'supervisor', 'code0:2'),
  ('pfm_mips', 'user', 'code0:3'),
  ('pfm_mips', 'counters', 'code1:0-7'),
  ('pfm_sparc', 'event', 'code0:0-15 config:16-31'),
  ('pfm_sparc', 'counters', 'code1:0-1 config:0-1'),
  ('pfm_itanium2', 'event', 'config:8-15'),
  ('pfm_itanium2', 'umask', 'config:16-19'),
  ('pfm_itanium2', 'kernel', 'code0:0'),
  ('pfm_itanium2', 'user', 'code0:3'),
  ('pfm_itanium2', 'threshold', 'config:20-22'),
  ('pfm_itanium2', 'ism', 'config:24-25');

INSERT INTO field_bits (layout, name, bits, is_window) VALUES ('pfm_perf', 'perf_type', 'code2:0-31', 1);

INSERT INTO register (layout, position, name, copy_word, constant) VALUES
  ('pfm_box', 0, 'config', 'config', 0),
  ('pfm_arm', 0, 'PMEVTYPER', 'config', 0),
  ('pfm_torrent', 0, 'config', 'config', 0),
  ('pfm_mips', 0, 'PerfCtl', NULL, 0),
  ('pfm_mips', 1, 'counters', NULL, 0),
  ('pfm_sparc', 0, 'event', NULL, 0),
  ('pfm_sparc', 1, 'counters', NULL, 0),
  ('pfm_itanium2', 0, 'PMC', 'config', 0x20);  -- interrupt on overflow

INSERT INTO modifier (layout, id, name, field, default_value, level, inverted, description) VALUES
  ('pfm_arm', 'u', 'u', 'exclude_user', 1, 'user', 1, 'count in user mode'),
  ('pfm_arm', 'k', 'k', 'exclude_kernel', 1, 'kernel', 1, 'count in the kernel'),
  ('pfm_arm', 'hv', 'hv', 'exclude_hv', 0, 'hypervisor', 1, 'count in the hypervisor'),
  ('pfm_mips', 'u', 'u', 'user', 1, 'user', 0, 'count in user mode'),
  ('pfm_mips', 'k', 'k', 'kernel', 1, 'kernel', 0, 'count in kernel mode'),
  ('pfm_mips', 's', 's', 'supervisor', 0, 'supervisor', 0, 'count in supervisor mode'),
  ('pfm_mips', 'e', 'e', 'exception', 0, 'exception', 0, 'count while an exception is handled'),
  ('pfm_itanium2', 'u', 'u', 'user', 1, 'user', 0, 'count at privilege level 3'),
  ('pfm_itanium2', 'k', 'k', 'kernel', 1, 'kernel', 0, 'count at privilege level 0');

INSERT INTO modifier (layout, id, name, field, max, description) VALUES
  ('pfm_torrent', 'mcd_type', 'type', 'select', 3, 'the width and prescaling of the counters'),
  ('pfm_torrent', 'util_sel', 'sel', 'select', 3, 'sample every 256 << sel cycles'),
  ('pfm_torrent', 'util_lo_cmp', 'lo_cmp', 'compare', 31, 'the low threshold'),
  ('pfm_torrent', 'util_hi_cmp', 'hi_cmp', 'compare', 31, 'the high threshold'),
  ('pfm_itanium2', 'thr', 'thr', 'threshold', 7, 'count the cycles with more than this many events'),
  ('pfm_itanium2', 'ism', 'ism', 'ism', 2, 'the instruction set: 0 both, 1 IA-32, 2 IA-64');
