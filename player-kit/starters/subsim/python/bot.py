"""A starter bot for SubSim. Put your strategy in Bot.choose.

It reads stdin and prints to stdout. Given HOST PORT as arguments, it connects to a server instead.
"""

import os
import random
import socket
import sys
from dataclasses import dataclass
from typing import NamedTuple, TextIO

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
MIN_SUB_SIZE = 50  # the least that sonar reports for a submarine; a mine has size 10
# How far the bot charges its torpedo and its sonar. `referee tune` can set it.
WANTED_RANGE = float(os.environ.get("WANTED_RANGE", "5"))


class Square(NamedTuple):
    """A square counts from 1 in the north-west corner."""

    x: int
    y: int

    def step(self, direction: str) -> "Square":
        dx, dy = STEPS[direction]
        return Square(self.x + dx, self.y + dy)

    def steps_to(self, other: "Square") -> int:
        return abs(self.x - other.x) + abs(self.y - other.y)

    def in_blast_of(self, explosion: "Square") -> bool:
        return abs(self.x - explosion.x) <= 1 and abs(self.y - explosion.y) <= 1


@dataclass
class Sub:
    at: Square
    active: bool
    info: dict[str, int]  # shields, sonar_range, torpedo_range, max_sonar, ...; what is 0 is mostly left out


class Bot:
    def __init__(self, reader: TextIO, writer: TextIO) -> None:
        self.reader = reader
        self.writer = writer
        self.width = 0
        self.height = 0
        self.fleet_size = 1
        self.obstacles: set[Square] = set()
        self.subs: dict[int, Sub] = {}
        self.contacts: list[Square] = []  # what the last turn's pings found

    def choose(self, sub: Sub) -> list[object]:
        """YOUR STRATEGY: return the letter and the values of one submarine's command.

        This one wanders, pings, and fires at what it hears.
        """
        torpedo_range = sub.info.get("torpedo_range", 0)
        for contact in self.contacts:
            would_hit_own = any(own.at.in_blast_of(contact) for own in self.subs.values())
            if sub.at.steps_to(contact) <= torpedo_range and not would_hit_own:
                return ["F", contact.x, contact.y]

        directions = [direction for direction in STEPS if self.is_open(sub.at.step(direction))]
        sonar_ready = sub.info.get("sonar_range", 0) >= WANTED_RANGE or "max_sonar" in sub.info
        if sonar_ready or not directions:
            return ["P"]
        # Charging what is full damages the reactor.
        torpedo_ready = torpedo_range >= WANTED_RANGE or "max_torpedo" in sub.info
        equipment = "Sonar" if torpedo_ready else "Torpedo"
        return ["M", random.choice(directions), equipment]

    def is_open(self, at: Square) -> bool:
        on_map = 1 <= at.x <= self.width and 1 <= at.y <= self.height
        return on_map and at not in self.obstacles

    def send(self, *fields: object) -> None:
        print(*fields, sep="|", file=self.writer, flush=True)

    def read_greeting(self) -> str:
        """Read the greeting and the settings, and return the game's title."""
        _kind, _version, title, width, height, setting_count = self.reader.readline().split("|")
        self.width = int(width)
        self.height = int(height)
        for _ in range(int(setting_count)):
            _kind, name, *values = self.reader.readline().split("|")
            if name == "Obstacle":
                self.obstacles.add(Square(int(values[0]), int(values[1])))
            elif name == "SubsPerPlayer":
                self.fleet_size = int(values[0])
        return title

    def join(self) -> None:
        """Send a name, and a starting square for each submarine."""
        squares = [Square(x, y) for x in range(1, self.width + 1) for y in range(1, self.height + 1)]
        open_squares = [square for square in squares if self.is_open(square)]
        starts = random.sample(open_squares, self.fleet_size)
        name = f"Python{random.randrange(1000)}"
        self.send("J", name, *(f"{start.x}|{start.y}" for start in starts))

    def read_sub_info(self, values: list[str]) -> None:
        _turn, sub_id, x, y, active, *pairs = values
        info = {}
        for pair in pairs:
            key, value = pair.split("=")
            info[key] = int(value)
        self.subs[int(sub_id)] = Sub(at=Square(int(x), int(y)), active=active == "1", info=info)

    def read_object(self, values: list[str]) -> None:
        """Take in something that a ping found."""
        _turn, x, y, size = values
        at = Square(int(x), int(y))
        if int(size) >= MIN_SUB_SIZE and self.is_open(at):
            self.contacts.append(at)

    def play_turn(self, turn: str) -> None:
        for sub_id, sub in self.subs.items():
            if sub.active:
                letter, *values = self.choose(sub)
                self.send(letter, turn, sub_id, *values)
        self.contacts = []

    def play(self) -> None:
        title = self.read_greeting()
        # The title varies with the game's seed, so seeding with it lets a game be played again.
        # On a server all players get the same title, and their names must differ, so the seed stays random there.
        if self.reader is sys.stdin:
            random.seed(title)
        self.join()

        for line in self.reader:
            kind, *values = line.strip().split("|")
            if kind == "I":
                self.read_sub_info(values)
            elif kind == "O":
                self.read_object(values)
            elif kind == "B":  # a turn begins
                self.play_turn(values[0])
            elif kind == "F":  # the game is finished
                return
            elif len(kind) > 1:  # an error is plain text
                print("error:", line, end="", file=sys.stderr)
            # D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.


def main() -> None:
    if len(sys.argv) != 3:
        Bot(sys.stdin, sys.stdout).play()
        return
    _program, host, port = sys.argv
    with socket.create_connection((host, int(port))) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        Bot(connection.makefile("r"), connection.makefile("w")).play()


if __name__ == "__main__":
    main()
