-- The layouts of OProfile's tables; importers/oprofile/families.cpp says which CPU has which.

INSERT INTO layout (name, is_core, has_perf_driver, perf_type) VALUES
  ('op_intel', 1, 1, 4),
  ('op_amd', 1, 1, 4),
  ('op_amd_k7', 1, 1, 4),
  ('op_power', 1, 1, 4),
  ('op_raw', 1, 1, 4),
  -- The two codes of IBM Z are those of perf's generic cycles and instructions.
  ('op_s390', 1, 1, 0),
  -- These tables number events in a way of their own, which as a raw config would select another event.
  ('op_pentium4', 1, 0, NULL),
  ('op_number', 1, 0, NULL);

INSERT INTO field_bits (layout, name, bits) VALUES
  ('op_x86', 'event', 'config:0-7'),
  ('op_x86', 'umask', 'config:8-15'),
  ('op_x86', 'edge', 'config:18'),
  ('op_x86', 'inv', 'config:23'),
  ('op_x86', 'cmask', 'config:24-31'),
  ('op_intel', 'any', 'config:21'),
  ('op_amd', 'event', 'config:0-7,32-35'),
  ('op_power', 'event', 'config:0-31'),
  ('op_power', 'umask', 'config:32-39'),
  ('op_raw', 'event', 'config:0-31'),
  ('op_pentium4', 'event', 'code0:0-7'),
  ('op_pentium4', 'umask', 'code1:0-15'),
  ('op_number', 'event', 'code0:0-31');

-- Where the only mask is 0, it may be typed, and goes nowhere.
INSERT INTO field_bits (layout, name, bits, is_window) VALUES
  ('op_raw', 'umask', 'code2:0', 1),
  ('op_number', 'umask', 'code2:0', 1);

INSERT INTO layout_base (layout, base) VALUES
  ('op_amd_k7', 'op_x86'),
  ('op_intel', 'op_amd_k7'),
  ('op_amd', 'op_amd_k7'),
  ('op_s390', 'op_raw');

INSERT INTO register (layout, position, name) VALUES
  ('op_pentium4', 0, 'OProfile event number'),
  ('op_pentium4', 1, 'ESCR event mask'),
  ('op_number', 0, 'OProfile event number');

INSERT INTO modifier (layout, id, name, field, max, description) VALUES
  ('op_amd_k7', 'e', 'e', 'edge', 1, 'count edges, not cycles'),
  ('op_amd_k7', 'i', 'i', 'inv', 1, 'invert the comparison with the counter mask'),
  ('op_amd_k7', 'c', 'c', 'cmask', 255, 'count only cycles with at least this many events'),
  ('op_intel', 't', 't', 'any', 1, 'count for all threads of the core');
