//! A starter bot for SubSim. Put your strategy in `Bot::choose`. Use `eprintln!` to debug.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::env;
use std::io;

const DIRECTIONS: [char; 4] = ['N', 'E', 'S', 'W'];
/// The least that sonar reports for a submarine. A mine has size 10.
const MIN_SUB_SIZE: u64 = 50;

/// A square counts from 1 in the north-west corner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    x: i32,
    y: i32,
}

impl Square {
    fn parse(x: &str, y: &str) -> Square {
        Square { x: x.parse().unwrap(), y: y.parse().unwrap() }
    }

    fn step(self, direction: char) -> Square {
        match direction {
            'N' => Square { y: self.y - 1, ..self },
            'E' => Square { x: self.x + 1, ..self },
            'S' => Square { y: self.y + 1, ..self },
            _ => Square { x: self.x - 1, ..self },
        }
    }

    fn steps_to(self, other: Square) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    fn in_blast_of(self, explosion: Square) -> bool {
        (self.x - explosion.x).abs() <= 1 && (self.y - explosion.y).abs() <= 1
    }
}

#[derive(Clone)]
struct Sub {
    at: Square,
    active: bool,
    pairs: HashMap<String, i32>,
}

impl Sub {
    /// The value of shields, sonar_range, torpedo_range, max_sonar, ..., or 0 if the submarine's line has none.
    fn info(&self, key: &str) -> i32 {
        self.pairs.get(key).copied().unwrap_or(0)
    }
}

/// What one submarine does in a turn: a letter, and the values that follow the turn and the id.
type Command = (char, Vec<String>);

/// A linear congruential generator, because the standard library has no random numbers.
#[derive(Default)]
struct Random(u32);

impl Random {
    fn seed(&mut self, text: &str) {
        for byte in text.bytes() {
            self.0 ^= u32::from(byte);
            self.below(1);
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(1664525).wrapping_add(1013904223);
        (self.0 >> 16) as usize % limit
    }
}

#[derive(Default)]
struct Bot {
    width: i32,
    height: i32,
    fleet_size: usize,
    obstacles: HashSet<Square>,
    /// By id.
    subs: BTreeMap<usize, Sub>,
    /// What the last turn's pings found.
    contacts: Vec<Square>,
    random: Random,
}

impl Bot {
    /// YOUR STRATEGY: return one submarine's command.
    /// This one wanders, pings, and fires at what it hears.
    fn choose(&mut self, sub: &Sub) -> Command {
        let torpedo_range = sub.info("torpedo_range");
        for &contact in &self.contacts {
            let would_hit_own = self.subs.values().any(|own| own.at.in_blast_of(contact));
            if sub.at.steps_to(contact) <= torpedo_range && !would_hit_own {
                return ('F', vec![contact.x.to_string(), contact.y.to_string()]);
            }
        }

        let mut directions = DIRECTIONS.to_vec();
        directions.retain(|&direction| self.is_open(sub.at.step(direction)));
        // How far the bot charges its torpedo and its sonar. `referee tune` can set it.
        let wanted_range: f64 = env::var("WANTED_RANGE").map_or(5.0, |text| text.parse().unwrap());
        let sonar_ready = f64::from(sub.info("sonar_range")) >= wanted_range || sub.info("max_sonar") == 1;
        if sonar_ready || directions.is_empty() {
            return ('P', vec![]);
        }
        // Charging what is full damages the reactor.
        let torpedo_ready = f64::from(torpedo_range) >= wanted_range || sub.info("max_torpedo") == 1;
        let equipment = if torpedo_ready { "Sonar" } else { "Torpedo" };
        let direction = directions[self.random.below(directions.len())];
        ('M', vec![direction.to_string(), equipment.to_string()])
    }

    fn is_open(&self, at: Square) -> bool {
        let on_map = (1..=self.width).contains(&at.x) && (1..=self.height).contains(&at.y);
        on_map && !self.obstacles.contains(&at)
    }

    /// Read C|version|title|width|height|n, and then n settings.
    fn read_greeting(&mut self) {
        let greeting = read_fields();
        // The title varies with the game's seed, so seeding with it lets a game be played again.
        self.random.seed(&greeting[2]);
        self.width = greeting[3].parse().unwrap();
        self.height = greeting[4].parse().unwrap();
        self.fleet_size = 1;
        let setting_count: usize = greeting[5].parse().unwrap();
        for _ in 0..setting_count {
            let setting = read_fields();
            if setting[1] == "Obstacle" {
                self.obstacles.insert(Square::parse(&setting[2], &setting[3]));
            } else if setting[1] == "SubsPerPlayer" {
                self.fleet_size = setting[2].parse().unwrap();
            }
        }
    }

    /// Send a name, and a starting square for each submarine.
    fn join(&mut self) {
        let mut starts = Vec::new();
        while starts.len() < self.fleet_size {
            let x = 1 + self.random.below(self.width as usize) as i32;
            let y = 1 + self.random.below(self.height as usize) as i32;
            if self.is_open(Square { x, y }) {
                starts.push(format!("{}|{}", x, y));
            }
        }
        println!("J|Starter|{}", starts.join("|"));
    }

    /// Take in I|turn|id|x|y|active|key=value|...
    fn read_sub_info(&mut self, fields: &[String]) {
        let mut pairs = HashMap::new();
        for pair in &fields[6..] {
            let (key, value) = pair.split_once('=').unwrap();
            pairs.insert(key.to_string(), value.parse().unwrap());
        }
        let sub = Sub { at: Square::parse(&fields[3], &fields[4]), active: fields[5] == "1", pairs };
        self.subs.insert(fields[2].parse().unwrap(), sub);
    }

    /// Take in something that a ping found: O|turn|x|y|size.
    fn read_object(&mut self, fields: &[String]) {
        let at = Square::parse(&fields[2], &fields[3]);
        let size: u64 = fields[4].parse().unwrap();
        if size >= MIN_SUB_SIZE && self.is_open(at) {
            self.contacts.push(at);
        }
    }

    fn play_turn(&mut self, turn: &str) {
        for (id, sub) in self.subs.clone() {
            if sub.active {
                let (letter, mut fields) = self.choose(&sub);
                fields.insert(0, format!("{}|{}|{}", letter, turn, id));
                println!("{}", fields.join("|"));
            }
        }
        self.contacts.clear();
    }
}

/// Read a line. The bot ends when its input does.
fn read_fields() -> Vec<String> {
    let mut line = String::new();
    if io::stdin().read_line(&mut line).unwrap() == 0 {
        std::process::exit(0);
    }
    line.trim_end().split('|').map(String::from).collect()
}

fn main() {
    let mut bot = Bot::default();
    bot.read_greeting();
    bot.join();
    loop {
        let fields = read_fields();
        match fields[0].as_str() {
            "I" => bot.read_sub_info(&fields),
            "O" => bot.read_object(&fields),
            // A turn begins.
            "B" => bot.play_turn(&fields[1]),
            // The game is finished.
            "F" => return,
            // An error is plain text.
            kind if kind.len() > 1 => eprintln!("error: {}", fields.join("|")),
            // D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
            _ => {}
        }
    }
}
