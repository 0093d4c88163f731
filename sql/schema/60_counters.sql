-- Which events can be counted together. The rows come from sql/facts; engine/model/counters.hpp has their meaning.

CREATE TABLE counter_bank (
  -- The counters of one PMU. With none, each event has a free-running counter of its own, or needs none.
  cpu                 TEXT NOT NULL,  -- a CPU's name; else its vendor; else '*'
  device              TEXT NOT NULL,  -- a GLOB for the name in sysfs, without a box number; 'cpu' for a lone core PMU
  general             INTEGER,        -- how many; null for as many as a source says
  general_without_smt INTEGER,        -- null for the same
  fixed               INTEGER NOT NULL,  -- bit n for fixed counter n
  first_counter       INTEGER NOT NULL,  -- the number of the first general counter
  prefix              TEXT NOT NULL,     -- what general counters are called
  method              TEXT NOT NULL,     -- fewest_first, in_order or first_legal
  rule_sets           TEXT NOT NULL,     -- in the order in which they are tried, with commas between them
  is_partial          INTEGER NOT NULL,  -- there are further rules, so these can only show that events do not fit
  PRIMARY KEY (cpu, device),
  CONSTRAINT counters_fit_a_mask CHECK (first_counter + max(general, coalesce(general_without_smt, 0)) <= 32)
) STRICT, WITHOUT ROWID;

CREATE TABLE counter_rule (
  id          INTEGER PRIMARY KEY,  -- orders the rules of a set
  rule_set    TEXT NOT NULL,
  kind        TEXT NOT NULL DEFAULT 'counters',
  -- It applies where first <= (word & mask) <= last, the precise level is among `precise`, and the event has `property`.
  word        TEXT NOT NULL DEFAULT 'config',
  mask        INTEGER NOT NULL DEFAULT 0,
  first       INTEGER NOT NULL DEFAULT 0,
  last        INTEGER,                       -- null for the same as `first`
  precise     INTEGER NOT NULL DEFAULT 0xf,  -- bit n for precise_ip n
  property    TEXT,                          -- 'name=value', or 'name' for any value
  counters    INTEGER NOT NULL DEFAULT 0,    -- bit n: general counter n; 32 + n: fixed; 48 + n: top-down metric
  text        TEXT,                          -- a register's name, or what the kind says
  -- The rule's value is `constant` | (`source` & `source_mask`) << `shift`; a negative shift is to the right.
  constant    INTEGER NOT NULL DEFAULT 0,
  source      TEXT,                          -- a word, 'levels', or the name of a property
  source_mask INTEGER NOT NULL DEFAULT -1,
  shift       INTEGER NOT NULL DEFAULT 0,
  spare       TEXT,                          -- a register to take if `text` holds another value
  spare_mask  INTEGER NOT NULL DEFAULT -1    -- the bits that the spare can hold
) STRICT;
