// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in observe and attack. Use console.error to debug.
// CodinGame and Periscope both provide readline().
declare function readline(): string;

const SIZE = 15;
const OFF_MAP = -1;
const STEPS: Record<string, { dx: number; dy: number }> = {
  N: { dx: 0, dy: -1 },
  E: { dx: 1, dy: 0 },
  S: { dx: 0, dy: 1 },
  W: { dx: -1, dy: 0 },
};
const DIRECTIONS = Object.keys(STEPS);
const DEVICES = ["TORPEDO", "SONAR", "SILENCE", "MINE"];
// One cell of room counts for more than all of a cell's free neighbours.
const ROOM_WEIGHT = 10;
// How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
const WALL_WEIGHT = Number((globalThis as any).process?.env.WALL_WEIGHT ?? 1);

/** y * SIZE + x */
type Cell = number;

/** One turn's input. */
interface Turn {
  at: Cell;
  life: number;
  enemyLife: number;
  /** The charges that each device lacks: 0 is ready, -1 is not in this league. */
  missing: Record<string, number>;
  /** Y or N after a sonar, else NA. */
  sonar: string;
  /** The words of each order, such as [["MOVE", "N"], ["TORPEDO", "3", "5"]]. */
  enemyOrders: string[][];
}

function step(cell: Cell, direction: string): Cell {
  const { dx, dy } = STEPS[direction];
  const x = (cell % SIZE) + dx;
  const y = Math.floor(cell / SIZE) + dy;
  const onMap = x >= 0 && x < SIZE && y >= 0 && y < SIZE;
  return onMap ? y * SIZE + x : OFF_MAP;
}

/** The cells at most so many steps from start, over free cells. */
function reach(start: Cell, free: Set<Cell>, steps = SIZE * SIZE): Set<Cell> {
  const reached = new Set([start]);
  let frontier = [start];
  for (let taken = 0; taken < steps && frontier.length > 0; taken++) {
    const further: Cell[] = [];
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

/** The first of the items with the highest score. */
function bestBy<T>(items: T[], score: (item: T) => number): T {
  const scores = items.map(score);
  const highest = Math.max(...scores);
  return items[scores.indexOf(highest)];
}

class Bot {
  readonly water: Set<Cell>;
  readonly seat: number;
  /** The cells visited since the last surfacing. */
  readonly trail = new Set<Cell>();

  constructor(water: Set<Cell>, seat: number) {
    this.water = water;
    this.seat = seat;
  }

  /** Start in the largest body of water: some maps have lakes. */
  place(): Cell {
    return bestBy([...this.water], (cell) => reach(cell, this.water).size);
  }

  play(turn: Turn): string[] {
    this.trail.add(turn.at);
    this.observe(turn);
    return [...this.attack(turn), this.sail(turn)];
  }

  /** YOUR STRATEGY: work out from the turn's enemyOrders where the enemy can be. */
  observe(_turn: Turn): void {}

  /** YOUR STRATEGY: when the turn's missing.TORPEDO is 0, you can return ["TORPEDO x y"]. */
  attack(_turn: Turn): string[] {
    return [];
  }

  /** Move where there is most room, along walls, and charge the first device that needs it. */
  sail(turn: Turn): string {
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

function readNumbers(): number[] {
  return readline().split(" ").map(Number);
}

/** Read the seat and the map. */
function readBot(): Bot {
  const [width, height, seat] = readNumbers();
  const water = new Set<Cell>();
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

function readTurn(): Turn {
  const [x, y, life, enemyLife, ...charges] = readNumbers();
  const sonar = readline();
  const enemyLine = readline();
  const missing = Object.fromEntries(DEVICES.map((name, i) => [name, charges[i]]));
  const enemyOrders = enemyLine === "NA" ? [] : enemyLine.split("|").map((order) => order.split(" "));
  return { at: y * SIZE + x, life, enemyLife, missing, sonar, enemyOrders };
}

function main(): void {
  const bot = readBot();
  const start = bot.place();
  console.log(`${start % SIZE} ${Math.floor(start / SIZE)}`);
  for (;;) {
    const orders = bot.play(readTurn());
    console.log(orders.join("|"));
  }
}

main();
