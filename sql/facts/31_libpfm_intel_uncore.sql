-- The layouts of libpfm's Intel server uncore units. A modifier's id is the last word of libpfm's macro for it.
-- Linux takes the two filter registers as the two halves of config1.

INSERT INTO layout (name, is_core) VALUES
  ('pfm_uncore', 0), ('pfm_uncore_cbo', 0), ('pfm_uncore_cbo_haswell', 0), ('pfm_uncore_cha', 0),
  ('pfm_uncore_upi', 0), ('pfm_uncore_pcu5', 0), ('pfm_uncore_pcu6', 0), ('pfm_uncore_pcu8', 0);

INSERT INTO layout_base (layout, base) VALUES
  ('pfm_uncore_cbo', 'pfm_uncore'),
  ('pfm_uncore_cbo_haswell', 'pfm_uncore_cbo'),
  ('pfm_uncore_cha', 'pfm_uncore'),
  ('pfm_uncore_upi', 'pfm_uncore'),
  -- The power units differ in the width of their threshold.
  ('pfm_uncore_pcu8', 'pfm_uncore'),
  ('pfm_uncore_pcu6', 'pfm_uncore_pcu8'),
  ('pfm_uncore_pcu5', 'pfm_uncore_pcu8');

INSERT INTO field_bits (layout, name, bits) VALUES
  ('pfm_uncore', 'event', 'config:0-7,21'),
  ('pfm_uncore', 'umask', 'config:8-15'),
  ('pfm_uncore', 'edge', 'config:18'),
  ('pfm_uncore', 'inv', 'config:23'),
  ('pfm_uncore', 'thresh', 'config:24-31'),
  ('pfm_uncore', 'umask_ext', 'config:32-63'),
  ('pfm_uncore', 'filter0', 'config1:0-31'),
  ('pfm_uncore', 'filter1', 'config1:32-63'),
  ('pfm_uncore_cbo', 'tid_en', 'config:19'),
  ('pfm_uncore_cha', 'tid_en', 'config:19'),
  -- A UPI link has no filter register. What libpfm reports as one is the upper half of the control register.
  ('pfm_uncore_upi', 'umask_ext', 'code0:32-63 config:32-63'),
  ('pfm_uncore_upi', 'filter0', 'code1:0-31 config:32-63'),
  ('pfm_uncore_pcu8', 'occ_invert', 'config:30'),
  ('pfm_uncore_pcu8', 'occ_edge', 'config:31'),
  ('pfm_uncore_pcu6', 'thresh', 'config:24-29'),
  ('pfm_uncore_pcu5', 'thresh', 'config:24-28');

INSERT INTO field_bits (layout, name, bits, is_window) VALUES
  ('pfm_uncore', 'nodes1', 'config1:32-47', 1),
  ('pfm_uncore_cbo', 'thread', 'config1:0', 1),
  ('pfm_uncore_cbo', 'core', 'config1:1-3', 1),
  ('pfm_uncore_cbo', 'nodes0', 'config1:10-17', 1),
  ('pfm_uncore_cbo', 'non_coherent', 'config1:62', 1),
  ('pfm_uncore_cbo', 'isochronous', 'config1:63', 1),
  ('pfm_uncore_cbo_haswell', 'core', 'config1:1-5', 1),
  ('pfm_uncore_cha', 'remote', 'config1:32', 1),
  ('pfm_uncore_cha', 'local', 'config1:33', 1),
  ('pfm_uncore_cha', 'near_memory', 'config1:36', 1),
  ('pfm_uncore_cha', 'not_near_memory', 'config1:37', 1),
  ('pfm_uncore_cha', 'non_coherent', 'config1:62', 1),
  ('pfm_uncore_cha', 'isochronous', 'config1:63', 1),
  ('pfm_uncore_upi', 'dnid', 'code1:8-11 config:40-43', 1),
  ('pfm_uncore_upi', 'dnid_en', 'code1:13 config:45', 1),
  ('pfm_uncore_upi', 'rcsnid', 'code1:14-17 config:46-49', 1),
  ('pfm_uncore_upi', 'rcsnid_en', 'code1:18 config:50', 1),
  ('pfm_uncore_pcu8', 'band0', 'config1:0-7', 1),
  ('pfm_uncore_pcu8', 'band1', 'config1:8-15', 1),
  ('pfm_uncore_pcu8', 'band2', 'config1:16-23', 1),
  ('pfm_uncore_pcu8', 'band3', 'config1:24-31', 1);

