"""A Sonar bot. It reads stdin and prints to stdout."""

import random
import sys
from dataclasses import dataclass

Cell = tuple[int, int]  # the row from 0 for "a", and the column
STEPS = {"E": (0, 1), "NE": (1, 0), "NW": (1, -1), "W": (0, -1), "SW": (-1, 0), "SE": (-1, 1)}

size, players, my_seat, hide_hits = map(int, input().split())


@dataclass
class Sub:
    heading: str
    cells: list[Cell]  # the bow first
    damaged: list[bool]


@dataclass
class Report:
    turn: int
    seat: int
    shots: list[tuple[Cell, str]]  # with HIT, SUNK, or the distance to the nearest submarine
    damaged: list[Cell]  # the enemies' damaged segments after that turn


def parse(name: str) -> Cell:
    return ord(name[0]) - ord("a"), int(name[1:].rstrip("*"))


def step(cell: Cell, heading: str) -> Cell:
    """Go one step, across the edges too."""
    laps, row = divmod(cell[0] + STEPS[heading][0], size)
    first = 1 + (size - 1 - row) // 2
    return row, first + (cell[1] + STEPS[heading][1] + laps * size // 2 - first) % (2 * size)


def choose(shots: int, subs: list[Sub], reports: list[Report]) -> list[Cell]:
    """YOUR STRATEGY: return the cells to fire at, or none to fire at random.

    Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
    """
    own = {step(cell, sub.heading) for sub in subs for cell in sub.cells}
    damaged = reports[-1].damaged if reports else []
    near = {step(step(cell, heading), heading) for cell in damaged for heading in STEPS} | set(damaged)
    targets = sorted(near - own)
    return random.sample(targets, min(shots, len(targets)))


random.seed(my_seat)
for line in sys.stdin:
    turn, shots, sub_count, report_count = map(int, line.split())
    subs = []
    for _ in range(sub_count):
        heading, cells = input().split()
        subs.append(Sub(heading, [parse(c) for c in cells.split(",")], [c.endswith("*") for c in cells.split(",")]))
    reports = []
    for _ in range(report_count):
        when, who, fired, seen = input().split()[:4]  # then comes AIMED or RANDOM
        results = [(parse(s.split("=")[0]), s.split("=")[1]) for s in fired.split(",") if s != "OUT"]
        reports.append(Report(int(when), int(who), results, [parse(c) for c in seen.split(",") if c != "NA"]))
    move = ",".join(f"{chr(ord('a') + row)}{column}" for row, column in choose(shots, subs, reports))
    print(move or "random", flush=True)
