// The types of Periscope's replays, and of what "referee replay expand" prints.
// Generated from the Go types by "go generate ./schemas". Do not edit.

/** One whole match. Its game narrows it. */
export type Replay = OceanReplay | SubsimReplay | SonarReplay;

/** A match with each turn worked out. */
export type ExpandedMatch = OceanExpandedMatch | SubsimExpandedMatch | SonarExpandedMatch;

/** An Agent is a player, as the CodinGame SDK lists one. */
export interface Agent {
  /** The seat. */
  index: number;
  /** The player's name. */
  name: string;
  /** The seat again. */
  agentId: number;
}

/** A Fault is a bot's failure, which puts it out of the game. */
export interface Fault {
  /** The seat that failed. */
  seat: number;
  /** The turn on which it failed. */
  turn: number;
  /** The kind of failure. */
  kind: "timeout" | "crash" | "bad-order";
  /** What happened, for people. The wording may change between releases. */
  text: string;
  /** For a bad order: the order, or the start of a long one. */
  order?: string;
  /** For a time-out: the milliseconds charged until the answer came or the referee gave up. */
  took_ms?: number;
  /** For a time-out: the milliseconds allowed. */
  limit_ms?: number;
  /** For a crash: the exit status, if the bot exited. */
  exit_status?: number;
  /** For a crash: the signal that ended the bot, such as SIGSEGV. */
  signal?: string;
  /** For a crash, or a time-out that follows an error: the end of what the bot wrote to stderr. */
  stderr?: string;
}

/** An Answer is an entry of a replay's turns, with the input that led to it. */
export interface OceanAnswer {
  /** The game's turn. Placing and joining are turn 0. */
  turn: number;
  /** The seat that answered, from 0. */
  seat: number;
  /** The bot's line, without its ending. It is empty for a forfeit. */
  line: string;
  /** Present if the referee had no line to give to the game. The result's faults say more. If an operator aborted the game, the seat is any that was playing. */
  forfeit?: "timeout" | "crash" | "bad-order" | "aborted";
  /** The milliseconds that the bot was charged. */
  ms: number;
  /** What the bot wrote to stderr since its last turn. A line that starts with "[periscope:" marks a cut. */
  stderr?: string;
  /** What the bot asked to show to spectators. */
  message?: string;
  /** Mistakes that did not cost the game. */
  warnings?: Warning[];
  /** What happened, in order. */
  events?: OceanEvent[];
  /** Exactly what the seat was sent since its previous answer, with its line endings. */
  input: string;
}

export interface OceanDamageEvent {
  /** A seat loses life. */
  type: "damage";
  /** For damage: the seat that lost life, to the nearest surface, torpedo or trigger event before. */
  seat: number;
  /** For damage: the life lost. */
  lost: number;
  /** For place and damage: the life that the submarine has now. */
  life: number;
}

/** An Echo is the answer to a sonar. */
export interface OceanEcho {
  /** Sector is the one that was swept. */
  sector: number;
  /** Found says whether the enemy was in it then. */
  found: boolean;
}

/** One thing that happened. Its type decides which other fields it has. */
export type OceanEvent = OceanPlaceEvent | OceanMoveEvent | OceanSilenceEvent | OceanSurfaceEvent | OceanTorpedoEvent | OceanSonarEvent | OceanMineEvent | OceanTriggerEvent | OceanDamageEvent;

/** A Match is a replay with each turn worked out in full. */
export interface OceanExpandedMatch {
  /** Tells an expanded match from other JSON. */
  format: "periscope-expanded";
  /** The format's version. New fields may appear without a new version. */
  version: 1;
  /** The game that was played. It decides the shape of the rules, the events, the state and the knowledge. */
  game: "ocean";
  /** The file, or the game of a series, that the match came from. */
  source: string;
  /** When the match began. */
  played_at: string;
  /** The league's full rules, with every override applied. */
  league: OceanLeague;
  /** A signed 64-bit number, written as a string because JavaScript would round it. */
  seed: string;
  /** The sea, one string a row, from the north. A dot is water and an x is land. */
  map: string[];
  /** The players, in seat order. */
  players: Player[];
  /** How the match ended. */
  result: OceanResult;
  /** Every turn from turn 0, so a turn's number is its index. */
  frames: OceanFrame[];
}

/** A Frame is one turn, and the position at its end. */
export interface OceanFrame {
  /** The turn's number. */
  turn: number;
  /** The lines that were played in this turn, in order. */
  answers: OceanAnswer[];
  /** The truth at the end of the turn. */
  state: OceanState;
  /** What each seat could know at the end of the turn. */
  knowledge: OceanKnowledge[];
}

/** Knowledge is what the protocol had told a seat by the end of a turn, and what follows from that. */
export interface OceanKnowledge {
  /** Own is the seat's submarine. */
  own: OceanSubmarine;
  /** EnemyLife is what the seat was last told. It learns what its own torpedo did from its next input. */
  enemy_life: number;
  /** EnemyCells has rows like the map's, with a digit for each cell. The enemy cannot be on a 0. From 1 to 9, it is ever more likely to be there. */
  enemy_cells: string[];
  /** EnemyMines says the same of the enemy's mines. */
  enemy_mines: string[];
  /** Sonar is the latest answer to a sonar. It is absent before the first. */
  sonar?: OceanEcho;
}

