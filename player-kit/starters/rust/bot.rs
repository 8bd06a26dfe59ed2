//! A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
//! Put your strategy in `Bot::observe` and `Bot::attack`. Use `eprintln!` to debug.
#![allow(dead_code)] // some of the input is there for your strategy to use

use std::collections::BTreeSet;
use std::env;
use std::io;

/// x from the west, and y from the north.
type Cell = (i32, i32);
type Cells = BTreeSet<Cell>;

const DIRECTIONS: [char; 4] = ['N', 'E', 'S', 'W'];
const DEVICES: [&str; 4] = ["TORPEDO", "SONAR", "SILENCE", "MINE"];
/// One cell of room counts for more than all of a cell's free neighbours.
const ROOM_WEIGHT: f64 = 10.0;

/// One turn's input.
struct Turn {
    at: Cell,
    life: i32,
    enemy_life: i32,
    /// The charges that each of DEVICES lacks: 0 is ready, -1 is not in this league.
    missing: Vec<i32>,
    /// Y or N after a sonar, else NA.
    sonar: String,
    /// The words of each order, such as [["MOVE", "N"], ["TORPEDO", "3", "5"]].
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

/// The cells within the given number of steps from start, over free cells.
fn reach(start: Cell, free: &Cells, steps: usize) -> Cells {
    let mut reached = Cells::from([start]);
    let mut frontier = vec![start];
    for _ in 0..steps {
        let mut further = Vec::new();
        for cell in frontier {
            for direction in DIRECTIONS {
                let next = step(cell, direction);
                if free.contains(&next) && !reached.contains(&next) {
                    reached.insert(next);
                    further.push(next);
                }
            }
        }
        frontier = further;
    }
    reached
}

/// The number of cells that can be reached from start.
fn room(start: Cell, free: &Cells) -> usize {
    reach(start, free, free.len()).len()
}

/// The first device that lacks a charge, or else the torpedo.
fn device_to_charge(turn: &Turn) -> &'static str {
    match turn.missing.iter().position(|&charges| charges > 0) {
        Some(index) => DEVICES[index],
        None => "TORPEDO",
    }
}

struct Bot {
    seat: i32,
    water: Cells,
    /// The cells visited since the last surfacing.
    trail: Cells,
}

impl Bot {
    /// Start in the largest body of water: some maps have lakes.
    fn place(&self) -> Cell {
        let cells = self.water.iter().copied();
        cells.max_by_key(|&cell| room(cell, &self.water)).expect("a map has water")
    }

    /// Return a turn's orders.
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
        // How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
        let wall_weight: f64 = env::var("WALL_WEIGHT").map_or(1.0, |text| text.parse().unwrap());
        let free = &self.water - &self.trail;
        let is_open = |direction: &char| free.contains(&step(turn.at, *direction));
        let score = |direction: &char| {
            let cell = step(turn.at, *direction);
            let free_nearby = reach(cell, &free, 1).len();
            ROOM_WEIGHT * room(cell, &free) as f64 - wall_weight * free_nearby as f64
        };
        let best = DIRECTIONS.into_iter().filter(is_open).max_by(|a, b| score(a).total_cmp(&score(b)));
        let Some(direction) = best else {
            self.trail.clear();
            return "SURFACE".to_string();
        };
        format!("MOVE {} {}", direction, device_to_charge(turn))
    }
}

/// Return None when the input ends.
fn read_line() -> Option<String> {
    io::stdin().lines().next()?.ok()
}

fn read_numbers() -> Option<Vec<i32>> {
    read_line()?.split(' ').map(|word| word.parse().ok()).collect()
}

/// Read the seat and the map.
fn read_bot() -> Bot {
    let numbers = read_numbers().expect("the map's size and the seat");
    let height = numbers[1];
    let seat = numbers[2];
    let mut water = Cells::new();
    for y in 0..height {
        let row = read_line().expect("a row of the map");
        for (x, _) in row.match_indices('.') {
            water.insert((x as i32, y));
        }
    }
    Bot { seat, water, trail: Cells::new() }
}

fn read_turn() -> Option<Turn> {
    let numbers = read_numbers()?;
    let sonar = read_line()?;
    let enemy_line = read_line()?;
    let mut enemy_orders = Vec::new();
    if enemy_line != "NA" {
        for order in enemy_line.split('|') {
            enemy_orders.push(order.split(' ').map(String::from).collect());
        }
    }
    Some(Turn {
        at: (numbers[0], numbers[1]),
        life: numbers[2],
        enemy_life: numbers[3],
        missing: numbers[4..].to_vec(),
        sonar,
        enemy_orders,
    })
}

fn main() {
    let mut bot = read_bot();
    let (x, y) = bot.place();
    println!("{} {}", x, y);
    while let Some(turn) = read_turn() {
        let orders = bot.play(&turn);
        println!("{}", orders.join("|"));
    }
}
