-- The counters of AMD's CPUs: arch/x86/events/amd/{core,uncore}.c. A select is bits 0-7 and 32-35.

INSERT INTO banks (cpus, devices, general, rule_sets) VALUES
  ('amdk7,amdk8,amdfam10h,amdfam11h,amdfam12h,amdfam14h,amdfam16h', 'cpu', 4, 'amd,amd_northbridge'),
  ('amdfam15h', 'cpu', 6, 'amd,fam15h'),
  ('amdzen1,amdzen2,amdzen3,amdzen4,amdzen5', 'cpu', 6, 'amd,zen'),
  ('amdfam15h,amdfam16h', 'amd_nb,amd_l2', 4, ''),
  -- From Zen 4 on, CPUID may report more than the kernel's four.
  ('amdzen1,amdzen2,amdzen3,amdzen4,amdzen5', 'amd_df', 4, ''),
  ('amdzen1,amdzen2,amdzen3,amdzen4,amdzen5', 'amd_l3', 6, '');

INSERT INTO counter_rule (rule_set, kind, mask, first, counters, text) VALUES
  -- Retired FLOPs can add more than 15 in a cycle, which takes the next counter's help.
  ('zen', 'counters', 0xf000000ff, 0x03, 0x55555555, NULL),
  ('zen', 'pairs', 0xf000000ff, 0x03, 0, NULL),
  ('amd_northbridge', 'caution', 0xe0, 0xe0, 0, 'the other cores of the node compete for its counter');

-- Family 15h. FPU pipe assignment (0x00) on both halves of the umask needs counter 3.
INSERT INTO counter_rule (rule_set, mask, first, counters) VALUES
  ('fam15h', 0xf0000f0ff, 0x00, 0x38),
  ('fam15h', 0xf00000fff, 0x00, 0x38);
-- Selects 0x04 and 0x31 have more room with at most one umask bit.
INSERT INTO counter_rule (rule_set, mask, first, counters)
SELECT 'fam15h', 0xf0000ffff, code.column1 | umask.column1 << 8, code.column2
FROM (VALUES (0x04, 0x38), (0x31, 0x07)) AS code, (VALUES (0), (1), (2), (4), (8), (16), (32), (64), (128)) AS umask;
INSERT INTO counter_rule (rule_set, mask, first, counters)
SELECT 'fam15h', 0xf000000ff, (column1 & 0xff) | (column1 >> 8 << 32), column2 FROM (VALUES
  (0x000, 0x08), (0x003, 0x08), (0x004, 0x08), (0x00b, 0x08), (0x00d, 0x08), (0x02d, 0x08), (0x02e, 0x09),
  (0x023, 0x07), (0x043, 0x07), (0x045, 0x07), (0x046, 0x07), (0x054, 0x07), (0x055, 0x07), (0x031, 0x00),
  (0x1c0, 0x38), (0x08f, 0x01), (0x187, 0x01), (0x188, 0x01), (0x1d6, 0x3f), (0x1d8, 0x3f),
  (0x0db, 0x3f), (0x0dc, 0x3f), (0x0dd, 0x3f), (0x0de, 0x3f), (0x0df, 0x3f));
-- The rest go by their unit. The northbridge's (0xe0 up) are on a PMU of their own.
INSERT INTO counter_rule (rule_set, mask, first, last, counters) VALUES
  ('fam15h', 0xff, 0x00, 0x1f, 0x38), ('fam15h', 0xff, 0x20, 0x5f, 0x3f), ('fam15h', 0xff, 0x60, 0x9f, 0x07),
  ('fam15h', 0xff, 0xc0, 0xcf, 0x3f), ('fam15h', 0xff, 0xd0, 0xdf, 0x07), ('fam15h', 0xff, 0x00, 0xff, 0x00);
INSERT INTO counter_rule (rule_set, kind, mask, first) VALUES ('fam15h', 'overlaps', 0xf000000ff, 0x2e);

-- perf's generic events, as type << 32 | config; see 61_counters_intel.sql.
INSERT INTO counter_rule (rule_set, kind, mask, first, constant)
SELECT column1, 'generic', -1, column2, column3 FROM (VALUES
  ('amd', 0, 0x76), ('fam15h', 2, 0x77d), ('fam15h', 3, 0x77e), ('fam15h', 7, 0xd0), ('fam15h', 8, 0xd1));
INSERT INTO counter_rule (rule_set, kind, mask, first, constant)
SELECT 'fam15h', 'generic', 0xff00000000 | column1, 0x300000000 | column2, column3 FROM (VALUES
  (0xffff, 0x0200, 0x267), (0xffff, 0x0001, 0x80), (0xff, 2, 0x37d), (0x100ff, 0x10003, 0x746), (0xff, 4, 0x80),
  (0xff, 6, 0xb8e9));
