-- db/released_options.cpp then fills these from the command lines in `typed` and `options`, and from `lock`.
ALTER TABLE packs RENAME COLUMN recipe TO typed;
ALTER TABLE packs ADD COLUMN identity TEXT NOT NULL DEFAULT '' /* what its page keeps progress under */;
ALTER TABLE packs ADD COLUMN choice TEXT NOT NULL DEFAULT '{}' /* the options that chose it, as JSON */;
ALTER TABLE packs ADD COLUMN recipe TEXT NOT NULL DEFAULT '{}' /* its recipe as last built, as JSON */;
ALTER TABLE packs ADD COLUMN recipe_file TEXT NOT NULL DEFAULT '' /* from the database's folder */;
ALTER TABLE packs ADD COLUMN locks TEXT NOT NULL DEFAULT '[]' /* what its lock file has held, the latest last */;
ALTER TABLE packs ADD COLUMN next_lock TEXT NOT NULL DEFAULT '' /* what the latest build wrote there, or was about to */;
ALTER TABLE packs ADD COLUMN theme TEXT NOT NULL DEFAULT '{}' /* its page's words, pictures and sounds, as JSON */;
ALTER TABLE packs ADD COLUMN revision INTEGER NOT NULL DEFAULT 1 /* another after every change */;

ALTER TABLE pack_levels ADD COLUMN origin TEXT NOT NULL DEFAULT '' /* the recipe's world that it counts toward */;
ALTER TABLE pack_levels ADD COLUMN pin TEXT NOT NULL DEFAULT '';
ALTER TABLE pack_levels ADD COLUMN by_hand INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pack_levels ADD COLUMN own_level TEXT NOT NULL DEFAULT '' /* as it was given, less the next four */;
ALTER TABLE pack_levels ADD COLUMN own_name TEXT;
ALTER TABLE pack_levels ADD COLUMN own_author TEXT;
ALTER TABLE pack_levels ADD COLUMN own_notes TEXT;
ALTER TABLE pack_levels ADD COLUMN own_text TEXT;
ALTER TABLE pack_levels ADD COLUMN own_solution TEXT NOT NULL DEFAULT '' /* a shortest one of that board */;

CREATE TABLE games (                     -- a file of a game; those of one name have the same rules
  edition INTEGER PRIMARY KEY,           -- a hash of the source
  name TEXT NOT NULL,
  used INTEGER NOT NULL,                 -- greatest for the one that was stored last
  source TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_name ON games (name, used);
ALTER TABLE levels ADD COLUMN edition INTEGER REFERENCES games /* whose legend the board is in */;
ALTER TABLE levels ADD COLUMN counter_moves INTEGER /* of the likeliest win; NULL where it is not known */;
ALTER TABLE levels ADD COLUMN text TEXT /* words for the player */;
ALTER TABLE pack_levels ADD COLUMN own_edition INTEGER REFERENCES games;

CREATE TRIGGER describe_packed_level AFTER UPDATE OF name, author, notes, text ON levels
WHEN (old.name, old.author, old.notes, old.text) IS NOT (new.name, new.author, new.notes, new.text) BEGIN
  UPDATE pack_levels SET
    own_name = iif(old.name IS new.name, own_name, new.name),
    own_author = iif(old.author IS new.author, own_author, new.author),
    own_notes = iif(old.notes IS new.notes, own_notes, new.notes),
    own_text = iif(old.text IS new.text, own_text, new.text)
  WHERE level_id = new.id;
  UPDATE packs SET revision = random() | 1 WHERE name IN (SELECT pack FROM pack_levels WHERE level_id = new.id);
END;
