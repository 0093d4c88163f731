-- The counters of Intel's cores: arch/x86/events/intel/{core,ds,p6}.c.

INSERT INTO banks (cpus, devices, general, general_without_smt, fixed, rule_sets) VALUES
  ('pentiumpro,pentium2,pentium3,pentiumm', 'cpu', 2, NULL, 0, 'p6,intel'),
  ('yonah', 'cpu', 2, NULL, 0, 'yonah,intel'),
  ('core2', 'cpu', 2, NULL, 0x7, 'intel,core2,pebs_on_0'),
  ('nehalemep,nehalemex', 'cpu', 4, NULL, 0x7, 'intel,nehalem,nhm_shared,one_offcore,pebs_on_0_3'),
  ('westmereep-sp,westmereep-dp,westmereex', 'cpu', 4, NULL, 0x7,
   'intel,westmere,nhm_shared,offcore_b7_bb,pebs_on_0_3'),
  ('sandybridge,jaketown', 'cpu', 4, 8, 0x7, 'intel,snb,smt_erratum,big_core,offcore_b7_bb,snb_pebs,pebs_on_0_3'),
  ('ivybridge,ivytown', 'cpu', 4, 8, 0x7, 'intel,ivb,smt_erratum,big_core,offcore_b7_bb,snb_pebs,pebs_on_0_3'),
  ('haswell,haswellx', 'cpu', 4, 8, 0x7, 'intel,tsx,hsw,smt_erratum,big_core,offcore_b7_bb,hsw_pebs,pebs_on_0_3'),
  ('broadwell,broadwellx,broadwellde', 'cpu', 4, 8, 0x7, 'intel,tsx,bdw,big_core,offcore_b7_bb,hsw_pebs,pebs_on_0_3'),
  ('skylake,skylakex,cascadelakex', 'cpu', 4, 8, 0x7,
   'intel,tsx,skl,big_core,offcore_b7_bb,frontend,hsw_pebs,pebs_on_0_3'),
  ('icelake,icelakex,tigerlake,rocketlake', 'cpu', 8, NULL, 0xf,
   'intel,tsx,topdown,icl,big_core,icl_cache,offcore_b7_bb,frontend'),
  ('sapphirerapids,emeraldrapids', 'cpu', 8, NULL, 0xf,
   'ref_tsc,intel,tsx,topdown,topdown2,glc,pdist,big_core,icl_cache,offcore_2a_2b,frontend,glc_frontend'),
  ('alderlake', 'cpu_core', 8, NULL, 0xf,
   'ref_tsc,intel,tsx,topdown,topdown2,glc,pdist,big_core,icl_cache,offcore_2a_2b,frontend,glc_frontend'),
  ('graniterapids', 'cpu', 8, NULL, 0xf,
   'ref_tsc,intel,tsx,topdown,topdown2,glc,pdist,big_core,icl_cache,offcore_2a_2b,rwc_frontend,glc_frontend'),
  ('meteorlake', 'cpu_core', 8, NULL, 0xf,
   'ref_tsc,intel,tsx,topdown,topdown2,glc,pdist,big_core,icl_cache,offcore_2a_2b,rwc_frontend,glc_frontend'),
  ('lunarlake,arrowlake', 'cpu_core', 10, NULL, 0xf,
   'ref_tsc,intel,tsx,topdown,topdown2,lnc,pdist,big_core,offcore_2a_2b,rwc_frontend,glc_frontend'),
  ('bonnell', 'cpu', 2, NULL, 0x7, 'intel,pebs_on_0'),
  ('silvermont', 'cpu', 2, NULL, 0x7, 'intel,offcore_slm,pebs_on_0'),
  ('knightslanding', 'cpu', 2, NULL, 0x7, 'intel,offcore_knl,pebs_on_0'),
  ('goldmont', 'cpu', 4, NULL, 0x7, 'intel,offcore_slm,pebs_on_0'),
  ('goldmontplus', 'cpu', 4, NULL, 0x7, 'intel,offcore_slm,glp'),
  ('snowridgex,elkhartlake', 'cpu', 4, NULL, 0x7, 'intel,offcore_tnt,tnt'),
  ('alderlaken', 'cpu', 6, NULL, 0x7, 'ref_tsc,intel,offcore_tnt,tnt,grt'),
  ('alderlake', 'cpu_atom', 6, NULL, 0x7, 'ref_tsc,intel,offcore_tnt,tnt,grt'),
  ('sierraforest,grandridge', 'cpu', 8, NULL, 0x7, 'ref_tsc,intel,offcore_tnt,cmt,grt'),
  ('meteorlake', 'cpu_atom', 8, NULL, 0x7, 'ref_tsc,intel,offcore_tnt,cmt,grt'),
  ('lunarlake,arrowlake', 'cpu_atom', 8, NULL, 0x77, 'ref_tsc,intel,skt,offcore_tnt,cmt,grt');

