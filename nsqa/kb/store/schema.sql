-- Format version 2. docs/formats.md describes it.
CREATE TABLE IF NOT EXISTS sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,  -- what a fact cites
    path TEXT,           -- where the file was when it was read; NULL for a named source or standard input
    digest TEXT,         -- of the file's bytes then; from format 1, "before " and the base's time in ns
    encoding TEXT,       -- if one was given
    reading TEXT,        -- all else that its facts depend on; NULL if reading it again may give others
    unread TEXT          -- why it could not be read
);
CREATE TABLE IF NOT EXISTS facts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the indexes hold these ids, so none is used twice
    text TEXT NOT NULL,
    subject TEXT NOT NULL,
    predicate TEXT NOT NULL,
    object TEXT NOT NULL,
    negated INTEGER NOT NULL
);
-- Paragraphs, list items and rows. None is ever changed: what is left of one gets a new id.
CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL REFERENCES sources,
    line INTEGER NOT NULL,
    text TEXT NOT NULL,
    title TEXT NOT NULL,
    stance TEXT NOT NULL,
    is_verbatim INTEGER NOT NULL,
    section TEXT NOT NULL,   -- JSON, as are the rest
    lead_in TEXT NOT NULL,
    columns TEXT NOT NULL,
    sentences TEXT NOT NULL, -- [start, end, line, completed] for each
    grid TEXT                -- of a table's row: [number, the table's size, cells, header, is_bulk]
);
CREATE INDEX IF NOT EXISTS first_rows ON passages (id) WHERE substr(grid, 1, 3) = '[0,';
CREATE INDEX IF NOT EXISTS passages_by_source ON passages (source);
-- Every place that states a fact. A fact cites its first.
CREATE TABLE IF NOT EXISTS mentions (
    fact INTEGER NOT NULL REFERENCES facts,
    source INTEGER NOT NULL REFERENCES sources,
    line INTEGER NOT NULL,
    basis INTEGER NOT NULL,  -- a hash of the sentence with its headings, lead-in and stance; 0 from format 1
    sentence TEXT,           -- NULL where it equals the fact's text
    passage INTEGER REFERENCES passages,
    PRIMARY KEY (fact, source, line, basis)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS mentions_by_source ON mentions (source);
-- How each file was imported. A base may lack any of these rows.
CREATE TABLE IF NOT EXISTS imports (
    path TEXT PRIMARY KEY,  -- as in sources
    given BLOB NOT NULL,    -- the same, with its links not followed
    options TEXT            -- JSON: [source format, columns]; NULL if neither was given
);
