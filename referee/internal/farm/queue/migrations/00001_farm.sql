-- +goose Up
CREATE TABLE periscope_farm.workers (
    id TEXT PRIMARY KEY,
    about TEXT NOT NULL,
    lease_ends_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE periscope_farm.runs (
    id TEXT PRIMARY KEY,
    lease_ends_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE periscope_farm.bots (
    run TEXT NOT NULL REFERENCES periscope_farm.runs ON DELETE CASCADE,
    id TEXT NOT NULL,
    archive BYTEA NOT NULL,
    PRIMARY KEY (run, id)
);

CREATE TABLE periscope_farm.queues (
    name TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES periscope_farm.runs ON DELETE CASCADE,
    needs TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL DEFAULT now()
);

CREATE TABLE periscope_farm.pairs (
    run TEXT NOT NULL REFERENCES periscope_farm.runs ON DELETE CASCADE,
    id BIGINT NOT NULL,
    job BIGINT NOT NULL UNIQUE,
    spec TEXT NOT NULL,
    -- This is set while a worker holds the pair.
    lease_ends_at TIMESTAMPTZ,
    -- This is set once the pair has been played.
    games BYTEA,
    PRIMARY KEY (run, id)
);

-- Both are compressed already.
ALTER TABLE periscope_farm.bots ALTER archive SET STORAGE EXTERNAL;
ALTER TABLE periscope_farm.pairs ALTER games SET STORAGE EXTERNAL;
