-- The index of `pmudb search`. A document is a name with its description, once however many CPUs have it.

CREATE VIRTUAL TABLE search_index USING fts5(
  words, content = '', detail = none, columnsize = 0, tokenize = 'porter ascii'
);

CREATE TABLE search_document (
  -- Where each document is found.
  id       INTEGER NOT NULL,  -- its rowid in search_index
  table_id INTEGER NOT NULL REFERENCES event_table,
  event_id INTEGER NOT NULL REFERENCES event,
  umask_id INTEGER NOT NULL,  -- an entry, or 0 for the event by itself
  PRIMARY KEY (id, table_id, event_id, umask_id)
) STRICT, WITHOUT ROWID;