/** A League is a game with all its numbers and time limits. */
export interface OceanLeague {
  /** What the league is called. For a file, the default is the file's name. */
  name: string;
  /** One line about the league. */
  description?: string;
  /** The game that is played. */
  game: "ocean";
  /** The game's own settings. */
  rules: OceanRules;
  /** How long a bot may think. */
  time: TimeLimits;
}

export interface OceanMineEvent {
  /** It lays a mine. */
  type: "mine";
  /** The column, from the west. For place, move and silence: the submarine's new cell. For torpedo and trigger: the explosion. For mine: the new mine. */
  x: number;
  /** The row, from the north, wherever there is an x. */
  y: number;
  /** The device that the event charged or emptied, if any. */
  device: "torpedo" | "sonar" | "silence" | "mine";
  /** What that device holds now. */
  charge: number;
}

/** MineRules describe the device behind MINE and TRIGGER. */
export interface OceanMineRules {
  /** The charges that laying a mine needs. */
  charges: number;
  /** The life taken on the cell of the explosion. */
  direct_damage: number;
  /** The life taken on the eight cells around it. */
  splash_damage: number;
}

export interface OceanMoveEvent {
  /** It moves one cell. */
  type: "move";
  /** The column, from the west. For place, move and silence: the submarine's new cell. For torpedo and trigger: the explosion. For mine: the new mine. */
  x: number;
  /** The row, from the north, wherever there is an x. */
  y: number;
  /** For move and silence: the way that the submarine went. */
  direction: "N" | "E" | "S" | "W";
  /** The device that the event charged or emptied, if any. */
  device?: "torpedo" | "sonar" | "silence" | "mine";
  /** What that device holds now. */
  charge?: number;
}

export interface OceanPlaceEvent {
  /** The submarine starts on a cell. */
  type: "place";
  /** The column, from the west. For place, move and silence: the submarine's new cell. For torpedo and trigger: the explosion. For mine: the new mine. */
  x: number;
  /** The row, from the north, wherever there is an x. */
  y: number;
  /** For place and damage: the life that the submarine has now. */
  life: number;
}

/** A Point is the position of a cell. */
export interface OceanPoint {
  /** X is the column, from 0 in the west. */
  x: number;
  /** Y is the row, from 0 in the north. */
  y: number;
}

/** A Replay is one whole match. */
export interface OceanReplay {
  /** Tells a replay from other JSON. */
  format: "periscope-replay";
  /** The format's version. New fields may appear without a new version. */
  version: 1;
  /** The game that was played. It decides the shape of the league's rules, the map and the events. */
  game: "ocean";
  /** When the match began. */
  played_at: string;
  /** The league's full rules, with every override applied. */
  league: OceanLeague;
  /** A signed 64-bit number, written as a string because JavaScript would round it. */
  seed: string;
  /** The sea, one string a row, from the north. A dot is water and an x is land. */
  map: string[];
  /** True if the map was hand-made, and so is not the seed's. */
  custom_map?: boolean;
  /** The players, in seat order. */
  players: Player[];
  /** How the match ended. */
  result: OceanResult;
  /** Every answer or failure of a bot, in the order that the game took them. */
  turns: OceanTurn[];
  /** Only in a log for other runners: each seat's score, keyed by seat. */
  scores?: Record<string, number>;
  /** Only in a log for other runners: each seat's stderr in whole lines, keyed by seat. */
  errors?: Record<string, string[]>;
  /** Only in a log for other runners: the players, as the CodinGame SDK lists them. */
  agents?: Agent[];
}

/** A Result is how a match ended. */
export interface OceanResult {
  /** Why the game ended. If several bots failed, it is the kind of the first fault. */
  cause: "order-limit" | "sunk" | "turn-limit" | "timeout" | "crash" | "bad-order";
  /** The turn on which the game ended. */
  turn: number;
  /** One score a seat. The highest wins, and a negative one marks a bot that failed. */
  scores: number[];
  /** The seat with the highest score. It is absent in a draw. */
  winner?: number;
  /** Every bot that failed, and why. */
  faults?: Fault[];
  /** The game's named counts, one object a seat. Later releases may add names. */
  counters: Record<string, number>[];
}

/** Rules are the orders and numbers of an Ocean of Code league. */
export interface OceanRules {
  /** The orders that bots may give. A device exists only if its order is listed. */
  orders: ("MOVE" | "SURFACE" | "TORPEDO" | "SONAR" | "SILENCE" | "MINE" | "TRIGGER" | "MSG")[];
  /** The life that each submarine starts with. */
  life: number;
  /** The life that surfacing costs. */
  surface_damage: number;
  /** The game ends after this many turns of both seats together. Placements do not count. */
  max_turns: number;
  /** The game ends once this many orders have run, even in the middle of a line. */
  max_orders: number;
  /** The torpedo, which TORPEDO needs. */
  torpedo?: OceanTorpedoRules;
  /** The sonar, which SONAR needs. */
  sonar?: OceanSonarRules;
  /** The silent drive, which SILENCE needs. */
  silence?: OceanSilenceRules;
  /** The mines, which MINE and TRIGGER need. */
  mine?: OceanMineRules;
}

