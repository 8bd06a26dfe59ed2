-- These tables are empty in a ladder. In an arena, each bot is an entrant with one version, and the games are in
-- matches, records and stderr.

-- +goose Up
CREATE TABLE arena_bots (
    id INTEGER PRIMARY KEY, -- the version's
    hash TEXT NOT NULL,
    note TEXT NOT NULL,
    git_commit TEXT NOT NULL,
    git_modified INTEGER NOT NULL,
    is_opponent INTEGER NOT NULL,
    is_sandboxed INTEGER NOT NULL,
    cautions TEXT NOT NULL, -- a JSON list
    boss_revision INTEGER NOT NULL, -- 0 unless it is a built-in boss
    packed BYTEA NOT NULL
);

-- A ranking reads these sums, and never the matches. The first version has the smaller ID, and the outcomes are its.
CREATE TABLE matchups (
    version0 INTEGER NOT NULL,
    version1 INTEGER NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    faults0 BIGINT NOT NULL,
    faults1 BIGINT NOT NULL,
    thinking0 BIGINT NOT NULL,
    thinking1 BIGINT NOT NULL,
    PRIMARY KEY (version0, version1)
);

-- The numbers that a bot has logged, added up over its games.
CREATE TABLE own_numbers (
    version_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    games BIGINT NOT NULL,
    total DOUBLE PRECISION NOT NULL,
    smallest DOUBLE PRECISION NOT NULL,
    largest DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (version_id, name)
);

-- What filters know of a game, as JSON.
CREATE TABLE facts (
    id INTEGER PRIMARY KEY, -- the match's
    data TEXT NOT NULL
);

-- The games that are missing from pairs of which one game is stored. The versions are by seat.
CREATE TABLE owed_games (
    version0 INTEGER NOT NULL,
    version1 INTEGER NOT NULL,
    seed BIGINT NOT NULL,
    PRIMARY KEY (version0, version1, seed)
);