-- The Pentium 4 also has selector registers to share out, and later CPUs have constraints of their own.
INSERT INTO banks (cpus, fixed, rule_sets, is_partial) VALUES
  ('willamette,prescott,knightscorner', 0, '', 1),
  ('GenuineIntel', 0x7, 'intel', 1);

-- Fixed counters take an event only if it has no cmask, inv, edge or TSX filter. A pseudo-code, with a select of 0,
-- has no meaning on a general counter.
INSERT INTO counter_rule (rule_set, mask, first, counters)
SELECT column1, 0x3ff84ffff, column2, (1 << (32 + column3)) | iif(column2 & 0xff, 0xffffffff, 0) FROM (VALUES
  ('intel', 0x00c0, 0), ('intel', 0x003c, 1), ('intel', 0x0300, 2), ('ref_tsc', 0x013c, 2),
  ('topdown', 0x0100, 0), ('topdown', 0x0400, 3), ('icl', 0x01c0, 0),
  ('skt', 0x0073, 4), ('skt', 0x019c, 5), ('skt', 0x02c2, 6));

-- Top-down's metrics are fractions of fixed counter 3, and each has one place.
INSERT INTO counter_rule (rule_set, mask, first, counters)
SELECT iif(column1 < 4, 'topdown', 'topdown2'), 0x3ff84ffff, 0x8000 + (column1 << 8), 1 << (48 + column1)
FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7));
-- The kernel refuses them, and slots, with a filter.
INSERT INTO counter_rule (rule_set, mask, first, counters) VALUES
  ('topdown', 0xffff, 0x0400, 0), ('topdown', 0xfcff, 0x8000, 0), ('topdown2', 0xfcff, 0x8400, 0);
-- They all count at the privilege levels that the first of them gives to that counter.
INSERT INTO counter_rule (rule_set, kind, mask, first, source, text)
SELECT column1, 'shares', column2, column3, 'levels', 'the privilege levels of slots' FROM (VALUES
  ('topdown', 0xffff, 0x0400), ('topdown', 0xfcff, 0x8000), ('topdown2', 0xfcff, 0x8400));
INSERT INTO counter_rule (rule_set, kind, mask, first, last, constant, text) VALUES
  ('topdown', 'leads', 0x3ff84ffff, 0x0400, NULL, 0, NULL),
  ('topdown', 'is_led', 0xfcff, 0x8000, NULL, 0x0400, 'slots'),
  ('topdown2', 'is_led', 0xfcff, 0x8400, NULL, 0x0400, 'slots');

-- By select and umask.
INSERT INTO counter_rule (rule_set, mask, first, counters)
SELECT column1, 0xffff, column2, column3 FROM (VALUES
  ('snb', 0x04a3, 0xf), ('snb', 0x05a3, 0xf), ('snb', 0x02a3, 0x4), ('snb', 0x06a3, 0x4), ('snb', 0x01c0, 0x2),
  ('ivb', 0x0148, 0x4), ('ivb', 0x0279, 0xf), ('ivb', 0x019c, 0xf), ('ivb', 0x02a3, 0xf), ('ivb', 0x04a3, 0xf),
  ('ivb', 0x05a3, 0xf), ('ivb', 0x06a3, 0xf), ('ivb', 0x08a3, 0x4), ('ivb', 0x0ca3, 0x4), ('ivb', 0x01c0, 0x2),
  ('hsw', 0x0148, 0x4), ('hsw', 0x01c0, 0x2), ('hsw', 0x08a3, 0x4), ('hsw', 0x0ca3, 0x4), ('hsw', 0x04a3, 0xf),
  ('bdw', 0x0148, 0x4),
  ('skl', 0x01c0, 0x2),
  ('icl', 0x04a3, 0xff), ('icl', 0x10a3, 0xff), ('icl', 0x14a3, 0xff),
  ('glc', 0x01a3, 0xf), ('glc', 0x02a3, 0xf), ('glc', 0x08a3, 0xf), ('glc', 0x04a4, 0x1), ('glc', 0x08a4, 0x1),
  ('glc', 0x02cd, 0x1),
  ('lnc', 0x012a, 0xf), ('lnc', 0x012b, 0xf), ('lnc', 0x0148, 0x4), ('lnc', 0x0175, 0x4), ('lnc', 0x08a3, 0x4),
  ('lnc', 0x0ca3, 0x4), ('lnc', 0x04a4, 0x1), ('lnc', 0x08a4, 0x1), ('lnc', 0x10a4, 0x8), ('lnc', 0x01b1, 0x8),
  ('lnc', 0x01cd, 0x3fc), ('lnc', 0x02cd, 0x3), ('lnc', 0x87d0, 0x3ff), ('lnc', 0x00e0, 0xf));
