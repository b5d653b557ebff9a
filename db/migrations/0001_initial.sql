CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  recipe TEXT NOT NULL UNIQUE,           -- everything that decides the run's levels
  arguments TEXT NOT NULL,               -- what `generate --resume` needs
  next_unit INTEGER NOT NULL DEFAULT 0,  -- the work before this unit is stored
  progress TEXT NOT NULL DEFAULT '{}',
  finished INTEGER NOT NULL DEFAULT 0,
  commits INTEGER NOT NULL DEFAULT 0,
  started_at TEXT NOT NULL DEFAULT (datetime('now')),
  updated_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%d %H:%M:%f', 'now'))
) STRICT;

CREATE TABLE shelves (                   -- groups of alike levels, by which the indexes are divided
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,              -- the other columns as one text, since NULLs are never equal
  game TEXT NOT NULL,
  status TEXT NOT NULL,
  rows INTEGER NOT NULL,
  cols INTEGER NOT NULL,
  tags TEXT NOT NULL,
  exact INTEGER NOT NULL,
  rating_version TEXT NOT NULL,
  band TEXT,
  difficulty_low REAL,
  difficulty_high REAL,
  length_low INTEGER,
  length_high INTEGER,
  branching_low REAL NOT NULL,
  branching_high REAL NOT NULL,
  ranked_to INTEGER NOT NULL DEFAULT 0   -- its levels up to this seq are in `ranks`
) STRICT;

CREATE TABLE levels (
  seq INTEGER PRIMARY KEY AUTOINCREMENT, -- the order of storing
  id TEXT NOT NULL UNIQUE,               -- equal for mirrored and turned copies
  game TEXT NOT NULL,
  name TEXT,
  rows INTEGER NOT NULL,
  cols INTEGER NOT NULL,
  status TEXT NOT NULL,                  -- solved, unsolvable, over-budget or invalid
  difficulty REAL,                       -- 0 to 100
  band TEXT,
  length INTEGER,                        -- the fewest moves
  branching REAL NOT NULL,               -- safe_moves / states
  states INTEGER NOT NULL,
  safe_moves INTEGER NOT NULL,
  optimal_solutions REAL NOT NULL,
  dead_states INTEGER NOT NULL,
  exact INTEGER NOT NULL,                -- 0 when the budget cut the exploration short
  lower_bound INTEGER,                   -- when over budget: no solution is shorter
  tags TEXT NOT NULL,                    -- a sorted JSON array
  rating_version TEXT NOT NULL,
  source TEXT NOT NULL,                  -- file and line, or generator and seed
  run INTEGER REFERENCES runs,
  shelf INTEGER NOT NULL REFERENCES shelves,
  author TEXT,
  par INTEGER,
  given_solution TEXT,                   -- the author's moves
  solution TEXT,                         -- one shortest solution
  board TEXT NOT NULL                    -- as in a level file
) STRICT;

CREATE INDEX levels_by_name ON levels (name) WHERE name IS NOT NULL;
CREATE INDEX levels_by_run ON levels (run) WHERE run IS NOT NULL;
CREATE INDEX levels_by_shelf
  ON levels (shelf, seq, difficulty, length, branching, states, dead_states, optimal_solutions);

CREATE TABLE ranks (                     -- each shelf in order of each metric; it takes new levels in bulk
  field INTEGER NOT NULL,
  shelf INTEGER NOT NULL,
  value REAL NOT NULL,
  seq INTEGER NOT NULL,
  difficulty REAL,
  length INTEGER,
  branching REAL NOT NULL,
  PRIMARY KEY (field, shelf, value, seq)
) STRICT, WITHOUT ROWID;

CREATE VIEW ranks_of_levels AS
  SELECT column1 AS field, shelf,
    CAST(CASE column1 WHEN 1 THEN difficulty WHEN 2 THEN length WHEN 3 THEN branching WHEN 4 THEN states
                      WHEN 5 THEN dead_states WHEN 6 THEN optimal_solutions END AS REAL) AS value,
    seq, difficulty, length, branching
  FROM (VALUES (1), (2), (3), (4), (5), (6)) CROSS JOIN levels
  WHERE value IS NOT NULL;

CREATE TRIGGER unrank_deleted_level BEFORE DELETE ON levels BEGIN
  DELETE FROM ranks
  WHERE (field, shelf, value, seq) IN (SELECT field, shelf, value, seq FROM ranks_of_levels WHERE seq = old.seq);
END;

CREATE TRIGGER unrank_rerated_level BEFORE UPDATE OF shelf ON levels BEGIN
  DELETE FROM ranks
  WHERE (field, shelf, value, seq) IN (SELECT field, shelf, value, seq FROM ranks_of_levels WHERE seq = old.seq);
END;

CREATE TRIGGER rank_rerated_level AFTER UPDATE OF shelf ON levels
WHEN new.seq <= (SELECT ranked_to FROM shelves WHERE id = new.shelf) BEGIN
  INSERT INTO ranks SELECT * FROM ranks_of_levels WHERE seq = new.seq;
END;

CREATE TABLE other_sources (             -- where else a stored level was found
  level_id TEXT NOT NULL REFERENCES levels (id) ON DELETE CASCADE,
  source TEXT NOT NULL,
  name TEXT,
  author TEXT,
  PRIMARY KEY (level_id, source)
) STRICT, WITHOUT ROWID;

CREATE VIEW provenance (level_id, source, name, author) AS
  SELECT id, source, name, author FROM levels
  UNION ALL
  SELECT level_id, source, name, author FROM other_sources;

CREATE TABLE packs (
  name TEXT PRIMARY KEY,
  recipe TEXT NOT NULL,                  -- how its levels were chosen
  created_at TEXT NOT NULL DEFAULT (datetime('now'))
) STRICT;

CREATE TABLE pack_levels (
  pack TEXT NOT NULL REFERENCES packs ON DELETE CASCADE,
  position INTEGER NOT NULL,             -- from 1
  level_id TEXT NOT NULL REFERENCES levels (id),
  PRIMARY KEY (pack, position)
) STRICT, WITHOUT ROWID;

CREATE INDEX pack_levels_by_level ON pack_levels (level_id);
