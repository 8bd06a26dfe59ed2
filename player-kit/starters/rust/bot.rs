//! A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
//! Put your strategy in `Bot::observe` and `Bot::attack`. Use `eprintln!` to debug.
#![allow(dead_code)] // some of the input is there for your strategy to use

use std::collections::BTreeSet;
use std::io;

type Cell = (i32, i32);
type Cells = BTreeSet<Cell>;

const DIRECTIONS: [char; 4] = ['N', 'E', 'S', 'W'];
const DEVICES: [&str; 4] = ["TORPEDO", "SONAR", "SILENCE", "MINE"];

struct Turn {
    at: Cell,
    life: i32,
    enemy_life: i32,
    /// The charges that each of DEVICES lacks: 0 is ready, -1 is not in this league.
    missing: Vec<i32>,
    /// Y or N after a sonar, else NA.
    sonar: String,
    /// Such as [["MOVE", "N"], ["TORPEDO", "3", "5"]].
    enemy_orders: Vec<Vec<String>>,
}

fn step((x, y): Cell, direction: char) -> Cell {
    match direction {
        'N' => (x, y - 1),
        'E' => (x + 1, y),
        'S' => (x, y + 1),
        _ => (x - 1, y),
    }
}

/// The cells at most so many steps from start, over free cells.
fn reach(start: Cell, free: &Cells, steps: usize) -> Cells {
    let mut reached = Cells::from([start]);
    let mut edge = vec![start];
    for _ in 0..steps {
        edge = edge
            .iter()
            .flat_map(|&cell| DIRECTIONS.map(|direction| step(cell, direction)))
            .filter(|cell| free.contains(cell) && reached.insert(*cell))
            .collect();
    }
    reached
}

fn room(start: Cell, free: &Cells) -> usize {
    reach(start, free, free.len()).len()
}

struct Bot {
    seat: i32,
    water: Cells,
    trail: Cells,
}

impl Bot {
    /// Start in the largest body of water: some maps have lakes.
    fn place(&self) -> Cell {
        let cells = self.water.iter().copied();
        cells.max_by_key(|&cell| room(cell, &self.water)).expect("a map has water")
    }

    fn play(&mut self, turn: &Turn) -> Vec<String> {
        self.trail.insert(turn.at);
        self.observe(turn);
        let mut orders = self.attack(turn);
        orders.push(self.sail(turn));
        orders
    }

    /// YOUR STRATEGY: work out from the turn's `enemy_orders` where the enemy can be.
    fn observe(&mut self, _turn: &Turn) {}

    /// YOUR STRATEGY: when the turn's `missing[0]` is 0, you can return "TORPEDO x y".
    fn attack(&mut self, _turn: &Turn) -> Vec<String> {
        Vec::new()
    }

    /// Move where there is most room, along walls, and charge the first device that needs it.
    fn sail(&mut self, turn: &Turn) -> String {
        let free = &self.water - &self.trail;
        let best = DIRECTIONS
            .iter()
            .map(|&direction| (direction, step(turn.at, direction)))
            .filter(|(_, cell)| free.contains(cell))
            .max_by_key(|&(_, cell)| 10 * room(cell, &free) - reach(cell, &free, 1).len());
        let Some((direction, _)) = best else {
            self.trail.clear();
            return "SURFACE".to_string();
        };
        let device = turn.missing.iter().position(|&charges| charges > 0).unwrap_or(0);
        format!("MOVE {} {}", direction, DEVICES[device])
    }
}

fn read_line() -> Option<String> {
    io::stdin().lines().next()?.ok()
}

fn read_numbers() -> Option<Vec<i32>> {
    read_line()?.split(' ').map(|word| word.parse().ok()).collect()
}

fn read_turn() -> Option<Turn> {
    let numbers = read_numbers()?;
    let (sonar, revealed) = (read_line()?, read_line()?);
    let orders = revealed.split('|').filter(|&order| order != "NA");
    Some(Turn {
        at: (numbers[0], numbers[1]),
        life: numbers[2],
        enemy_life: numbers[3],
        missing: numbers[4..].to_vec(),
        sonar,
        enemy_orders: orders.map(|order| order.split(' ').map(String::from).collect()).collect(),
    })
}

fn main() {
    let opening = read_numbers().expect("the map's size and the seat");
    let mut bot = Bot { seat: opening[2], water: Cells::new(), trail: Cells::new() };
    for y in 0..opening[1] {
        let row = read_line().expect("a row of the map");
        bot.water.extend(row.match_indices('.').map(|(x, _)| (x as i32, y)));
    }
    let (x, y) = bot.place();
    println!("{} {}", x, y);
    while let Some(turn) = read_turn() {
        println!("{}", bot.play(&turn).join("|"));
    }
}