export interface OceanSilenceEvent {
  /** It runs silent, or stays put. */
  type: "silence";
  /** The column, from the west. For place, move and silence: the submarine's new cell. For torpedo and trigger: the explosion. For mine: the new mine. */
  x: number;
  /** The row, from the north, wherever there is an x. */
  y: number;
  /** For move and silence: the way that the submarine went. */
  direction: "N" | "E" | "S" | "W";
  /** The device that the event charged or emptied, if any. */
  device: "torpedo" | "sonar" | "silence" | "mine";
  /** What that device holds now. */
  charge: number;
}

/** SilenceRules describe the device behind SILENCE. */
export interface OceanSilenceRules {
  /** The charges that a silent run needs. */
  charges: number;
  /** The most steps of a silent run. */
  range: number;
}

export interface OceanSonarEvent {
  /** It sweeps a sector. */
  type: "sonar";
  /** For sonar: the sector swept. For surface: the sector revealed. */
  sector: number;
  /** For sonar: whether the opponent was in the sector. */
  found: boolean;
  /** The device that the event charged or emptied, if any. */
  device: "torpedo" | "sonar" | "silence" | "mine";
  /** What that device holds now. */
  charge: number;
}

/** SonarRules describe the device behind SONAR. */
export interface OceanSonarRules {
  /** The charges that a sweep needs. */
  charges: number;
}

/** A State is the truth at the end of a turn. */
export interface OceanState {
  /** Submarines has one for each seat. */
  submarines: OceanSubmarine[];
  /** Explosions are those of this turn. */
  explosions: OceanPoint[];
}

/** A Submarine is one seat's part of a board. */
export interface OceanSubmarine {
  /** Trail is the cells visited since surfacing. The last is where the submarine is; a failed placement leaves none. */
  trail: OceanPoint[];
  /** Life is what it has left. */
  life: number;
  /** Charges has an entry for each of the league's devices. */
  charges: Record<string, number>;
  /** Mines are those that it has laid, and not yet triggered. */
  mines: OceanPoint[];
}

export interface OceanSurfaceEvent {
  /** It surfaces, which clears its trail. */
  type: "surface";
  /** For sonar: the sector swept. For surface: the sector revealed. */
  sector: number;
  /** For surface: true if it stood in for a line of which no order ran. */
  forced?: boolean;
}

export interface OceanTorpedoEvent {
  /** Its torpedo explodes. */
  type: "torpedo";
  /** The column, from the west. For place, move and silence: the submarine's new cell. For torpedo and trigger: the explosion. For mine: the new mine. */
  x: number;
  /** The row, from the north, wherever there is an x. */
  y: number;
  /** The device that the event charged or emptied, if any. */
  device: "torpedo" | "sonar" | "silence" | "mine";
  /** What that device holds now. */
  charge: number;
}

/** TorpedoRules describe the device behind TORPEDO. */
export interface OceanTorpedoRules {
  /** The charges that a shot needs. */
  charges: number;
  /** The most steps that a torpedo travels over water. */
  range: number;
  /** The life taken on the cell of the explosion. */
  direct_damage: number;
  /** The life taken on the eight cells around it. */
  splash_damage: number;
}

export interface OceanTriggerEvent {
  /** One of its mines explodes. */
  type: "trigger";
  /** The column, from the west. For place, move and silence: the submarine's new cell. For torpedo and trigger: the explosion. For mine: the new mine. */
  x: number;
  /** The row, from the north, wherever there is an x. */
  y: number;
}

/** A Turn is one line from a bot, or its failure to give one, with all that came of it. */
export interface OceanTurn {
  /** The game's turn. Placing and joining are turn 0. */
  turn: number;
  /** The seat that answered, from 0. */
  seat: number;
  /** The bot's line, without its ending. It is empty for a forfeit. */
  line: string;
  /** Present if the referee had no line to give to the game. The result's faults say more. If an operator aborted the game, the seat is any that was playing. */
  forfeit?: "timeout" | "crash" | "bad-order" | "aborted";
  /** The milliseconds that the bot was charged. */
  ms: number;
  /** What the bot wrote to stderr since its last turn. A line that starts with "[periscope:" marks a cut. */
  stderr?: string;
  /** What the bot asked to show to spectators. */
  message?: string;
  /** Mistakes that did not cost the game. */
  warnings?: Warning[];
  /** What happened, in order. */
  events?: OceanEvent[];
}

/** A Player is the bot in one seat. */
export interface Player {
  /** A short name to show. It is the user's text: never treat it as markup. */
  name: string;
  /** The bot as it was given on the command line. */
  command?: string;
}

export interface SonarAdvanceEvent {
  /** Every submarine afloat moves one cell. */
  type: "advance";
  /** For place: its cells, the bow first. For advance: the new bow of each submarine that is afloat, in their order. */
  cells?: string[];
}

/** An Answer is an entry of a replay's turns, with the input that led to it. */
export interface SonarAnswer {
  /** The game's turn. Placing and joining are turn 0. */
  turn: number;
  /** The seat that answered, from 0. */
  seat: number;
  /** The bot's line, without its ending. It is empty for a forfeit. */
  line: string;
  /** Present if the referee had no line to give to the game. The result's faults say more. If an operator aborted the game, the seat is any that was playing. */
  forfeit?: "timeout" | "crash" | "bad-order" | "aborted";
  /** The milliseconds that the bot was charged. */
  ms: number;
  /** What the bot wrote to stderr since its last turn. A line that starts with "[periscope:" marks a cut. */
  stderr?: string;
  /** What the bot asked to show to spectators. */
  message?: string;
  /** Mistakes that did not cost the game. */
  warnings?: Warning[];
  /** What happened, in order. */
  events?: SonarEvent[];
  /** Exactly what the seat was sent since its previous answer, with its line endings. */
  input: string;
}

