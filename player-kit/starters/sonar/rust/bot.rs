//! A starter bot for Sonar. Put your strategy in `Bot::choose`. Use `eprintln!` to debug.
#![allow(dead_code)] // some of the input is there for your strategy to use

use std::env;
use std::io;

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    /// From 0 for "a".
    row: i32,
    column: i32,
}

/// A name, and the change of the row and of the column in one step.
type Heading = (&'static str, i32, i32);

const HEADINGS: [Heading; 6] = [("E", 0, 1), ("NE", 1, 0), ("NW", 1, -1), ("W", 0, -1), ("SW", -1, 0), ("SE", -1, 1)];

struct Sub {
    heading: Heading,
    /// The bow first.
    cells: Vec<Cell>,
    damaged: Vec<bool>,
}

struct Shot {
    at: Cell,
    /// HIT, SUNK, or the distance to the nearest submarine.
    result: String,
}

/// What everyone saw of one turn.
struct Report {
    turn: usize,
    seat: usize,
    shots: Vec<Shot>,
    /// The enemies' damaged segments after that turn.
    damaged: Vec<Cell>,
}

/// One turn's input.
struct Turn {
    number: usize,
    /// The most that you may fire.
    shots: usize,
    /// Your own, before this turn's step.
    subs: Vec<Sub>,
    /// One for each turn from your last on.
    reports: Vec<Report>,
}

struct Bot {
    /// The number of rows. Each has twice as many cells.
    size: i32,
    players: usize,
    seat: usize,
    hide_hits: bool,
}

impl Bot {
    /// YOUR STRATEGY: return the cells to fire at, or none to fire at random.
    /// Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
    fn choose(&mut self, turn: &Turn) -> Vec<Cell> {
        let mut candidates = Vec::new();
        if let Some(latest) = turn.reports.last() {
            for &damaged in &latest.damaged {
                // The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
                candidates.push(damaged);
                candidates.extend(HEADINGS.map(|heading| self.step(self.step(damaged, heading), heading)));
            }
        }
        for sub in &turn.subs {
            let own: Vec<Cell> = sub.cells.iter().map(|&cell| self.step(cell, sub.heading)).collect();
            candidates.retain(|cell| !own.contains(cell));
        }
        // With fewer cells to aim at, the bot fires at random. `referee tune` can set it.
        let min_targets: f64 = env::var("MIN_TARGETS").map_or(1.0, |text| text.parse().unwrap());
        if (candidates.len() as f64) < min_targets {
            return Vec::new();
        }
        // There may be more cells than shots, so each turn starts at another one.
        let count = turn.shots.min(candidates.len());
        (0..count).map(|i| candidates[(turn.number + i) % candidates.len()]).collect()
    }

    /// Go one step, across the edges too.
    fn step(&self, cell: Cell, (_, row_step, column_step): Heading) -> Cell {
        // The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
        let crossings = (cell.row + row_step).div_euclid(self.size);
        let row = (cell.row + row_step).rem_euclid(self.size);
        let column = cell.column + column_step + crossings * self.size / 2;
        let first_column = 1 + (self.size - 1 - row) / 2;
        let width = 2 * self.size;
        Cell { row, column: first_column + (column - first_column).rem_euclid(width) }
    }
}

/// Read a name such as "f15", with or without the "*" that marks damage.
fn parse_cell(name: &str) -> Cell {
    let row = i32::from(name.as_bytes()[0] - b'a');
    let column = name[1..].trim_end_matches('*').parse().unwrap();
    Cell { row, column }
}

fn format_cell(cell: Cell) -> String {
    format!("{}{}", char::from(b'a' + cell.row as u8), cell.column)
}

fn parse_shot(text: &str) -> Shot {
    let (name, result) = text.split_once('=').unwrap();
    Shot { at: parse_cell(name), result: result.to_string() }
}

/// Read a line's words. The bot ends when its input does.
fn read_words() -> Vec<String> {
    let mut line = String::new();
    if io::stdin().read_line(&mut line).unwrap() == 0 {
        std::process::exit(0);
    }
    line.split_whitespace().map(String::from).collect()
}

fn read_numbers() -> Vec<usize> {
    read_words().iter().map(|word| word.parse().unwrap()).collect()
}

fn read_sub() -> Sub {
    let words = read_words();
    Sub {
        heading: *HEADINGS.iter().find(|(name, _, _)| *name == words[0]).unwrap(),
        cells: words[1].split(',').map(parse_cell).collect(),
        damaged: words[1].split(',').map(|name| name.ends_with('*')).collect(),
    }
}

fn read_report() -> Report {
    let words = read_words(); // the last is AIMED or RANDOM
    Report {
        turn: words[0].parse().unwrap(),
        seat: words[1].parse().unwrap(),
        shots: words[2].split(',').filter(|&text| text != "OUT").map(parse_shot).collect(),
        damaged: words[3].split(',').filter(|&name| name != "NA").map(parse_cell).collect(),
    }
}

fn read_turn() -> Turn {
    let numbers = read_numbers();
    let subs = (0..numbers[2]).map(|_| read_sub()).collect();
    let reports = (0..numbers[3]).map(|_| read_report()).collect();
    Turn { number: numbers[0], shots: numbers[1], subs, reports }
}

fn main() {
    let numbers = read_numbers();
    let mut bot = Bot { size: numbers[0] as i32, players: numbers[1], seat: numbers[2], hide_hits: numbers[3] == 1 };
    loop {
        let names: Vec<String> = bot.choose(&read_turn()).into_iter().map(format_cell).collect();
        if names.is_empty() {
            println!("random");
        } else {
            println!("{}", names.join(","));
        }
    }
}