INSERT INTO counter_rule (rule_set, mask, first, counters) VALUES ('bdw', 0x08ff, 0x08a3, 0x4);

-- By ranges of selects.
INSERT INTO counter_rule (rule_set, mask, first, last, counters)
SELECT column1, 0xff, column2, column3, column4 FROM (VALUES
  ('smt_erratum', 0xd0, 0xd3, 0xf),
  ('icl', 0x03, 0x0a, 0xf), ('icl', 0x1f, 0x28, 0xf), ('icl', 0x48, 0x56, 0xf), ('icl', 0x60, 0x8b, 0xf),
  ('icl', 0xa8, 0xb0, 0xf), ('icl', 0xb7, 0xbd, 0xf), ('icl', 0xd0, 0xe6, 0xf), ('icl', 0xef, 0xf4, 0xf),
  ('glc', 0x01, 0x2d, 0xf), ('glc', 0x2f, 0x3b, 0xf), ('glc', 0x3d, 0x8f, 0xf), ('glc', 0xd0, 0xdf, 0xf),
  ('lnc', 0xd0, 0xdf, 0xf));

INSERT INTO select_counters VALUES
  ('p6', 0x1, '10 14 c1'), ('p6', 0x2, '11 12 13'),
  ('yonah', 0x1, '14 c1'), ('yonah', 0x2, '11 12 13 19'),
  ('core2', 0x1, '10 14 18 a1 c9 cb'), ('core2', 0x2, '11 12 13 19'),
  ('nehalem', 0x3, '40 41 42 43 48 4e 51 63'),
  ('westmere', 0x3, '51 63'), ('westmere', 0x1, '60 b3'),
  ('snb', 0x4, '48'), ('snb', 0x8, 'cd'),
  ('hsw', 0x8, 'cd'),
  ('bdw', 0xf, 'cd d0 d1 d2'),
  ('skl', 0xf, 'c6 cd d0 d1 d2'),
  ('icl', 0xf, '32 a3'),
  ('glc', 0x1, 'ce'),
  ('lnc', 0xf, '20');

-- Checkpointed counting (in_tx_cp), and precise sampling: levels 0xe are any, 0x8 is :ppp.
INSERT INTO counter_rule (rule_set, kind, precise, mask, first, counters)
SELECT column1, 'narrows', column2, column3, column4, column5 FROM (VALUES
  ('tsx', 0xf, 0x200000000, 0x200000000, 0x4),
  ('pebs_on_0', 0xe, 0, 0, 0x1),
  ('pebs_on_0_3', 0xe, 0, 0, 0xf),
  ('snb_pebs', 0xe, 0xffff, 0x01c0, 0x2), ('snb_pebs', 0xe, 0xff, 0xcd, 0x8), ('snb_pebs', 0x8, 0xffff, 0x003c, 0x2),
  ('hsw_pebs', 0xe, 0xffff, 0x01c0, 0x2), ('hsw_pebs', 0x8, 0xffff, 0x003c, 0x2),
  ('icl', 0xe, 0xffff, 0x01c0, 0x100000000), ('icl', 0x8, 0xffff, 0x00c0, 0x100000000),
  ('glc', 0x6, 0xff, 0xc0, 0xfe), ('glc', 0x6, 0xffff, 0x01cd, 0xfe),
  ('lnc', 0xe, 0xfffe, 0x012a, 0x1),
  ('pdist', 0x8, 0xffff, 0x00c0, 0x100000000), ('pdist', 0x8, 0xffff, 0x0100, 0x100000000), ('pdist', 0x8, 0, 0, 0x1),
  ('glp', 0x8, 0, 0, 0x1),
  ('tnt', 0x8, 0xffff, 0x00c0, 0x100000001), ('tnt', 0x8, 0, 0, 0x1),
  ('cmt', 0x8, 0xffff, 0x00c0, 0x100000003), ('cmt', 0x8, 0, 0, 0x3),
  ('grt', 0xe, 0xffff, 0x05d0, 0x3), ('grt', 0xe, 0xffff, 0x06d0, 0x3f));

-- Offcore response: an event's code names one of two registers, and the kernel moves it to the other if it must.
INSERT INTO counter_rule (rule_set, kind, mask, first, source, text, spare, spare_mask)
SELECT column1, 'shares', 0xffff, column2, 'config1', 'offcore response register ' || column3,
       'offcore response register ' || (1 - column3), column4