INSERT INTO register (layout, position, name, copy_word, copy_lsb, copy_width, shown) VALUES
  ('pfm_uncore', 0, 'PMON_CTL', 'config', 0, 64, 'always'),
  ('pfm_uncore', 1, 'FILTER0', 'config1', 0, 32, 'if_written'),
  ('pfm_uncore', 2, 'FILTER1', 'config1', 32, 32, 'if_nonzero'),
  ('pfm_uncore_cha', 1, 'FILTER0', 'config1', 0, 32, 'if_nonzero'),
  ('pfm_uncore_pcu8', 1, 'FILTER', 'config1', 0, 32, 'if_nonzero'),
  ('pfm_uncore_upi', 0, 'PMON_CTL', 'config', 0, 32, 'always'),
  ('pfm_uncore_upi', 1, 'PMON_CTL, upper half', NULL, 0, 32, 'if_written');

INSERT INTO modifier (layout, id, name, field, min, max, enables_field, description) VALUES
  ('pfm_uncore', 'e', 'e', 'edge', 0, 1, NULL, 'count the times that the condition starts to hold'),
  ('pfm_uncore', 'i', 'i', 'inv', 0, 1, NULL, 'count the cycles below the threshold instead'),
  ('pfm_uncore', 't8', 't', 'thresh', 0, 255, NULL, 'count the cycles with at least this many events'),
  ('pfm_uncore', 'nf1', 'nf', 'nodes1', 1, 255, NULL, 'a bit for each node to match'),
  ('pfm_uncore_cbo', 'tf', 'tf', 'thread', 0, 1, 'tid_en', 'count for this thread of a core'),
  ('pfm_uncore_cbo', 'cf', 'cf', 'core', 0, 7, 'tid_en', 'count for this core'),
  ('pfm_uncore_cbo', 'nf', 'nf', 'nodes0', 1, 255, NULL, 'a bit for each node to match'),
  ('pfm_uncore_cbo', 'nc', 'nc', 'non_coherent', 0, 1, NULL, 'match non-coherent requests'),
  ('pfm_uncore_cbo', 'isoc', 'isoc', 'isochronous', 0, 1, NULL, 'match isochronous requests'),
  ('pfm_uncore_cbo_haswell', 'cf1', 'cf', 'core', 0, 31, 'tid_en', 'count for this core'),
  ('pfm_uncore_cha', 'rem', 'rem', 'remote', 0, 1, NULL, 'match requests for a remote node'),
  ('pfm_uncore_cha', 'loc', 'loc', 'local', 0, 1, NULL, 'match requests for the local node'),
  ('pfm_uncore_cha', 'lmem', 'lmem', 'near_memory', 0, 1, NULL, 'match what near memory can cache'),
  ('pfm_uncore_cha', 'rmem', 'rmem', 'not_near_memory', 0, 1, NULL, 'match what near memory cannot cache'),
  ('pfm_uncore_cha', 'nc', 'nc', 'non_coherent', 0, 1, NULL, 'match non-coherent requests'),
  ('pfm_uncore_cha', 'isoc', 'isoc', 'isochronous', 0, 1, NULL, 'match isochronous requests'),
  ('pfm_uncore_upi', 'dnid', 'dnid', 'dnid', 0, 15, 'dnid_en', 'match this destination node'),
  ('pfm_uncore_upi', 'rcsnid', 'rcsnid', 'rcsnid', 0, 15, 'rcsnid_en', 'match this requesting or snooping node'),
  ('pfm_uncore_pcu5', 't5', 't', 'thresh', 0, 31, NULL, 'count the cycles with at least this many events'),
  ('pfm_uncore_pcu6', 't6', 't', 'thresh', 0, 63, NULL, 'count the cycles with at least this many events'),
  ('pfm_uncore_pcu6', 'occ_i', 'occ_i', 'occ_invert', 0, 1, NULL, 'count the cycles with a lower occupancy instead'),
  ('pfm_uncore_pcu6', 'occ_e', 'occ_e', 'occ_edge', 0, 1, NULL, 'count the times that the occupancy is reached'),
  ('pfm_uncore_pcu8', 'i_on_occupancy', 'i', 'occ_invert', 0, 1, NULL, 'count the cycles with a lower occupancy instead'),
  ('pfm_uncore_pcu8', 'e_on_occupancy', 'e', 'occ_edge', 0, 1, NULL, 'count the times that the occupancy is reached'),
  ('pfm_uncore_pcu8', 'ff0', 'ff', 'band0', 0, 255, NULL, 'the lowest frequency of the band, in 100 MHz'),
  ('pfm_uncore_pcu8', 'ff1', 'ff', 'band1', 0, 255, NULL, 'the lowest frequency of the band, in 100 MHz'),
  ('pfm_uncore_pcu8', 'ff2', 'ff', 'band2', 0, 255, NULL, 'the lowest frequency of the band, in 100 MHz'),
  ('pfm_uncore_pcu8', 'ff3', 'ff', 'band3', 0, 255, NULL, 'the lowest frequency of the band, in 100 MHz');
