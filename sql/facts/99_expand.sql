-- Turns the notation of 00_notation.sql into rows.

CREATE TEMP TABLE ancestor AS
WITH RECURSIVE chain (layout, base, depth) AS (
  SELECT name, name, 0 FROM layout
  UNION ALL
  SELECT chain.layout, parent.base, depth + 1 FROM chain JOIN layout_base AS parent ON parent.layout = chain.base
)
SELECT * FROM chain;

INSERT INTO field_slice (layout, position, field, is_window, word, lsb, width, value_lsb)
WITH
  -- With min(), SQLite takes the other columns from the row that has the least depth.
  nearest AS (
    SELECT a.layout, f.rowid AS written, f.name, f.bits, f.is_window, min(a.depth)
    FROM ancestor AS a JOIN field_bits AS f ON f.layout = a.base
    GROUP BY a.layout, f.name),
  place AS (
    SELECT nearest.*, p.key AS place, substr(p.value, 1, instr(p.value, ':') - 1) AS word,
           substr(p.value, instr(p.value, ':') + 1) AS ranges
    FROM nearest, json_each('["' || replace(bits, ' ', '","') || '"]') AS p),
  run AS (
    SELECT place.*, r.key AS run, CAST(r.value AS INTEGER) AS lsb,
           CAST(substr(r.value, instr(r.value, '-') + 1) AS INTEGER) - CAST(r.value AS INTEGER) + 1 AS width
    FROM place, json_each('["' || replace(ranges, ',', '","') || '"]') AS r)
SELECT layout, row_number() OVER (PARTITION BY layout ORDER BY name <> 'event', name <> 'umask', written, place, run),
       name, is_window, word, lsb, width,
       sum(width) OVER (PARTITION BY layout, name, place ORDER BY run) - width
FROM run;

INSERT OR IGNORE INTO register
SELECT a.layout, position, name, copy_word, copy_lsb, copy_width, constant, shown
FROM ancestor AS a JOIN register AS r ON r.layout = a.base
ORDER BY a.depth;

INSERT OR IGNORE INTO modifier
SELECT a.layout, id, name, field, min, max, default_value, level, inverted, enables_field, description
FROM ancestor AS a JOIN modifier AS m ON m.layout = a.base
WHERE m.field IS NULL OR m.field IN (SELECT field FROM field_slice WHERE layout = a.layout)
ORDER BY a.depth;

-- A base may offer a modifier for a field that only some of its heirs have.
DELETE FROM modifier
WHERE field NOT NULL AND field NOT IN (SELECT field FROM field_slice WHERE layout = modifier.layout);

DROP TABLE ancestor;
DROP TABLE layout_base;
DROP TABLE field_bits;
