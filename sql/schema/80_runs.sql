-- What `measure --save` keeps. Nothing here refers to a source, so no import or refresh touches it.

CREATE TABLE run (
  id          INTEGER PRIMARY KEY,
  started     TEXT NOT NULL,  -- UTC
  command     TEXT,           -- a JSON array of its words
  subject     TEXT NOT NULL,  -- what was counted: the command, processes or CPUs
  directory   TEXT NOT NULL,
  host        TEXT NOT NULL,
  kernel      TEXT NOT NULL,
  cpu         TEXT,
  cpu_id      TEXT,
  pmudb       TEXT NOT NULL,
  repeats     INTEGER NOT NULL,
  exit_status INTEGER NOT NULL,
  elapsed_ns  INTEGER NOT NULL,
  user_ns     INTEGER,
  system_ns   INTEGER,
  warnings    TEXT            -- one a line
) STRICT;

CREATE TABLE run_count (
  run_id       INTEGER NOT NULL REFERENCES run,
  repeat       INTEGER NOT NULL,  -- from 1
  position     INTEGER NOT NULL,  -- its line in the report, from 1
  exit_status  INTEGER,           -- of that repeat
  event        TEXT NOT NULL,
  cpu_number   INTEGER,
  status       TEXT NOT NULL,
  value        REAL,
  unit         TEXT,
  raw          INTEGER NOT NULL,
  time_enabled INTEGER NOT NULL,
  time_running INTEGER NOT NULL,
  PRIMARY KEY (run_id, repeat, position),
  CONSTRAINT no_false_zero CHECK ((value IS NOT NULL) = (status IN ('counted', 'scaled')))
) STRICT, WITHOUT ROWID;

CREATE TABLE run_encoding (
  run_id  INTEGER NOT NULL REFERENCES run,
  event   TEXT NOT NULL,  -- as in run_count
  device  TEXT NOT NULL,
  name    TEXT NOT NULL,
  source  TEXT NOT NULL,
  perf    TEXT,
  type    INTEGER,
  config  INTEGER NOT NULL,
  config1 INTEGER NOT NULL,
  config2 INTEGER NOT NULL
) STRICT;

CREATE TABLE run_metric (
  run_id INTEGER NOT NULL REFERENCES run,
  metric TEXT NOT NULL,
  device TEXT,
  value  REAL,
  unit   TEXT
) STRICT;
