-- The files of this folder run in the order of their names. They write layouts in this short notation, which
-- 99_expand.sql turns into the catalog's rows.

CREATE TEMP TABLE field_bits (
  layout    TEXT NOT NULL,
  name      TEXT NOT NULL,
  -- As in sysfs, 'config:0-7,32-35': the value fills the listed bits, lowest first. Several such places,
  -- with a space between them, each take the whole value.
  bits      TEXT NOT NULL,
  is_window INTEGER NOT NULL DEFAULT 0,
  UNIQUE (layout, name)
) STRICT;

CREATE TEMP TABLE layout_base (
  -- `layout` has the fields, registers and modifiers of `base` that it does not define itself. A base may have
  -- bases; one that has only fields needs no row in `layout`. A modifier is inherited only where its field is.
  layout TEXT NOT NULL,
  base   TEXT NOT NULL,
  UNIQUE (layout, base)
) STRICT;
