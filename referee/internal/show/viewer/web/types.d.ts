// The data that Go writes into the page (see match.go and package scene), and what a game's painter must provide.

export interface Match {
  game: string;
  /** The players' names, by seat. */
  names: string[];
  answers: Answer[];
  faults: Fault[];
  scene: Scene;
  /** What each seat said of its own thinking. */
  minds: Mind[];
}

export interface Mind {
  /** The names of the seat's drawings. */
  layers?: string[];
  /** One for each turn in which the seat answered. */
  thoughts?: Thought[];
  /** The first turn on which it ruled out the cell that the enemy was on. */
  first_mistake?: number;
}

export interface Thought {
  turn: number;
  drawings?: Drawing[];
  belief?: Belief;
  numbers?: Record<string, number>;
  /** Why lines were passed over. */
  notes?: string[];
}

export interface Drawing {
  shape: "heat" | "mark" | "path" | "label";
  layer: string;
  cells: number[];
  /** A heat map's number for each of the cells. */
  values?: number[];
  text?: string;
}

/** Where a seat thinks that its enemy may be, beside where the tracker does. */
export interface Belief {
  cells: number[];
  tracker: number[];
  /** Set if the enemy was on none of the cells. */
  wrong?: boolean;
}

/** One line that a bot gave, or failed to give. */
export interface Answer {
  turn: number;
  seat: number;
  input: string;
  line: string;
  /** Why the bot gave no line that could be played, if it did not. */
  forfeit?: string;
  ms: number;
  /** The time that the bot had, or 0 if there was no clock. */
  limit_ms: number;
  stderr?: string;
  message?: string;
  warnings?: { code: string; text: string }[];
}

export interface Fault {
  seat: number;
  turn: number;
  kind: string;
  text: string;
  stderr?: string;
}

export interface Scene {
  /** What the painter needs only once, such as the map. */
  setting: unknown;
  /** One frame for each turn, from turn 0. */
  frames: Frame[];
  charts: Chart[];
}

export interface Frame {
  /** The truth first, and then what each seat knows. */
  views: View[];
}

export interface View {
  /** What the painter draws. */
  picture: unknown;
  /** The values on the charts, indexed by chart and then by seat. A negative one is unknown. */
  readings: number[][];
  /** What happened in the turn, one line for each event. */
  story?: string[];
  /** The seats that are known to have taken damage in the turn. */
  hurt?: number[];
}

export interface Chart {
  title: string;
  logarithmic?: boolean;
}

/** A point of view: a seat, or null for the truth. */
export type Viewpoint = number | null;

/** The elements that a game draws in. */
export interface Canvas {
  /** An empty svg element. */
  board: Element;
  legend: HTMLElement;
  /** One panel for each seat. */
  panels: HTMLElement[];
  /** Returns the group for the bots' own drawings, which the painter puts on the board. */
  overlay: (centreOf: CentreOf) => SVGElement;
}

/** Gives a cell's place on the board, where neighbours are 1 apart. */
export type CentreOf = (cell: number) => [x: number, y: number];

/**
 * The type of the function paint, which each game's painter exports.
 * It draws what never changes, and returns the function that draws one picture.
 */
export type Painter = (canvas: Canvas, setting: any) => (picture: any) => void;
