-- The short notation of the files on CPUs, which 15_cpus_expand.sql turns into the catalog's rows.

CREATE TEMP TABLE cpu_model (
  name   TEXT NOT NULL UNIQUE,
  vendor TEXT NOT NULL,
  -- Its other names, with commas between them: common ones, libpfm's PMUs and OProfile's directories.
  -- Case, spaces, hyphens and underscores do not count, so "Sapphire Rapids" needs no mention.
  names  TEXT NOT NULL
) STRICT;

CREATE TEMP TABLE cpu_part (
  -- Names for one of a model's runs of ids, where a source tells apart what perf does not.
  cpu   TEXT NOT NULL,
  id    TEXT NOT NULL,
  names TEXT NOT NULL
) STRICT;

CREATE TEMP TABLE x86_models (
  -- A CPU's first row gives the id that is typical of it.
  cpu    TEXT NOT NULL,
  family INTEGER NOT NULL,
  first  INTEGER NOT NULL,
  last   INTEGER,  -- null for the same as `first`
  first_stepping INTEGER NOT NULL DEFAULT 0,
  last_stepping  INTEGER NOT NULL DEFAULT 15
) STRICT;

CREATE TEMP TABLE model_number (
  -- arm64: implementer and part. powerpc: the PVR's upper half. s390: the machine type.
  cpu    TEXT NOT NULL,
  number INTEGER NOT NULL
) STRICT;

CREATE TEMP TABLE pmu_spans (
  pmu   TEXT NOT NULL,
  names TEXT NOT NULL
) STRICT;
