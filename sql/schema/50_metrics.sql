-- Metrics: figures that are computed from counts.

CREATE TABLE metric (
  id             INTEGER PRIMARY KEY,  -- follows the order of the source
  table_id       INTEGER NOT NULL REFERENCES event_table,
  name           TEXT NOT NULL,
  formula        TEXT NOT NULL,
  threshold      TEXT,                 -- a formula that is true when the value deserves attention
  scale          REAL NOT NULL,        -- the formula's value times this is in `unit`
  unit           TEXT,
  metric_groups  TEXT,                 -- with ; between them
  grouping       TEXT,                 -- when its events must not be counted as one group, in perf's words
  events         TEXT NOT NULL,        -- a JSON array: the name of each event in the formula, without PMU
                                       -- or modifiers, in lower case, with . for :
  description_id INTEGER REFERENCES description,
  file_id        INTEGER NOT NULL REFERENCES file,
  line           INTEGER NOT NULL
) STRICT;
CREATE INDEX metric_by_table ON metric (table_id);
