-- Plain indexes take the place of the first release's own.
DROP TRIGGER unrank_deleted_level;
DROP TRIGGER unrank_rerated_level;
DROP TRIGGER rank_rerated_level;
DROP VIEW ranks_of_levels;
DROP TABLE ranks;
DROP INDEX levels_by_shelf;
ALTER TABLE levels DROP COLUMN shelf;
DROP TABLE shelves;
-- They hold the filters' columns too, so that a walk past many levels that do not match stays in the index.
CREATE INDEX levels_by_difficulty ON levels (difficulty, seq, length, branching, band, game, rows, cols, tags);
CREATE INDEX levels_by_length ON levels (length, seq, difficulty, branching, band, game, rows, cols, tags);

ALTER TABLE levels ADD COLUMN notes TEXT;
ALTER TABLE levels ADD COLUMN required_tags TEXT /* a JSON array */;

CREATE TABLE marks (                     -- a level that `mark` has touched
  level_id TEXT PRIMARY KEY REFERENCES levels (id) ON DELETE CASCADE,
  decision TEXT CHECK (decision IN ('kept', 'rejected'))
) STRICT, WITHOUT ROWID;

CREATE TABLE labels (
  level_id TEXT NOT NULL REFERENCES levels (id) ON DELETE CASCADE,
  label TEXT NOT NULL,
  PRIMARY KEY (level_id, label)
) STRICT, WITHOUT ROWID;

ALTER TABLE packs ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE packs ADD COLUMN lock TEXT NOT NULL DEFAULT '' /* its recipe's lock file, as last built */;
ALTER TABLE packs ADD COLUMN swapped_out TEXT NOT NULL DEFAULT '[]' /* ids, as a JSON array */;
ALTER TABLE pack_levels ADD COLUMN world TEXT NOT NULL DEFAULT '';
ALTER TABLE pack_levels ADD COLUMN date TEXT NOT NULL DEFAULT '';
ALTER TABLE pack_levels ADD COLUMN options TEXT NOT NULL DEFAULT '' /* its world's filters */;
