-- +goose Up
ALTER TABLE ladder ADD COLUMN server TEXT NOT NULL DEFAULT ''; -- the ID of the server that last claimed the ladder
ALTER TABLE ladder ADD COLUMN deadline BIGINT NOT NULL DEFAULT 0;
ALTER TABLE ladder ADD COLUMN about TEXT NOT NULL DEFAULT ''; -- the operator's Markdown

ALTER TABLE versions ADD COLUMN request_key TEXT NOT NULL DEFAULT '';
ALTER TABLE versions ADD COLUMN practice_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE versions ADD COLUMN trial_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE versions ADD COLUMN trial_verdict TEXT NOT NULL DEFAULT '';

ALTER TABLE finals ADD COLUMN started_at BIGINT NOT NULL DEFAULT 0;
UPDATE finals SET started_at = coalesce((SELECT min(played_at) FROM matches WHERE final_id = finals.id), 0);

ALTER TABLE tasks ADD COLUMN owner_id INTEGER NOT NULL DEFAULT 0; -- who asked for a build or a practice game
ALTER TABLE tasks ADD COLUMN game_id INTEGER NOT NULL DEFAULT 0; -- a practice game's row in unrated_games
ALTER TABLE tasks ADD COLUMN held INTEGER NOT NULL DEFAULT 0; -- it has no job until its owner's earlier task is done
UPDATE tasks SET owner_id = (SELECT entrant_id FROM versions WHERE id = tasks.version0) WHERE league_id = 0;

ALTER TABLE matches ADD COLUMN thinking0 BIGINT NOT NULL DEFAULT 0; -- milliseconds
ALTER TABLE matches ADD COLUMN thinking1 BIGINT NOT NULL DEFAULT 0;

-- A link signs its entrant in once, and becomes a session.
CREATE TABLE links (
    hash TEXT PRIMARY KEY,
    entrant_id INTEGER NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    entrant_id INTEGER NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_entrant ON sessions (entrant_id);

-- These are trial and practice games. The tables records and stderr have each under the negative of its ID.
CREATE TABLE unrated_games (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    owner_id INTEGER NOT NULL,
    league_id INTEGER NOT NULL,
    version0 INTEGER NOT NULL,
    version1 INTEGER NOT NULL,
    seed BIGINT NOT NULL,
    seat INTEGER NOT NULL, -- the owner's
    asked_at BIGINT NOT NULL,
    score0 INTEGER NOT NULL DEFAULT 0,
    score1 INTEGER NOT NULL DEFAULT 0,
    cause TEXT NOT NULL DEFAULT '', -- empty until it has been played
    turns INTEGER NOT NULL DEFAULT 0,
    played_at BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX unrated_games_owner ON unrated_games (owner_id, id);

CREATE TABLE rating_points (
    id INTEGER PRIMARY KEY,
    entrant_id INTEGER NOT NULL,
    version_id INTEGER NOT NULL,
    league_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    elo DOUBLE PRECISION NOT NULL,
    elo_low DOUBLE PRECISION NOT NULL,
    elo_high DOUBLE PRECISION NOT NULL,
    rated_at BIGINT NOT NULL
);
CREATE INDEX rating_points_entrant ON rating_points (entrant_id, id);

CREATE TABLE promotions (
    id INTEGER PRIMARY KEY,
    entrant_id INTEGER NOT NULL,
    version_id INTEGER NOT NULL,
    league TEXT NOT NULL, -- the one that was reached
    promoted_at BIGINT NOT NULL
);
CREATE INDEX promotions_entrant ON promotions (entrant_id, id);

-- Format 1 kept no promotions. An entrant's first game in each league but their first one stands in for it. Every pair
-- has a game with each bot in seat 0, so that seat is enough.
INSERT INTO promotions (id, entrant_id, version_id, league, promoted_at)
SELECT row_number() OVER (ORDER BY m.id), m.entrant0, m.version0, debuts.league, m.played_at
FROM (
    SELECT min(m.id) AS match_id, l.name AS league
    FROM matches m JOIN leagues l ON l.id = m.league_id
    GROUP BY m.entrant0, l.name
) AS debuts
JOIN matches m ON m.id = debuts.match_id
JOIN entrants e ON e.id = m.entrant0
WHERE e.kind <> 'boss' AND e.league <> '' AND m.id > (SELECT min(id) FROM matches WHERE entrant0 = e.id);
