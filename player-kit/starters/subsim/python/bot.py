"""A SubSim bot. It reads stdin and prints to stdout, or, given HOST PORT, connects to a server."""

import random
import socket
import sys
from dataclasses import dataclass
from typing import TextIO

Square = tuple[int, int]
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


@dataclass
class Sub:
    at: Square
    active: bool
    info: dict[str, int]  # shields, sonar_range, torpedo_range, max_sonar, ...; what is 0 is mostly left out


class Bot:
    def __init__(self) -> None:
        self.width = self.height = 0
        self.fleet_size = 1
        self.obstacles: set[Square] = set()
        self.subs: dict[int, Sub] = {}
        self.contacts: list[Square] = []  # what last turn's pings found

    def is_open(self, at: Square) -> bool:
        return 1 <= at[0] <= self.width and 1 <= at[1] <= self.height and at not in self.obstacles

    def join(self) -> str:
        sea = [(x, y) for x in range(1, self.width + 1) for y in range(1, self.height + 1) if self.is_open((x, y))]
        starts = random.sample(sea, self.fleet_size)
        return f"J|Python{random.randrange(1000)}" + "".join(f"|{x}|{y}" for x, y in starts)

    def command(self, sub: Sub) -> list[object]:
        """YOUR STRATEGY: return one command's letter and values. This one wanders, pings, and fires at what it hears."""
        x, y = sub.at
        for cx, cy in self.contacts:
            near_own = any(max(abs(cx - own.at[0]), abs(cy - own.at[1])) <= 1 for own in self.subs.values())
            if not near_own and abs(cx - x) + abs(cy - y) <= sub.info.get("torpedo_range", 0):
                return ["F", cx, cy]
        ways = [way for way, (dx, dy) in STEPS.items() if self.is_open((x + dx, y + dy))]
        if not ways or sub.info.get("sonar_range", 0) >= 5 or "max_sonar" in sub.info:
            return ["P"]
        # Charging what is full damages the reactor.
        loaded = sub.info.get("torpedo_range", 0) >= 5 or "max_torpedo" in sub.info
        return ["M", random.choice(ways), "Sonar" if loaded else "Torpedo"]

    def play(self, lines: TextIO, out: TextIO) -> None:
        _, _, title, width, height, settings = lines.readline().split("|")
        random.seed(title)  # the title varies with the seed, so a game can be played again
        self.width, self.height = int(width), int(height)
        for _ in range(int(settings)):
            _, name, *values = lines.readline().split("|")
            if name == "Obstacle":
                self.obstacles.add((int(values[0]), int(values[1])))
            elif name == "SubsPerPlayer":
                self.fleet_size = int(values[0])
        if lines is not sys.stdin:
            random.seed()  # a server needs each player's name to differ
        print(self.join(), file=out, flush=True)

        for line in lines:
            kind, *values = line.strip().split("|")
            if kind == "I":
                info = {key: int(value) for key, value in (pair.split("=") for pair in values[5:])}
                self.subs[int(values[1])] = Sub((int(values[2]), int(values[3])), values[4] == "1", info)
            elif kind == "O":
                at = (int(values[1]), int(values[2]))
                if int(values[3]) >= 50 and self.is_open(at):  # a mine has size 10
                    self.contacts.append(at)
            elif kind == "B":
                for number, sub in self.subs.items():
                    if sub.active:
                        letter, *rest = self.command(sub)
                        print(letter, values[0], number, *rest, sep="|", file=out, flush=True)
                self.contacts = []
            elif kind == "F":
                return
            elif len(kind) > 1:
                print("error:", line, end="", file=sys.stderr)
            # D, S, R, T, M and H tell of blasts, noise, your hits and your score.


if len(sys.argv) == 3:
    with socket.create_connection((sys.argv[1], int(sys.argv[2]))) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        Bot().play(connection.makefile("r"), connection.makefile("w"))
else:
    Bot().play(sys.stdin, sys.stdout)