/** One thing that happened. Its type decides which other fields it has. */
export type SonarEvent = SonarPlaceEvent | SonarAdvanceEvent | SonarMissEvent | SonarHitEvent | SonarSunkEvent | SonarLeaveEvent;

/** A Match is a replay with each turn worked out in full. */
export interface SonarExpandedMatch {
  /** Tells an expanded match from other JSON. */
  format: "periscope-expanded";
  /** The format's version. New fields may appear without a new version. */
  version: 1;
  /** The game that was played. It decides the shape of the rules, the events, the state and the knowledge. */
  game: "sonar";
  /** The file, or the game of a series, that the match came from. */
  source: string;
  /** When the match began. */
  played_at: string;
  /** The league's full rules, with every override applied. */
  league: SonarLeague;
  /** A signed 64-bit number, written as a string because JavaScript would round it. */
  seed: string;
  /** The sea, one string a row, from the north. All is water: a dot for each cell of the hexagonal sea. */
  map: string[];
  /** The players, in seat order. */
  players: Player[];
  /** How the match ended. */
  result: SonarResult;
  /** Every turn from turn 0, so a turn's number is its index. */
  frames: SonarFrame[];
}

/** A Frame is one turn, and the position at its end. */
export interface SonarFrame {
  /** The turn's number. */
  turn: number;
  /** The lines that were played in this turn, in order. */
  answers: SonarAnswer[];
  /** The truth at the end of the turn. */
  state: SonarState;
  /** What each seat could know at the end of the turn. */
  knowledge: SonarKnowledge[];
}

export interface SonarHitEvent {
  /** A shot damages a segment. */
  type: "hit";
  /** For miss, hit and sunk: where the turn's seat fired. */
  cell: string;
  /** For place, hit, sunk and leave: the owner. */
  seat: number;
  /** For hit and sunk: the submarine's number. */
  sub: number;
  /** For hit and sunk: the segment, from 0 at the bow. */
  segment: number;
  /** True if the shot came of the move "random". */
  random?: boolean;
}

/** Knowledge is what a seat could see at the end of a turn. */
export interface SonarKnowledge {
  /** Own are the seat's submarines that are afloat. */
  own: SonarSub[];
  /** Wounds are the cells of the other seats' damaged segments, unless the league hides them. */
  wounds: string[];
  /** Shots are those of this turn, which every seat is told of. */
  shots: SonarShot[];
}

/** A League is a game with all its numbers and time limits. */
export interface SonarLeague {
  /** What the league is called. For a file, the default is the file's name. */
  name: string;
  /** One line about the league. */
  description?: string;
  /** The game that is played. */
  game: "sonar";
  /** The game's own settings. */
  rules: SonarRules;
  /** How long a bot may think. */
  time: TimeLimits;
}

export interface SonarLeaveEvent {
  /** A seat's fleet is gone. */
  type: "leave";
  /** For place, hit, sunk and leave: the owner. */
  seat: number;
}

export interface SonarMissEvent {
  /** A shot misses. */
  type: "miss";
  /** For miss, hit and sunk: where the turn's seat fired. */
  cell: string;
  /** For miss: the steps to the nearest submarine, or absent if none is left. */
  distance?: number;
  /** True if the shot came of the move "random". */
  random?: boolean;
}

export interface SonarPlaceEvent {
  /** A submarine starts on some cells. */
  type: "place";
  /** For place, hit, sunk and leave: the owner. */
  seat: number;
  /** For place: the way that it sails. */
  heading: "E" | "NE" | "NW" | "W" | "SW" | "SE";
  /** For place: its cells, the bow first. For advance: the new bow of each submarine that is afloat, in their order. */
  cells: string[];
}

/** A Replay is one whole match. */
export interface SonarReplay {
  /** Tells a replay from other JSON. */
  format: "periscope-replay";
  /** The format's version. New fields may appear without a new version. */
  version: 1;
  /** The game that was played. It decides the shape of the league's rules, the map and the events. */
  game: "sonar";
  /** When the match began. */
  played_at: string;
  /** The league's full rules, with every override applied. */
  league: SonarLeague;
  /** A signed 64-bit number, written as a string because JavaScript would round it. */
  seed: string;
  /** The sea, one string a row, from the north. All is water: a dot for each cell of the hexagonal sea. */
  map: string[];
  /** True if the map was hand-made, and so is not the seed's. */
  custom_map?: boolean;
  /** The players, in seat order. */
  players: Player[];
  /** How the match ended. */
  result: SonarResult;
  /** Every answer or failure of a bot, in the order that the game took them. */
  turns: SonarTurn[];
  /** Only in a log for other runners: each seat's score, keyed by seat. */
  scores?: Record<string, number>;
  /** Only in a log for other runners: each seat's stderr in whole lines, keyed by seat. */
  errors?: Record<string, string[]>;
  /** Only in a log for other runners: the players, as the CodinGame SDK lists them. */
  agents?: Agent[];
}

