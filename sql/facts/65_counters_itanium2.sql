-- The counters of Itanium 2, PMC4 to PMC7, by the rules of libpfm's dispatcher. `code0` is an event's own PMC: its
-- privilege levels are bits 0-3, its select 8-15, its umask 16-19 and its threshold 20-22.

INSERT INTO banks (cpus, general, first_counter, method, rule_sets) VALUES ('itanium2', 4, 4, 'first_legal', 'itanium2');

-- One set of L1D events can be counted at a time, chosen by the event on PMC5; and one of L2 events, by PMC4.
INSERT INTO counter_rule (rule_set, kind, property, source, counters, text) VALUES
  ('itanium2', 'shares', 'group=L1D', 'set', 1 << 5, 'the L1D event set'),
  ('itanium2', 'shares', 'group=L2', 'set', 1 << 4, 'the L2 event set');

-- Outside L2 sets 1 and 2 (selects 0xb0-0xb7), PMC4's umask serves all the L2 events.
INSERT INTO counter_rule (rule_set, kind, property, word, mask, first, last, source, source_mask, counters, text)
SELECT 'itanium2', 'follows', 'group=L2', 'code0', 0xff00, column1, column2, 'code0', 0xf0000, 1 << 4, 'the shared L2 umask'
FROM (VALUES (0x0000, 0xaf00), (0xb800, 0xff00));

INSERT INTO counter_rule (rule_set, kind, word, mask, first, text)
SELECT 'itanium2', 'owns', 'code0', 0xff00, column1, 'the L2 cancel logic' FROM (VALUES (0xa000), (0xa800), (0xac00));

INSERT INTO counter_rule (rule_set, kind, property, word, mask, first, last, text)
SELECT 'itanium2', 'caution', 'increment=' || column1, 'code0', 7 << 20, column1 << 20, 7 << 20,
       'it adds at most ' || column1 || ' in a cycle, so it never passes this threshold and counts 0'
FROM (VALUES (1), (2), (3), (4), (5), (6), (7));

-- The event address registers (EARs) of the instruction and data sides, and the branch trace buffer.
CREATE TEMP TABLE itanium2_side AS
SELECT 'type=' || column1 AS property, column2 AS register, column3 AS mode, column4 AS umask_bits, column5 AS umask_lsb
FROM (VALUES
  ('i-ear-tlb', 'pmc10', 0, 0x7f, 5),
  ('i-ear-cache', 'pmc10', 0x2000, 0xff, 5),
  ('d-ear-cache', 'pmc11', 0, 0xf, 16),
  ('d-ear-tlb', 'pmc11', 0x80, 0xf, 16),
  ('d-ear-alat', 'pmc11', 0x100, 0xf, 16),
  -- All branches, whether taken or not, and however they were predicted.
  ('trace-buffer', 'pmc12', 0x3f00, 0, 0));

INSERT INTO counter_rule (rule_set, kind, property, text, constant, source, source_mask, shift)
SELECT 'itanium2', 'programs', property, register, mode, 'code0', 0xf, 0 FROM itanium2_side
UNION ALL
SELECT 'itanium2', 'programs', property, register, 0, 'ear_umask', umask_bits, umask_lsb FROM itanium2_side
WHERE umask_bits <> 0;
DROP TABLE itanium2_side;

-- In these modes the data side's EAR needs the trace buffer to be off.
INSERT INTO counter_rule (rule_set, kind, property, text) VALUES
  ('itanium2', 'programs', 'type=d-ear-tlb', 'pmc12'),
  ('itanium2', 'programs', 'type=d-ear-alat', 'pmc12');
