-- Format version 1. docs/knowledge-bases.md describes it.
CREATE TABLE IF NOT EXISTS sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,  -- what a fact cites
    path TEXT            -- where the file was when it was read; NULL for a named source or standard input
);
CREATE TABLE IF NOT EXISTS facts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the indexes hold these ids, so none is used twice
    text TEXT NOT NULL,
    subject TEXT NOT NULL,
    predicate TEXT NOT NULL,
    object TEXT NOT NULL,
    negated INTEGER NOT NULL
);
-- Every place that states a fact. A fact cites its first.
CREATE TABLE IF NOT EXISTS mentions (
    fact INTEGER NOT NULL REFERENCES facts,
    source INTEGER NOT NULL REFERENCES sources,
    line INTEGER NOT NULL,
    sentence TEXT,  -- NULL where it equals the fact's text
    PRIMARY KEY (fact, source, line)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS mentions_by_source ON mentions (source);
-- How each file was imported. A base may lack this table, or any of its rows.
CREATE TABLE IF NOT EXISTS imports (
    path TEXT PRIMARY KEY,  -- as in sources
    given BLOB NOT NULL,    -- the same, with its links not followed
    options TEXT            -- JSON: [source format, columns]; NULL if neither was given
);
