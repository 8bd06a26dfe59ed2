// A starter bot for SubSim. Put your strategy in choose. Use console.error to debug.
// Periscope provides readline().
declare function readline(): string;

const STEPS: Record<string, Square> = { N: { x: 0, y: -1 }, E: { x: 1, y: 0 }, S: { x: 0, y: 1 }, W: { x: -1, y: 0 } };
// The least that sonar reports for a submarine. A mine has size 10.
const MIN_SUB_SIZE = 50;
// How far the bot charges its torpedo and its sonar. `referee tune` can set it.
const WANTED_RANGE = Number((globalThis as any).process?.env.WANTED_RANGE ?? 5);

/** A square counts from 1 in the north-west corner. */
interface Square {
  x: number;
  y: number;
}

interface Sub {
  at: Square;
  active: boolean;
  /** shields, sonar_range, torpedo_range, max_sonar, ...; a 0 is mostly left out. */
  info: Map<string, number>;
}

type Command = [letter: string, ...values: (string | number)[]];

function step(from: Square, direction: string): Square {
  return { x: from.x + STEPS[direction].x, y: from.y + STEPS[direction].y };
}

function stepsBetween(a: Square, b: Square): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

function inBlast(at: Square, explosion: Square): boolean {
  return Math.abs(at.x - explosion.x) <= 1 && Math.abs(at.y - explosion.y) <= 1;
}

/** A linear congruential generator, because Math.random takes no seed. */
class Random {
  private state = 0;

  seed(text: string): void {
    for (const char of text) {
      this.state += char.charCodeAt(0);
      this.below(1);
    }
  }

  below(limit: number): number {
    this.state = (this.state * 1664525 + 1013904223) % 2 ** 32;
    return Math.floor((this.state / 2 ** 32) * limit);
  }
}

class Bot {
  width = 0;
  height = 0;
  fleetSize = 1;
  /** Each as "x|y". */
  readonly obstacles = new Set<string>();
  /** By id. */
  readonly subs: Sub[] = [];
  /** What the last turn's pings found. */
  contacts: Square[] = [];
  readonly random = new Random();

  /**
   * YOUR STRATEGY: return the letter and the values of one submarine's command.
   * This one wanders, pings, and fires at what it hears.
   */
  choose(sub: Sub): Command {
    const torpedoRange = sub.info.get("torpedo_range") ?? 0;
    for (const contact of this.contacts) {
      const wouldHitOwn = this.subs.some((own) => inBlast(own.at, contact));
      if (stepsBetween(sub.at, contact) <= torpedoRange && !wouldHitOwn) {
        return ["F", contact.x, contact.y];
      }
    }

    const directions = Object.keys(STEPS).filter((direction) => this.isOpen(step(sub.at, direction)));
    const sonarReady = (sub.info.get("sonar_range") ?? 0) >= WANTED_RANGE || sub.info.has("max_sonar");
    if (sonarReady || directions.length === 0) {
      return ["P"];
    }
    // Charging what is full damages the reactor.
    const torpedoReady = torpedoRange >= WANTED_RANGE || sub.info.has("max_torpedo");
    return ["M", directions[this.random.below(directions.length)], torpedoReady ? "Sonar" : "Torpedo"];
  }

  isOpen({ x, y }: Square): boolean {
    const onMap = x >= 1 && x <= this.width && y >= 1 && y <= this.height;
    return onMap && !this.obstacles.has(`${x}|${y}`);
  }

  /** Read the greeting and the settings. */
  readGreeting(): void {
    const [, , title, width, height, settingCount] = readline().split("|");
    this.width = Number(width);
    this.height = Number(height);
    // The title varies with the game's seed, so seeding with it lets a game be played again.
    this.random.seed(title);
    for (let i = 0; i < Number(settingCount); i++) {
      const [, name, ...values] = readline().split("|");
      if (name === "Obstacle") {
        this.obstacles.add(values.join("|"));
      } else if (name === "SubsPerPlayer") {
        this.fleetSize = Number(values[0]);
      }
    }
  }

  /** Send a name, and a starting square for each submarine. */
  join(): void {
    const starts: string[] = [];
    while (starts.length < this.fleetSize) {
      const start = { x: 1 + this.random.below(this.width), y: 1 + this.random.below(this.height) };
      if (this.isOpen(start)) {
        starts.push(`${start.x}|${start.y}`);
      }
    }
    console.log(["J", "Starter", ...starts].join("|"));
  }

  readSubInfo([, id, x, y, active, ...pairs]: string[]): void {
    const info = new Map<string, number>();
    for (const pair of pairs) {
      const [key, value] = pair.split("=");
      info.set(key, Number(value));
    }
    this.subs[Number(id)] = { at: { x: Number(x), y: Number(y) }, active: active === "1", info };
  }

  /** Take in something that a ping found. */
  readObject(values: string[]): void {
    const [, x, y, size] = values.map(Number);
    if (size >= MIN_SUB_SIZE && this.isOpen({ x, y })) {
      this.contacts.push({ x, y });
    }
  }

  playTurn(turn: string): void {
    for (const [id, sub] of this.subs.entries()) {
      if (sub.active) {
        const [letter, ...values] = this.choose(sub);
        console.log([letter, turn, id, ...values].join("|"));
      }
    }
    this.contacts = [];
  }

  play(): void {
    this.readGreeting();
    this.join();
    for (;;) {
      const line = readline();
      const [kind, ...values] = line.split("|");
      if (kind === "I") {
        this.readSubInfo(values);
      } else if (kind === "O") {
        this.readObject(values);
      } else if (kind === "B") {
        this.playTurn(values[0]); // a turn begins
      } else if (kind === "F") {
        return; // the game is finished
      } else if (kind.length > 1) {
        console.error("error:", line); // an error is plain text
      }
      // D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
    }
  }
}

new Bot().play();
