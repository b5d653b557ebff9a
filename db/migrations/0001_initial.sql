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
  branching_high REAL NOT NULL
) STRICT;

CREATE TABLE levels (
  seq INTEGER PRIMARY KEY,               -- the order of storing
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

-- Each keeps every shelf in one order, and holds the columns that range filters test.
CREATE INDEX levels_by_seq ON levels (shelf, seq, difficulty, length, branching);
CREATE INDEX levels_by_difficulty ON levels (shelf, difficulty, length, branching);
CREATE INDEX levels_by_length ON levels (shelf, length, difficulty, branching);
CREATE INDEX levels_by_branching ON levels (shelf, branching, difficulty, length);
CREATE INDEX levels_by_states ON levels (shelf, states, difficulty, length, branching);
CREATE INDEX levels_by_dead_states ON levels (shelf, dead_states, difficulty, length, branching);
CREATE INDEX levels_by_optimal_solutions ON levels (shelf, optimal_solutions, difficulty, length, branching);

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
