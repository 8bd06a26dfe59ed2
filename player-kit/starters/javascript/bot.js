// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in observe and attack. Use console.error to debug.
// CodinGame and Periscope both provide readline().

const SIZE = 15;
const OFF_MAP = -1;
const DIRECTIONS = ["N", "E", "S", "W"];
const DEVICES = ["TORPEDO", "SONAR", "SILENCE", "MINE"];

/** @typedef {number} Cell y * SIZE + x */

/**
 * @typedef {object} Turn
 * @property {Cell} at
 * @property {number} life
 * @property {number} enemyLife
 * @property {Record<string, number>} missing The charges that each device lacks: 0 is ready, -1 is not in this league.
 * @property {string} sonar Y or N after a sonar, else NA.
 * @property {string[][]} enemyOrders Such as [["MOVE", "N"], ["TORPEDO", "3", "5"]].
 */

/** @type {(cell: Cell, direction: string) => Cell} */
function step(cell, direction) {
  const x = (cell % SIZE) + Number(direction === "E") - Number(direction === "W");
  const y = Math.floor(cell / SIZE) + Number(direction === "S") - Number(direction === "N");
  return x < 0 || x >= SIZE || y < 0 || y >= SIZE ? OFF_MAP : y * SIZE + x;
}

/**
 * The cells at most so many steps from start, over free cells.
 * @type {(start: Cell, free: Set<Cell>, steps?: number) => Set<Cell>}
 */
function reach(start, free, steps = SIZE * SIZE) {
  const reached = new Set([start]);
  for (let edge = [start]; edge.length > 0 && steps > 0; steps--) {
    const further = [];
    for (const cell of edge) {
      for (const direction of DIRECTIONS) {
        const next = step(cell, direction);
        if (free.has(next) && !reached.has(next)) {
          reached.add(next);
          further.push(next);
        }
      }
    }
    edge = further;
  }
  return reached;
}

class Bot {
  /**
   * @param {Set<Cell>} water
   * @param {number} seat
   */
  constructor(water, seat) {
    this.water = water;
    this.seat = seat;
    /** @type {Set<Cell>} */
    this.trail = new Set();
  }

  /**
   * Start in the largest body of water: some maps have lakes.
   * @returns {Cell}
   */
  place() {
    const cells = [...this.water];
    const rooms = cells.map((cell) => reach(cell, this.water).size);
    return cells[rooms.indexOf(Math.max(...rooms))];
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
    const ways = DIRECTIONS.filter((direction) => free.has(step(turn.at, direction)));
    if (ways.length === 0) {
      this.trail.clear();
      return "SURFACE";
    }
    const comforts = ways.map((direction) => {
      const cell = step(turn.at, direction);
      return 10 * reach(cell, free).size - reach(cell, free, 1).size;
    });
    const device = DEVICES.find((name) => turn.missing[name] > 0) ?? "TORPEDO";
    return `MOVE ${ways[comforts.indexOf(Math.max(...comforts))]} ${device}`;
  }
}

/** @returns {Turn} */
function readTurn() {
  const [x, y, life, enemyLife, ...charges] = readline().split(" ").map(Number);
  const sonar = readline();
  const revealed = readline();
  const missing = Object.fromEntries(DEVICES.map((name, i) => [name, charges[i]]));
  const enemyOrders = revealed === "NA" ? [] : revealed.split("|").map((order) => order.split(" "));
  return { at: y * SIZE + x, life, enemyLife, missing, sonar, enemyOrders };
}

function main() {
  const [, height, seat] = readline().split(" ").map(Number);
  const sea = Array.from({ length: height }, () => readline()).join("");
  const bot = new Bot(new Set([...sea].flatMap((char, cell) => (char === "." ? [cell] : []))), seat);
  const start = bot.place();
  console.log(`${start % SIZE} ${Math.floor(start / SIZE)}`);
  for (;;) {
    console.log(bot.play(readTurn()).join("|"));
  }
}

main();
