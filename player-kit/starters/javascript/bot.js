// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in observe and attack. Use console.error to debug.
// CodinGame and Periscope both provide readline().

const SIZE = 15;
const OFF_MAP = -1;
/** @type {Record<string, {dx: number, dy: number}>} */
const STEPS = { N: { dx: 0, dy: -1 }, E: { dx: 1, dy: 0 }, S: { dx: 0, dy: 1 }, W: { dx: -1, dy: 0 } };
const DIRECTIONS = Object.keys(STEPS);
const DEVICES = ["TORPEDO", "SONAR", "SILENCE", "MINE"];
// One cell of room counts for more than all of a cell's free neighbours.
const ROOM_WEIGHT = 10;
// How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
const WALL_WEIGHT = Number(globalThis.process?.env.WALL_WEIGHT ?? 1);

/** @typedef {number} Cell y * SIZE + x */

/**
 * @typedef {object} Turn One turn's input.
 * @property {Cell} at
 * @property {number} life
 * @property {number} enemyLife
 * @property {Record<string, number>} missing The charges that each device lacks: 0 is ready, -1 is not in this league.
 * @property {string} sonar Y or N after a sonar, else NA.
 * @property {string[][]} enemyOrders The words of each order, such as [["MOVE", "N"], ["TORPEDO", "3", "5"]].
 */

/** @type {(cell: Cell, direction: string) => Cell} */
function step(cell, direction) {
  const { dx, dy } = STEPS[direction];
  const x = (cell % SIZE) + dx;
  const y = Math.floor(cell / SIZE) + dy;
  const onMap = x >= 0 && x < SIZE && y >= 0 && y < SIZE;
  return onMap ? y * SIZE + x : OFF_MAP;
}

/**
 * The cells within the given number of steps from start, over free cells.
 * @type {(start: Cell, free: Set<Cell>, steps?: number) => Set<Cell>}
 */
function reach(start, free, steps = SIZE * SIZE) {
  const reached = new Set([start]);
  let frontier = [start];
  for (let taken = 0; taken < steps && frontier.length > 0; taken++) {
    const further = [];
    for (const cell of frontier) {
      for (const direction of DIRECTIONS) {
        const next = step(cell, direction);
        if (free.has(next) && !reached.has(next)) {
          reached.add(next);
          further.push(next);
        }
      }
    }
    frontier = further;
  }
  return reached;
}

/**
 * The first of the items with the highest score.
 * @type {<T>(items: T[], score: (item: T) => number) => T}
 */
function bestBy(items, score) {
  const scores = items.map(score);
  const highest = Math.max(...scores);
  return items[scores.indexOf(highest)];
}

class Bot {
  /**
   * @param {Set<Cell>} water
   * @param {number} seat
   */
  constructor(water, seat) {
    this.water = water;
    this.seat = seat;
    /** @type {Set<Cell>} The cells visited since the last surfacing. */
    this.trail = new Set();
  }

  /**
   * Start in the largest body of water: some maps have lakes.
   * @returns {Cell}
   */
  place() {
    return bestBy([...this.water], (cell) => reach(cell, this.water).size);
  }

  /** @type {(turn: Turn) => string[]} */
  play(turn) {
    this.trail.add(turn.at);
    this.observe(turn);
    return [...this.attack(turn), this.sail(turn)];
  }

  /**
   * YOUR STRATEGY: work out from the turn's enemyOrders where the enemy can be.
   * @param {Turn} _turn
   */
  observe(_turn) {}

  /**
   * YOUR STRATEGY: when the turn's missing.TORPEDO is 0, you can return ["TORPEDO x y"].
   * @type {(turn: Turn) => string[]}
   */
  attack(_turn) {
    return [];
  }

  /**
   * Move where there is most room, along walls, and charge the first device that needs it.
   * @type {(turn: Turn) => string}
   */
  sail(turn) {
    const free = new Set([...this.water].filter((cell) => !this.trail.has(cell)));
    const directions = DIRECTIONS.filter((direction) => free.has(step(turn.at, direction)));
    if (directions.length === 0) {
      this.trail.clear();
      return "SURFACE";
    }
    const best = bestBy(directions, (direction) => {
      const cell = step(turn.at, direction);
      const room = reach(cell, free).size;
      const freeNearby = reach(cell, free, 1).size;
      return ROOM_WEIGHT * room - WALL_WEIGHT * freeNearby;
    });
    const device = DEVICES.find((name) => turn.missing[name] > 0) ?? "TORPEDO";
    return `MOVE ${best} ${device}`;
  }
}

/** @returns {number[]} */
function readNumbers() {
  return readline().split(" ").map(Number);
}

/**
 * Read the seat and the map.
 * @returns {Bot}
 */
function readBot() {
  const [width, height, seat] = readNumbers();
  /** @type {Set<Cell>} */
  const water = new Set();
  for (let y = 0; y < height; y++) {
    const row = readline();
    for (let x = 0; x < width; x++) {
      if (row[x] === ".") {
        water.add(y * SIZE + x);
      }
    }
  }
  return new Bot(water, seat);
}

/** @returns {Turn} */
function readTurn() {
  const [x, y, life, enemyLife, ...charges] = readNumbers();
  const sonar = readline();
  const enemyLine = readline();
  const missing = Object.fromEntries(DEVICES.map((name, i) => [name, charges[i]]));
  const enemyOrders = enemyLine === "NA" ? [] : enemyLine.split("|").map((order) => order.split(" "));
  return { at: y * SIZE + x, life, enemyLife, missing, sonar, enemyOrders };
}

function main() {
  const bot = readBot();
  const start = bot.place();
  console.log(`${start % SIZE} ${Math.floor(start / SIZE)}`);
  for (;;) {
    const orders = bot.play(readTurn());
    console.log(orders.join("|"));
  }
}

main();