FROM (VALUES
  ('offcore_b7_bb', 0x01b7, 0, -1), ('offcore_b7_bb', 0x01bb, 1, -1),
  ('offcore_2a_2b', 0x012a, 0, -1), ('offcore_2a_2b', 0x012b, 1, -1),
  ('offcore_slm', 0x01b7, 0, ~(1 << 38)), ('offcore_slm', 0x02b7, 1, -1),
  ('offcore_knl', 0x01b7, 0, 0x399ffbffe7), ('offcore_knl', 0x02b7, 1, 0x799ffbb6e7),
  ('offcore_tnt', 0x01b7, 0, ~(1 << 63)), ('offcore_tnt', 0x02b7, 1, -1));

INSERT INTO counter_rule (rule_set, kind, mask, first, source, text)
SELECT column1, 'shares', 0xffff, column2, 'config1', column3 FROM (VALUES
  ('one_offcore', 0x01b7, 'the offcore response register'),
  ('nhm_shared', 0x100b, 'the load latency register'),
  ('big_core', 0x01cd, 'the load latency register'),
  ('grt', 0x05d0, 'the load latency register'),
  ('frontend', 0x01c6, 'the frontend register'),
  ('rwc_frontend', 0x02c6, 'the frontend register'), ('rwc_frontend', 0x03c6, 'the frontend register'),
  ('glc_frontend', 0x40ad, 'the frontend register'), ('glc_frontend', 0x04c2, 'the frontend register'),
  ('cmt', 0x0127, 'snoop response register 0'), ('cmt', 0x0227, 'snoop response register 1'));

-- Intel's event files mark these TakenAlone; perf's and libpfm's tables drop the mark, and the kernel ignores it.
INSERT INTO counter_rule (rule_set, kind, mask, first, property) VALUES
  ('intel', 'taken_alone', 0, 0, 'TakenAlone'),
  ('big_core', 'taken_alone', 0xffff, 0x01cd, NULL),
  ('frontend', 'taken_alone', 0xffff, 0x01c6, NULL),
  ('rwc_frontend', 'taken_alone', 0xfeff, 0x02c6, NULL),
  ('glc_frontend', 'taken_alone', 0xffff, 0x40ad, NULL),
  ('glc_frontend', 'taken_alone', 0xffff, 0x04c2, NULL),
  ('grt', 'taken_alone', 0xffff, 0x05d0, NULL),
  ('grt', 'taken_alone', 0xffff, 0x06d0, NULL);

INSERT INTO counter_rule (rule_set, kind, mask, first, last, text) VALUES
  ('smt_erratum', 'halves', 0xff, 0xd0, 0xd3, NULL),
  ('smt_erratum', 'smt_caution', 0xff, 0xd0, 0xd3,
   'an erratum keeps the sibling thread off the same counter, so events there can keep this one from running'),
  ('nhm_shared', 'smt_caution', 0xffff, 0x01b7, NULL, 'the sibling thread shares its offcore response register'),
  ('nhm_shared', 'smt_caution', 0xffff, 0x01bb, NULL, 'the sibling thread shares its offcore response register');

-- perf's generic events, as type << 32 | config. Those that are left out can use any general counter.
INSERT INTO counter_rule (rule_set, kind, mask, first, constant)
SELECT column1, 'generic', -1, column2, column3 FROM (VALUES
  ('p6', 0, 0x0079), ('ref_tsc', 9, 0x013c),
  ('intel', 0, 0x003c), ('intel', 1, 0x00c0), ('intel', 6, 0x013c), ('intel', 9, 0x0300));

-- Cache events: the cache is in bits 0-7, the operation in 8-15, and bit 16 is set for misses. Where models differ in
-- the code but not in its constraint, one code stands for all.
INSERT INTO counter_rule (rule_set, kind, mask, first, constant)
SELECT column1, 'generic', 0xff00000000 | column2, 0x300000000 | column3, column4 FROM (VALUES
  ('nhm_shared', 0x100ff, 0x10000, 0x0151), ('nhm_shared', 0xffff, 0x0200, 0x014e), ('nehalem', 0x100ff, 3, 0x0f40),
  ('big_core', 0x100ff, 0, 0x81d0), ('big_core', 0x100ff, 3, 0x81d0),
  ('icl_cache', 0xff, 0, 0x0151), ('icl_cache', 0xff, 1, 0x0283), ('icl_cache', 0xff, 3, 0x0e08),
  ('icl_cache', 0xff, 4, 0x0e85));
-- The last-level cache (2) and the node (6) are counted through an offcore response register.
INSERT INTO counter_rule (rule_set, kind, mask, first, constant)
SELECT rule_set, 'generic', 0xff000000fb, 0x300000002, first FROM counter_rule
WHERE text IN ('offcore response register 0', 'the offcore response register');
