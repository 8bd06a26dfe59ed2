-- The same statements serve SQLite and PostgreSQL. Times are Unix milliseconds, and 0 stands for no ID.

-- +goose Up
CREATE TABLE ladder (
    id INTEGER PRIMARY KEY,
    revision BIGINT NOT NULL DEFAULT 0, -- counts writes
    roster BIGINT NOT NULL DEFAULT 0, -- counts changes to entrants and finals
    last_task BIGINT NOT NULL DEFAULT 0,
    stderr_bytes BIGINT NOT NULL DEFAULT 0, -- all that was ever stored
    stderr_limit BIGINT NOT NULL DEFAULT 0,
    paused INTEGER NOT NULL DEFAULT 0,
    closed INTEGER NOT NULL DEFAULT 0,
    final_id INTEGER NOT NULL DEFAULT 0,
    setup TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO ladder (id) VALUES (1);

CREATE TABLE leagues (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    rules TEXT NOT NULL
);

CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    league TEXT NOT NULL DEFAULT '', -- empty for the first
    version_id INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    entrant_id INTEGER NOT NULL UNIQUE -- 0 for the operator
);

CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    entrant_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    state TEXT NOT NULL,
    language TEXT NOT NULL DEFAULT '',
    filename TEXT NOT NULL DEFAULT '',
    created_at BIGINT NOT NULL,
    command TEXT NOT NULL DEFAULT '',
    log TEXT NOT NULL DEFAULT '',
    source BYTEA,
    UNIQUE (entrant_id, number)
);

CREATE TABLE finals (
    id INTEGER PRIMARY KEY,
    plan TEXT NOT NULL,
    scheduled BIGINT NOT NULL DEFAULT 0
);

-- A task is work that is owed: a build, or a pair of matches. Its row goes as its result comes.
CREATE TABLE tasks (
    id INTEGER PRIMARY KEY,
    job_id BIGINT NOT NULL,
    league_id INTEGER NOT NULL, -- 0 for a build
    final_id INTEGER NOT NULL,
    version0 INTEGER NOT NULL,
    version1 INTEGER NOT NULL,
    seed BIGINT NOT NULL,
    worker TEXT NOT NULL DEFAULT '',
    beats BIGINT NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    blamed INTEGER NOT NULL DEFAULT 0,
    problem TEXT NOT NULL DEFAULT ''
);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL,
    final_id INTEGER NOT NULL,
    version0 INTEGER NOT NULL,
    version1 INTEGER NOT NULL,
    entrant0 INTEGER NOT NULL,
    entrant1 INTEGER NOT NULL,
    score0 INTEGER NOT NULL,
    score1 INTEGER NOT NULL,
    cause TEXT NOT NULL,
    turns INTEGER NOT NULL,
    seed BIGINT NOT NULL,
    played_at BIGINT NOT NULL
);
CREATE INDEX matches_entrant0 ON matches (entrant0, id);
CREATE INDEX matches_entrant1 ON matches (entrant1, id);

CREATE TABLE records (
    id INTEGER PRIMARY KEY, -- the match's
    engine INTEGER NOT NULL,
    data BYTEA NOT NULL
);

CREATE TABLE stderr (
    id INTEGER PRIMARY KEY, -- the match's
    begins BIGINT NOT NULL, -- ladder.stderr_bytes before it
    data BYTEA NOT NULL
);
CREATE INDEX stderr_begins ON stderr (begins);

CREATE TABLE workers (
    id TEXT PRIMARY KEY,
    about TEXT NOT NULL,
    seen_at BIGINT NOT NULL
);
