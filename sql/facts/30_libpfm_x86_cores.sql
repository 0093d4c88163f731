-- The layouts of libpfm's x86 cores, and of the uncore units that are programmed like them. A modifier's id is the
-- last word of libpfm's macro for it.

INSERT INTO layout (name, is_core, perf_type) VALUES
  ('pfm_intel', 1, 4),
  ('pfm_intel_hybrid_atom', 1, NULL),
  ('pfm_intel_client_uncore', 0, NULL),
  ('pfm_nehalem_uncore', 0, NULL),
  ('pfm_amd', 1, 4),
  ('pfm_amd_uncore', 0, NULL),
  ('pfm_netburst', 1, 4);

INSERT INTO layout_base (layout, base) VALUES
  ('pfm_intel', 'pfm_intel_client_uncore'),
  ('pfm_intel_hybrid_atom', 'pfm_intel'),
  ('pfm_nehalem_uncore', 'pfm_intel_client_uncore'),
  ('pfm_amd_uncore', 'pfm_intel_client_uncore'),
  ('pfm_amd', 'pfm_amd_uncore');

INSERT INTO field_bits (layout, name, bits) VALUES
  ('pfm_intel_client_uncore', 'event', 'config:0-7'),
  ('pfm_intel_client_uncore', 'umask', 'config:8-15'),
  ('pfm_intel_client_uncore', 'edge', 'config:18'),
  ('pfm_intel_client_uncore', 'inv', 'config:23'),
  ('pfm_intel_client_uncore', 'cmask', 'config:24-31'),
  ('pfm_nehalem_uncore', 'occupancy_reset', 'config:17'),
  ('pfm_intel', 'usr', 'code0:16'),
  ('pfm_intel', 'os', 'code0:17'),
  ('pfm_intel', 'any', 'config:21'),
  ('pfm_intel', 'in_tx', 'config:32'),
  ('pfm_intel', 'in_tx_cp', 'config:33'),
  ('pfm_intel', 'ldlat', 'config1:0-15'),
  ('pfm_intel', 'frontend', 'config1:0-23'),
  ('pfm_intel', 'offcore_rsp', 'config1:0-63'),
  ('pfm_amd_uncore', 'event', 'config:0-7,32-35'),
  ('pfm_amd', 'usr', 'code0:16'),
  ('pfm_amd', 'os', 'code0:17'),
  ('pfm_amd', 'guest_only', 'code0:40'),
  ('pfm_amd', 'host_only', 'code0:41'),
  -- Linux takes the ESCR above the CCCR, with a number of its own in place of the event select.
  ('pfm_netburst', 'event', 'code0:25-30'),
  ('pfm_netburst', 'umask', 'config:41-56 code0:9-24'),
  ('pfm_netburst', 'usr', 'code0:0 code0:2'),
  ('pfm_netburst', 'os', 'code0:1 code0:3'),
  ('pfm_netburst', 'tag_enable', 'config:36 code0:4'),
  ('pfm_netburst', 'tag', 'config:37-40 code0:5-8'),
  ('pfm_netburst', 'perf_code', 'config:57-62'),
  ('pfm_netburst', 'escr_select', 'config:13-15'),
  ('pfm_netburst', 'compare', 'config:18'),
  ('pfm_netburst', 'complement', 'config:19'),
  ('pfm_netburst', 'threshold', 'config:20-23'),
  ('pfm_netburst', 'edge', 'config:24');

INSERT INTO field_bits (layout, name, bits, is_window) VALUES
  ('pfm_intel', 'fe_thres', 'config1:8-19', 1),
  -- What a hex mask may set in the second register.
  ('pfm_intel', 'mask8', 'config1:0-7', 1),
  ('pfm_intel', 'mask16', 'config1:0-15', 1),
  ('pfm_intel', 'mask38', 'config1:0-37', 1);

-- libpfm always sets the enable and interrupt bits, 22 and 20; on AMD's uncore units the two levels too.
INSERT INTO register (layout, position, name, copy_word, copy_width, constant, shown) VALUES
  ('pfm_intel_client_uncore', 0, 'PERFEVTSEL', 'config', 64, 0x500000, 'always'),
  ('pfm_intel', 1, 'extra MSR', 'config1', 64, 0, 'if_written'),
  ('pfm_amd_uncore', 0, 'PERF_CTL', 'config', 64, 0x530000, 'always'),
  ('pfm_amd', 0, 'PERF_CTL', 'config', 64, 0x500000, 'always'),
  ('pfm_netburst', 0, 'ESCR', NULL, 64, 0, 'always'),
  ('pfm_netburst', 1, 'CCCR', 'config', 32, 0, 'always');

INSERT INTO modifier (layout, id, name, field, default_value, level, description) VALUES
  ('pfm_intel', 'u', 'u', 'usr', 1, 'user', 'count in rings 1 to 3'),
  ('pfm_intel', 'k', 'k', 'os', 1, 'kernel', 'count in ring 0'),
  ('pfm_amd', 'u', 'u', 'usr', 1, 'user', 'count in rings 1 to 3'),
  ('pfm_amd', 'k', 'k', 'os', 1, 'kernel', 'count in ring 0'),
  ('pfm_amd', 'h', 'h', 'host_only', 0, 'hypervisor', 'count in the host'),
  ('pfm_netburst', 'u', 'u', 'usr', 1, 'user', 'count in rings 1 to 3'),
  ('pfm_netburst', 'k', 'k', 'os', 1, 'kernel', 'count in ring 0');

INSERT INTO modifier (layout, id, name, field, min, max, default_value, description) VALUES
  ('pfm_intel_client_uncore', 'e', 'e', 'edge', 0, 1, NULL, 'count the times that the condition starts to hold'),
  ('pfm_intel_client_uncore', 'i', 'i', 'inv', 0, 1, NULL, 'count the cycles below the counter mask instead'),
  ('pfm_intel_client_uncore', 'c', 'c', 'cmask', 0, 255, NULL, 'count the cycles with at least this many events'),
  ('pfm_nehalem_uncore', 'o', 'o', 'occupancy_reset', 0, 1, NULL, 'reset the queue occupancy counter'),
  ('pfm_intel', 't', 't', 'any', 0, 1, NULL, 'count for both threads of the core'),
  ('pfm_intel', 'intx', 'intx', 'in_tx', 0, 1, NULL, 'count only inside transactions'),
  ('pfm_intel', 'intxcp', 'intxcp', 'in_tx_cp', 0, 1, NULL, 'leave out transactions that abort'),
  ('pfm_intel', 'ldlat', 'ldlat', 'ldlat', 1, 65535, 3, 'count loads that take more than this many cycles'),
  ('pfm_intel', 'fethr', 'fe_thres', 'fe_thres', 1, 4095, 1, 'count front-end stalls of at least this many cycles'),
  ('pfm_amd', 'g', 'g', 'guest_only', 0, 1, NULL, 'count in guests'),
  ('pfm_netburst', 'cmpl', 'cmpl', 'complement', 0, 1, NULL, 'count at or below the threshold, not above it'),
  ('pfm_netburst', 'e', 'e', 'edge', 0, 1, NULL, 'count the times that the comparison starts to hold'),
  ('pfm_netburst', 'thr', 'thr', 'threshold', 0, 15, NULL, 'count the cycles with more than this many events');
