-- The short notation of the files on counters, which 69_counters_expand.sql turns into the catalog's rows.
-- Counts and constraints are those of Linux 6.12's drivers, unless a file says otherwise.

CREATE TEMP TABLE banks (
  -- A counter_bank for each of `cpus` and each of `devices`; both are lists with commas.
  cpus                TEXT NOT NULL,
  devices             TEXT NOT NULL DEFAULT 'cpu',
  general             INTEGER,
  general_without_smt INTEGER,
  fixed               INTEGER NOT NULL DEFAULT 0,
  first_counter       INTEGER NOT NULL DEFAULT 0,
  prefix              TEXT NOT NULL DEFAULT 'pmc',
  method              TEXT NOT NULL DEFAULT 'fewest_first',
  rule_sets           TEXT NOT NULL DEFAULT '',
  is_partial          INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TEMP TABLE select_counters (
  -- Events with one of these selects (bits 0-7; two hex digits each) can only use `counters`.
  -- These rules come after all others of their set.
  rule_set TEXT NOT NULL,
  counters INTEGER NOT NULL,
  selects  TEXT NOT NULL
) STRICT;
