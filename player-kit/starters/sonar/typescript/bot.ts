// A starter bot for Sonar. Put your strategy in choose. Use console.error to debug.
// Periscope provides readline().
declare function readline(): string;

const STEPS: Record<string, Cell> = {
  E: { row: 0, column: 1 },
  NE: { row: 1, column: 0 },
  NW: { row: 1, column: -1 },
  W: { row: 0, column: -1 },
  SW: { row: -1, column: 0 },
  SE: { row: -1, column: 1 },
};
// With fewer cells to aim at, the bot fires at random. `referee tune` can set it.
const MIN_TARGETS = Number((globalThis as any).process?.env.MIN_TARGETS ?? 1);
const ROW_LETTERS = "abcdefghijklmnopqrstuvwxyz";

interface Cell {
  /** From 0 for "a". */
  row: number;
  column: number;
}

interface Sub {
  heading: string;
  /** The bow first. */
  cells: Cell[];
  damaged: boolean[];
}

interface Shot {
  at: Cell;
  /** HIT, SUNK, or the distance to the nearest submarine. */
  result: string;
}

/** What everyone saw of one turn. */
interface TurnReport {
  turn: number;
  seat: number;
  shots: Shot[];
  /** The enemies' damaged segments after that turn. */
  damaged: Cell[];
}

/** One turn's input. */
interface Turn {
  number: number;
  /** The most that you may fire. */
  shots: number;
  /** Your own, before this turn's step. */
  subs: Sub[];
  /** One for each turn from your last on. */
  reports: TurnReport[];
}

class Bot {
  constructor(
    /** The number of rows. Each has twice as many cells. */
    readonly size: number,
    readonly players: number,
    readonly seat: number,
    readonly hideHits: boolean,
  ) {}

  /**
   * YOUR STRATEGY: return the cells to fire at, or none to fire at random.
   * Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
   */
  choose(turn: Turn): Cell[] {
    const candidates: Cell[] = [];
    for (const damaged of turn.reports.at(-1)?.damaged ?? []) {
      // The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
      candidates.push(damaged);
      for (const heading of Object.keys(STEPS)) {
        candidates.push(this.step(this.step(damaged, heading), heading));
      }
    }
    const own = turn.subs.flatMap((sub) => sub.cells.map((cell) => formatCell(this.step(cell, sub.heading))));
    const safe = candidates.filter((cell) => !own.includes(formatCell(cell)));
    if (safe.length < MIN_TARGETS) {
      return [];
    }
    // There may be more cells than shots, so each turn starts at another one.
    return safe.slice(0, turn.shots).map((_, i) => safe[(turn.number + i) % safe.length]);
  }

  /** Go one step, across the edges too. */
  step(cell: Cell, heading: string): Cell {
    let row = cell.row + STEPS[heading].row;
    let column = cell.column + STEPS[heading].column;
    // The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
    const crossings = Math.floor(row / this.size);
    row -= crossings * this.size;
    column += (crossings * this.size) / 2;
    const firstColumn = 1 + Math.floor((this.size - 1 - row) / 2);
    const width = 2 * this.size;
    return { row, column: firstColumn + ((column - firstColumn + width) % width) };
  }
}

/** Read a name such as "f15", with or without the "*" that marks damage. */
function parseCell(name: string): Cell {
  return { row: ROW_LETTERS.indexOf(name[0]), column: parseInt(name.slice(1), 10) };
}

function formatCell(cell: Cell): string {
  return `${ROW_LETTERS[cell.row]}${cell.column}`;
}

function parseShot(text: string): Shot {
  const [name, result] = text.split("=");
  return { at: parseCell(name), result };
}

function readNumbers(): number[] {
  return readline().split(" ").map(Number);
}

function readSub(): Sub {
  const [heading, cells] = readline().split(" ");
  const names = cells.split(",");
  return { heading, cells: names.map(parseCell), damaged: names.map((name) => name.endsWith("*")) };
}

function readReport(): TurnReport {
  const [turn, seat, shots, damaged] = readline().split(" "); // then comes AIMED or RANDOM
  return {
    turn: Number(turn),
    seat: Number(seat),
    shots: shots === "OUT" ? [] : shots.split(",").map(parseShot),
    damaged: damaged === "NA" ? [] : damaged.split(",").map(parseCell),
  };
}

function readTurn(): Turn {
  const [number, shots, subCount, reportCount] = readNumbers();
  const subs = Array.from({ length: subCount }, readSub);
  const reports = Array.from({ length: reportCount }, readReport);
  return { number, shots, subs, reports };
}

function main(): void {
  const [size, players, seat, hideHits] = readNumbers();
  const bot = new Bot(size, players, seat, hideHits === 1);
  for (;;) {
    const targets = bot.choose(readTurn());
    console.log(targets.map(formatCell).join(",") || "random");
  }
}

main();
