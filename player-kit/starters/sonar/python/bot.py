"""A starter bot for Sonar. It reads stdin and prints to stdout. Put your strategy in Bot.choose."""

import os
import random
import sys
from dataclasses import dataclass

Cell = tuple[int, int]  # the row from 0 for "a", and the column
STEPS = {"E": (0, 1), "NE": (1, 0), "NW": (1, -1), "W": (0, -1), "SW": (-1, 0), "SE": (-1, 1)}
# With fewer cells to aim at, the bot fires at random. `referee tune` can set it.
MIN_TARGETS = float(os.environ.get("MIN_TARGETS", "1"))


@dataclass
class Sub:
    heading: str
    cells: list[Cell]  # the bow first
    damaged: list[bool]


@dataclass
class Shot:
    at: Cell
    result: str  # HIT, SUNK, or the distance to the nearest submarine


@dataclass
class Report:
    """What everyone saw of one turn."""

    turn: int
    seat: int
    shots: list[Shot]
    damaged: list[Cell]  # the enemies' damaged segments after that turn


@dataclass
class Turn:
    """One turn's input."""

    number: int
    shots: int  # the most that you may fire
    subs: list[Sub]  # your own, before this turn's step
    reports: list[Report]  # one for each turn from your last on


@dataclass
class Bot:
    size: int  # the number of rows; each has twice as many cells
    players: int
    seat: int
    hide_hits: bool

    def step(self, cell: Cell, heading: str) -> Cell:
        """Go one step, across the edges too."""
        row, column = cell
        row_step, column_step = STEPS[heading]
        # The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
        crossings, row = divmod(row + row_step, self.size)
        column += column_step + crossings * self.size // 2
        first_column = 1 + (self.size - 1 - row) // 2
        width = 2 * self.size
        return row, first_column + (column - first_column) % width

    def choose(self, turn: Turn) -> list[Cell]:
        """YOUR STRATEGY: return the cells to fire at, or none to fire at random.

        Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
        """
        if not turn.reports:
            return []
        candidates = set()
        for damaged in turn.reports[-1].damaged:
            # The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
            candidates.add(damaged)
            for heading in STEPS:
                ahead = self.step(damaged, heading)
                candidates.add(self.step(ahead, heading))
        own = {self.step(cell, sub.heading) for sub in turn.subs for cell in sub.cells}
        targets = sorted(candidates - own)
        if len(targets) < MIN_TARGETS:
            return []
        return random.sample(targets, min(turn.shots, len(targets)))


def parse_cell(name: str) -> Cell:
    """Read a name such as "f15", with or without the "*" that marks damage."""
    row = ord(name[0]) - ord("a")
    column = int(name[1:].rstrip("*"))
    return row, column


def format_cell(cell: Cell) -> str:
    row, column = cell
    return chr(ord("a") + row) + str(column)


def parse_shot(text: str) -> Shot:
    name, result = text.split("=")
    return Shot(at=parse_cell(name), result=result)


def read_sub() -> Sub:
    heading, cells = input().split()
    names = cells.split(",")
    return Sub(
        heading=heading,
        cells=[parse_cell(name) for name in names],
        damaged=[name.endswith("*") for name in names],
    )


def read_report() -> Report:
    turn, seat, shots, damaged = input().split()[:4]  # then comes AIMED or RANDOM
    return Report(
        turn=int(turn),
        seat=int(seat),
        shots=[parse_shot(text) for text in shots.split(",") if text != "OUT"],
        damaged=[parse_cell(name) for name in damaged.split(",") if name != "NA"],
    )


def read_turn() -> Turn:
    number, shots, sub_count, report_count = map(int, input().split())
    subs = [read_sub() for _ in range(sub_count)]
    reports = [read_report() for _ in range(report_count)]
    return Turn(number=number, shots=shots, subs=subs, reports=reports)


def main() -> None:
    size, players, seat, hide_hits = map(int, input().split())
    bot = Bot(size=size, players=players, seat=seat, hide_hits=hide_hits == 1)
    random.seed(seat)
    while True:
        targets = bot.choose(read_turn())
        move = ",".join(format_cell(target) for target in targets)
        print(move or "random", flush=True)


if __name__ == "__main__":
    try:
        main()
    except EOFError:
        sys.exit()
