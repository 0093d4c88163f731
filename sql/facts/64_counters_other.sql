-- The counters of other architectures, and the PMUs whose events do not compete.

INSERT INTO banks (cpus, devices, general) VALUES
  ('*', 'software,tracepoint,kprobe,uprobe,tool,msr,power,power_core,cstate_*,*_free_running', 0);
INSERT INTO banks (cpus, devices, general, prefix) VALUES ('GenuineIntel,AuthenticAMD', 'breakpoint', 4, 'dr');

-- Arm: drivers/perf/arm_pmuv3.c. The counts are from libpfm's and Arm's tables and the cores' manuals; where a chip's
-- maker may choose, the least. Fixed counter 0 is the cycle counter. Only from PMUv3.5 on are counters 64 bits wide.
INSERT INTO banks (cpus, general, fixed, method, rule_sets)
SELECT column1, column2, 1, 'in_order', column3 FROM (VALUES
  ('cortex-a34,cortex-a35,cortex-a53,cortex-a55,cortex-a57-a72,cortex-a65-e1,cortex-a73', 6, 'chained,armv8'),
  ('cortex-a75,cortex-a76,cortex-a77,cortex-a78,cortex-x1,neoverse-n1,neoverse-v1,thunderx2', 6, 'chained,armv8'),
  ('cortex-a510,cortex-a710,cortex-x2,neoverse-n2-v2', 6, 'armv8'),
  ('a64fx', 8, 'chained,armv8'),
  ('hip08', 12, 'chained,armv8'),
  ('emag', 4, 'chained,armv8'),
  ('arm64', NULL, 'chained,armv8'),
  ('cortex-a5', 2, 'armv7'),
  ('cortex-a7,cortex-a8', 4, 'armv7'),
  ('cortex-a9,cortex-a15,cortex-a17', 6, 'armv7'));

INSERT INTO counter_rule (rule_set, kind, word, mask, first, last, counters, constant) VALUES
  ('armv8', 'counters', 'config', 0xffff, 0x11, NULL, 0x1ffffffff, 0),
  ('armv8', 'generic', 'config', -1, 0, NULL, 0, 0x11),
  ('chained', 'narrows', 'config1', 0x1, 0x1, NULL, 0x155555555, 0),
  ('chained', 'pairs', 'config1', 0x1, 0x1, NULL, 0, 0),
  -- With a threshold, cycles need a general counter.
  ('armv8', 'narrows', 'config1', 0x1ffe0, 1, 0x1ffe0, 0xffffffff, 0),
  ('armv7', 'counters', 'config', 0xff, 0xff, NULL, 0x100000000, 0),
  ('armv7', 'generic', 'config', -1, 0, NULL, 0, 0xff);

-- The NMI watchdog is a pinned cycles event. 32-bit Arm has none.
INSERT INTO counter_rule (rule_set, kind) VALUES ('intel', 'watchdog'), ('amd', 'watchdog'), ('armv8', 'watchdog');

-- These have further rules, on selector registers that events share, which pmudb does not hold.
INSERT INTO banks (cpus, is_partial) VALUES
  ('krait,scorpion,scorpionmp,arm1176,power4,ppc970,ppc970mp,power5,power5+,power6,power7,ppc7450', 1),
  ('itanium,montecito,sparc,s390,riscv', 1);

-- POWER8 to POWER10 have six counters. The kernel moves events between them by their alternative codes, and has rules
-- on thresholds, sampling modes and cache selectors; pmudb holds neither.
INSERT INTO banks (cpus, general, first_counter, is_partial) VALUES ('power8,power9,power10', 6, 1, 1);