/** A Result is how a match ended. */
export interface SonarResult {
  /** Why the game ended. If several bots failed, it is the kind of the first fault. */
  cause: "sunk" | "turn-limit" | "timeout" | "crash" | "bad-order";
  /** The turn on which the game ended. */
  turn: number;
  /** One score a seat. The highest wins, and a negative one marks a bot that failed. */
  scores: number[];
  /** The seat with the highest score. It is absent in a draw. */
  winner?: number;
  /** Every bot that failed, and why. */
  faults?: Fault[];
  /** The game's named counts, one object a seat. Later releases may add names. */
  counters: Record<string, number>[];
}

/** Rules are a Sonar league's settings. */
export interface SonarRules {
  /** The rows of the sea, an even number. Each has twice as many cells. */
  size: number;
  /** The submarines in each fleet. With 0 they are 6, 4 or 3, for two, three or four players. */
  ships: number;
  /** Whether a turn has one shot, and not one for each submarine afloat. */
  one_shot: boolean;
  /** Whether an enemy's damaged segments go out of sight again. */
  hide_hits: boolean;
  /** The game ends after this many turns of all seats together. */
  max_turns: number;
}

/** A Shot is one as every seat is told of it. */
export interface SonarShot {
  /** Cell is where it fell. */
  cell: string;
  /** Result does not say whose submarine was hit. */
  result: "miss" | "hit" | "sunk";
  /** Distance is the steps from a miss to the nearest submarine. It is absent if none is left. */
  distance?: number;
}

/** A State is the truth at the end of a turn. */
export interface SonarState {
  /** Subs are the submarines that are afloat. */
  subs: SonarSub[];
}

/** A Sub is one submarine. */
export interface SonarSub {
  /** Seat is its owner. */
  seat: number;
  /** Heading is the way that it sails. */
  heading: string;
  /** Cells has the bow first. */
  cells: string[];
  /** Damaged says of each cell whether it has been hit. */
  damaged: boolean[];
}

export interface SonarSunkEvent {
  /** A shot sinks a submarine. */
  type: "sunk";
  /** For miss, hit and sunk: where the turn's seat fired. */
  cell: string;
  /** For place, hit, sunk and leave: the owner. */
  seat: number;
  /** For hit and sunk: the submarine's number. */
  sub: number;
  /** For hit and sunk: the segment, from 0 at the bow. */
  segment: number;
  /** True if the shot came of the move "random". */
  random?: boolean;
}

/** A Turn is one line from a bot, or its failure to give one, with all that came of it. */
export interface SonarTurn {
  /** The game's turn. Placing and joining are turn 0. */
  turn: number;
  /** The seat that answered, from 0. */
  seat: number;
  /** The bot's line, without its ending. It is empty for a forfeit. */
  line: string;
  /** Present if the referee had no line to give to the game. The result's faults say more. If an operator aborted the game, the seat is any that was playing. */
  forfeit?: "timeout" | "crash" | "bad-order" | "aborted";
  /** The milliseconds that the bot was charged. */
  ms: number;
  /** What the bot wrote to stderr since its last turn. A line that starts with "[periscope:" marks a cut. */
  stderr?: string;
  /** What the bot asked to show to spectators. */
  message?: string;
  /** Mistakes that did not cost the game. */
  warnings?: Warning[];
  /** What happened, in order. */
  events?: SonarEvent[];
}

/** An Answer is an entry of a replay's turns, with the input that led to it. */
export interface SubsimAnswer {
  /** The game's turn. Placing and joining are turn 0. */
  turn: number;
  /** The seat that answered, from 0. */
  seat: number;
  /** The bot's line, without its ending. It is empty for a forfeit. */
  line: string;
  /** Present if the referee had no line to give to the game. The result's faults say more. If an operator aborted the game, the seat is any that was playing. */
  forfeit?: "timeout" | "crash" | "bad-order" | "aborted";
  /** The milliseconds that the bot was charged. */
  ms: number;
  /** What the bot wrote to stderr since its last turn. A line that starts with "[periscope:" marks a cut. */
  stderr?: string;
  /** What the bot asked to show to spectators. */
  message?: string;
  /** Mistakes that did not cost the game. */
  warnings?: Warning[];
  /** What happened, in order. */
  events?: SubsimEvent[];
  /** Exactly what the seat was sent since its previous answer, with its line endings. */
  input: string;
}

/** A Blast is an explosion, as far as a seat is told of it. */
export interface SubsimBlast {
  /** X is the column, from 1 in the west. */
  x: number;
  /** Y is the row, from 1 in the north. */
  y: number;
  /** Radius is 1 for a torpedo or a mine, and 2 for a reactor. */
  radius: number;
}

