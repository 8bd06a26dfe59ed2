// What stage.go gives the painter. A cell is a number, counted along the rows from the bottom.

export interface SonarSetting {
  /** The number of rows. Each has twice as many cells. */
  size: number;
  /** The name of each cell. */
  names: string[];
}

/** One turn, from one point of view. */
export interface SonarPicture {
  subs: SonarSub[];
  /** The cells of the damaged segments of submarines that are not seen. */
  wounds?: number[];
  /** The seat that fired the shots. */
  shooter: number;
  shots?: SonarShot[];
  /** The seats that are known to have no fleet left. */
  out?: number[];
}

export interface SonarSub {
  seat: number;
  /** In sixths of a turn, anticlockwise from east. */
  heading: number;
  /** The bow comes first. */
  cells: number[];
  /** Whether each of those cells has been hit. */
  damaged: boolean[];
}

export interface SonarShot {
  /** The cell that it fell on. */
  at: number;
  /** HIT, SUNK, or the distance of a miss. */
  result: string;
  /** The cells at that distance. */
  ring?: number[];
}