export interface SubsimBlastEvent {
  /** An explosion of radius value. */
  type: "blast";
  /** The column, from 1 in the west. For place, move and sprint: the submarine's new square. Also for mine, torpedo, blast and contact. */
  x: number;
  /** The row, from 1 in the north, wherever there is an x. */
  y: number;
  /** For charge and dud: the equipment. For blast: what exploded. */
  device: "sonar" | "torpedo" | "mine" | "sprint" | "reactor";
  /** For place, damage and dive: the shields now. For charge: the charge now. For strain: the reactor damage now. For blast: the radius. For ping: the range. For contact: the size. For score: the score now. */
  value: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimChargeEvent {
  /** A device's charge is now value. */
  type: "charge";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** For charge and dud: the equipment. For blast: what exploded. */
  device: "sonar" | "torpedo" | "mine" | "sprint" | "reactor";
  /** For place, damage and dive: the shields now. For charge: the charge now. For strain: the reactor damage now. For blast: the radius. For ping: the range. For contact: the size. For score: the score now. */
  value: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

/** A Contact is something that a seat's sonar has heard. */
export interface SubsimContact {
  /** X is the column, from 1 in the west. */
  x: number;
  /** Y is the row, from 1 in the north. */
  y: number;
  /** Size is what the sonar reported. */
  size: number;
  /** Age is how many turns ago it was heard. */
  age: number;
}

export interface SubsimContactEvent {
  /** A seat hears something of size value. */
  type: "contact";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** The column, from 1 in the west. For place, move and sprint: the submarine's new square. Also for mine, torpedo, blast and contact. */
  x: number;
  /** The row, from 1 in the north, wherever there is an x. */
  y: number;
  /** For place, damage and dive: the shields now. For charge: the charge now. For strain: the reactor damage now. For blast: the radius. For ping: the range. For contact: the size. For score: the score now. */
  value: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimDamageEvent {
  /** Its shields are now value. */
  type: "damage";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** For place, damage and dive: the shields now. For charge: the charge now. For strain: the reactor damage now. For blast: the radius. For ping: the range. For contact: the size. For score: the score now. */
  value: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimDiveEvent {
  /** It dives, with value shields. */
  type: "dive";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** For place, damage and dive: the shields now. For charge: the charge now. For strain: the reactor damage now. For blast: the radius. For ping: the range. For contact: the size. For score: the score now. */
  value: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimDudEvent {
  /** A device is emptied, and nothing comes of it. */
  type: "dud";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** For charge and dud: the equipment. For blast: what exploded. */
  device: "sonar" | "torpedo" | "mine" | "sprint" | "reactor";
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

/** ErrorRules say what comes of invalid and illegal commands. */
export interface SubsimErrorRules {
  /** Which error removes a player. */
  to_removal: number;
  /** When an illegal command is answered: among its turn's results, or after the next turn has begun. */
  timing: "in-results" | "after-begin";
  /** What a command with an unknown direction or equipment is. */
  unknown_word: "invalid" | "illegal";
  /** Whether the final scores list a removed player, with 0. */
  removed_player: "listed" | "unlisted";
}

/** One thing that happened. Its type decides which other fields it has. */
export type SubsimEvent = SubsimPlaceEvent | SubsimMoveEvent | SubsimSprintEvent | SubsimChargeEvent | SubsimStrainEvent | SubsimMineEvent | SubsimTorpedoEvent | SubsimDudEvent | SubsimBlastEvent | SubsimDamageEvent | SubsimMeltdownEvent | SubsimSunkEvent | SubsimSurfaceEvent | SubsimDiveEvent | SubsimPingEvent | SubsimContactEvent | SubsimScoreEvent | SubsimIllegalEvent | SubsimLeaveEvent;

/** A Match is a replay with each turn worked out in full. */
export interface SubsimExpandedMatch {
  /** Tells an expanded match from other JSON. */
  format: "periscope-expanded";
  /** The format's version. New fields may appear without a new version. */
  version: 1;
  /** The game that was played. It decides the shape of the rules, the events, the state and the knowledge. */
  game: "subsim";
  /** The file, or the game of a series, that the match came from. */
  source: string;
  /** When the match began. */
  played_at: string;
  /** The league's full rules, with every override applied. */
  league: SubsimLeague;
  /** A signed 64-bit number, written as a string because JavaScript would round it. */
  seed: string;
  /** The sea, one string a row, from the north. A dot is water and an x is an obstacle. */
  map: string[];
  /** The players, in seat order. */
  players: Player[];
  /** How the match ended. */
  result: SubsimResult;
  /** Every turn from turn 0, so a turn's number is its index. */
  frames: SubsimFrame[];
}

/** A Fleet is all that one player has. */
export interface SubsimFleet {
  /** Subs are in the order of their numbers. */
  subs: SubsimSub[];
  /** Mines are those that it has laid, and that have not exploded. */
  mines?: SubsimSquare[];
  /** Score is the player's so far. */
  score: number;
  /** Removed is set once the player has been put out of the game. */
  removed?: boolean;
}

/** A Frame is one turn, and the position at its end. */
export interface SubsimFrame {
  /** The turn's number. */
  turn: number;
  /** The lines that were played in this turn, in order. */
  answers: SubsimAnswer[];
  /** The truth at the end of the turn. */
  state: SubsimState;
  /** What each seat could know at the end of the turn. */
  knowledge: SubsimKnowledge[];
}

export interface SubsimIllegalEvent {
  /** A seat gave an illegal command, and was forgiven. */
  type: "illegal";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

/** Knowledge is what a seat could see at the end of a turn. The noises that it heard are in its next input. */
export interface SubsimKnowledge {
  /** Own is the seat's fleet. */
  own: SubsimFleet;
  /** Blasts are the explosions of this turn, which every seat is told of. */
  blasts: SubsimBlast[];
  /** Contacts are what its sonar has heard in the last six turns, the newest first. */
  contacts: SubsimContact[];
}

/** A League is a game with all its numbers and time limits. */
export interface SubsimLeague {
  /** What the league is called. For a file, the default is the file's name. */
  name: string;
  /** One line about the league. */
  description?: string;
  /** The game that is played. */
  game: "subsim";
  /** The game's own settings. */
  rules: SubsimRules;
  /** How long a bot may think. */
  time: TimeLimits;
}

export interface SubsimLeaveEvent {
  /** A seat's submarines leave the map. */
  type: "leave";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimMeltdownEvent {
  /** Its reactor melts down. */
  type: "meltdown";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimMineEvent {
  /** It lays a mine, which empties that device. */
  type: "mine";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** The column, from 1 in the west. For place, move and sprint: the submarine's new square. Also for mine, torpedo, blast and contact. */
  x: number;
  /** The row, from 1 in the north, wherever there is an x. */
  y: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimMoveEvent {
  /** It moves to a square. */
  type: "move";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** The column, from 1 in the west. For place, move and sprint: the submarine's new square. Also for mine, torpedo, blast and contact. */
  x: number;
  /** The row, from 1 in the north, wherever there is an x. */
  y: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimPingEvent {
  /** It pings with a range of value, which empties its sonar. */
  type: "ping";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** For place, damage and dive: the shields now. For charge: the charge now. For strain: the reactor damage now. For blast: the radius. For ping: the range. For contact: the size. For score: the score now. */
  value: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimPlaceEvent {
  /** A submarine starts on a square, with value shields. */
  type: "place";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** The column, from 1 in the west. For place, move and sprint: the submarine's new square. Also for mine, torpedo, blast and contact. */
  x: number;
  /** The row, from 1 in the north, wherever there is an x. */
  y: number;
  /** For place, damage and dive: the shields now. For charge: the charge now. For strain: the reactor damage now. For blast: the radius. For ping: the range. For contact: the size. For score: the score now. */
  value: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

/** A Replay is one whole match. */
export interface SubsimReplay {
  /** Tells a replay from other JSON. */
  format: "periscope-replay";
  /** The format's version. New fields may appear without a new version. */
  version: 1;
  /** The game that was played. It decides the shape of the league's rules, the map and the events. */
  game: "subsim";
  /** When the match began. */
  played_at: string;
  /** The league's full rules, with every override applied. */
  league: SubsimLeague;
  /** A signed 64-bit number, written as a string because JavaScript would round it. */
  seed: string;
  /** The sea, one string a row, from the north. A dot is water and an x is an obstacle. */
  map: string[];
  /** True if the map was hand-made, and so is not the seed's. */
  custom_map?: boolean;
  /** The players, in seat order. */
  players: Player[];
  /** How the match ended. */
  result: SubsimResult;
  /** Every answer or failure of a bot, in the order that the game took them. */
  turns: SubsimTurn[];
  /** Only in a log for other runners: each seat's score, keyed by seat. */
  scores?: Record<string, number>;
  /** Only in a log for other runners: each seat's stderr in whole lines, keyed by seat. */
  errors?: Record<string, string[]>;
  /** Only in a log for other runners: the players, as the CodinGame SDK lists them. */
  agents?: Agent[];
}

/** A Result is how a match ended. */
export interface SubsimResult {
  /** Why the game ended. If several bots failed, it is the kind of the first fault. */
  cause: "aborted" | "sunk" | "turn-limit" | "timeout" | "crash" | "bad-order";
  /** The turn on which the game ended. */
  turn: number;
  /** One score a seat. The highest wins, and a negative one marks a bot that failed. */
  scores: number[];
  /** The seat with the highest score. It is absent in a draw. */
  winner?: number;
  /** Every bot that failed, and why. */
  faults?: Fault[];
  /** The game's named counts, one object a seat. Later releases may add names. */
  counters: Record<string, number>[];
}

/** Rules are a SubSim league's settings. */
export interface SubsimRules {
  /** What the bots are told that the game is called. Without one it comes from the seed and the seat, so that bots can vary their play. */
  title?: string;
  /** The fewest players. */
  min_players: number;
  /** The most players. Without it, up to 100 may play. */
  max_players?: number;
  /** The last turn, from 100 on. It is 0 only in a hosted game with no limit. */
  max_turns: number;
  /** The time for a turn that is announced, from 500 on, and that a hosted game enforces. */
  turn_timeout_ms?: number;
  /** The columns of the map. */
  width: number;
  /** The rows of the map. */
  height: number;
  /** Squares that nothing enters, each as "x|y". */
  obstacles?: string[];
  /** How many more obstacles the seed scatters. */
  random_obstacles?: number;
  /** The size of each fleet. */
  subs_per_player: number;
  /** What every submarine is like. */
  sub: SubsimSubRules;
  /** Exceptions for one submarine of every fleet, as the protocol announces them: "SubSize|0|75". */
  per_sub?: string[];
  /** Whether a player may join with no squares, if every start is preset. */
  bare_join?: boolean;
  /** What comes of invalid and illegal commands. */
  errors: SubsimErrorRules;
  /** Who hears pings and sprints: the submarines that they reach, or everyone, as a count. */
  noise: "local" | "counted";
  /** Whether nobody hears sprints, so that no R line is sent. */
  silent_sprints?: boolean;
  /** The range of a sonar with no charge, and of a sprint engine with less than 3. */
  uncharged_range: number;
  /** What a path cannot cross. */
  blockers: "everything" | "obstacles";
  /** The points for owning the only submarine that is afloat at the end. */
  survivor_points: number;
}

export interface SubsimScoreEvent {
  /** A seat's score is now value. */
  type: "score";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** For place, damage and dive: the shields now. For charge: the charge now. For strain: the reactor damage now. For blast: the radius. For ping: the range. For contact: the size. For score: the score now. */
  value: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimSprintEvent {
  /** It sprints to a square, which empties that engine. */
  type: "sprint";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** The column, from 1 in the west. For place, move and sprint: the submarine's new square. Also for mine, torpedo, blast and contact. */
  x: number;
  /** The row, from 1 in the north, wherever there is an x. */
  y: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

/** A Square is a column and a row, each counted from 1. */
export type SubsimSquare = number[];

/** A State is the truth at the end of a turn. */
export interface SubsimState {
  /** Fleets has one for each seat. */
  fleets: SubsimFleet[];
  /** Events are those of this turn, whichever entry holds them. */
  events: SubsimEvent[];
}

export interface SubsimStrainEvent {
  /** Its reactor's damage is now value. */
  type: "strain";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** For place, damage and dive: the shields now. For charge: the charge now. For strain: the reactor damage now. For blast: the radius. For ping: the range. For contact: the size. For score: the score now. */
  value: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

/** A Sub is one submarine. One that is sunk keeps its last square. */
export interface SubsimSub {
  /** X is the column, from 1 in the west. */
  x: number;
  /** Y is the row, from 1 in the north. */
  y: number;
  /** Shields is the damage that it can take without sinking. */
  shields: number;
  /** Reactor is the damage to its reactor. */
  reactor?: number;
  /** Surfaced is set until it dives again. */
  surfaced?: boolean;
  /** Sunk is set from the turn on which it sank. */
  sunk?: boolean;
  /** Charges are those of the sonar, the torpedo, the mine and the sprint engine. */
  charges: number[];
}

/** A Sub is a design of submarine. */
export interface SubsimSubRules {
  /** What sonar reports of it. */
  size: number;
  /** The turns that surfacing takes, the one of the command included. */
  surface_turns: number;
  /** The shields that it starts with. */
  max_shields: number;
  /** The reactor damage at which it melts down. */
  max_reactor_damage: number;
  /** A full sonar. */
  max_sonar_charge: number;
  /** A full torpedo. */
  max_torpedo_charge: number;
  /** A mine that is ready. */
  max_mine_charge: number;
  /** A full sprint engine. */
  max_sprint_charge: number;
  /** The torpedoes aboard, or -1 for no limit. */
  torpedoes: number;
  /** The mines aboard, or -1 for no limit. */
  mines: number;
}

export interface SubsimSunkEvent {
  /** It is sunk. */
  type: "sunk";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimSurfaceEvent {
  /** It surfaces. */
  type: "surface";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

export interface SubsimTorpedoEvent {
  /** It fires at a square, which empties that device. */
  type: "torpedo";
  /** The player concerned, for all but a blast. */
  seat: number;
  /** That player's submarine, for all but blast, contact, score, illegal and leave. */
  sub: number;
  /** The column, from 1 in the west. For place, move and sprint: the submarine's new square. Also for mine, torpedo, blast and contact. */
  x: number;
  /** The row, from 1 in the north, wherever there is an x. */
  y: number;
  /** The turn, if it is later than the entry's: turns with no active submarine pass by themselves. */
  turn?: number;
}

/** A Turn is one line from a bot, or its failure to give one, with all that came of it. */
export interface SubsimTurn {
  /** The game's turn. Placing and joining are turn 0. */
  turn: number;
  /** The seat that answered, from 0. */
  seat: number;
  /** The bot's line, without its ending. It is empty for a forfeit. */
  line: string;
  /** Present if the referee had no line to give to the game. The result's faults say more. If an operator aborted the game, the seat is any that was playing. */
  forfeit?: "timeout" | "crash" | "bad-order" | "aborted";
  /** The milliseconds that the bot was charged. */
  ms: number;
  /** What the bot wrote to stderr since its last turn. A line that starts with "[periscope:" marks a cut. */
  stderr?: string;
  /** What the bot asked to show to spectators. */
  message?: string;
  /** Mistakes that did not cost the game. */
  warnings?: Warning[];
  /** What happened, in order. */
  events?: SubsimEvent[];
}

/** TimeLimits say how long a bot may think. */
export interface TimeLimits {
  /** How time is counted. The fair clock leaves out what a bot waited for a processor core, where the system can tell; the wall clock counts it all; none lifts every limit. */
  clock: "fair" | "wall" | "none";
  /** The milliseconds for a bot's first answer. */
  first_turn_ms: number;
  /** The milliseconds that are added to the first answer's, for the bot's process to start. */
  startup_ms: number;
  /** The milliseconds for each later answer. */
  turn_ms: number;
  /** How many late answers of each bot earn only a warning. */
  forgiven_overruns: number;
}

/** A Warning is a mistake that did not cost the game. */
export interface Warning {
  /** The kind of mistake, for programs. */
  code: string;
  /** What happened and why, for people. The wording may change between releases. */
  text: string;
}
