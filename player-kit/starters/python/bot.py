"""A starter bot for Ocean of Code. It sails legally in every league, and never attacks.

Put your strategy in Bot.observe and Bot.attack. Print to stderr to debug.
"""

import os
import sys
from dataclasses import dataclass

Cell = tuple[int, int]  # x from the west, and y from the north
CELL_COUNT = 15 * 15
STEPS: dict[str, Cell] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
DEVICES = ("TORPEDO", "SONAR", "SILENCE", "MINE")
# How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
WALL_WEIGHT = float(os.environ.get("WALL_WEIGHT", "1"))


@dataclass
class Turn:
    """One turn's input."""

    at: Cell
    life: int
    enemy_life: int
    missing: dict[str, int]  # the charges that each device lacks: 0 is ready, -1 is not in this league
    sonar: str  # Y or N after a sonar, else NA
    enemy_orders: list[list[str]]  # the words of each order, such as [["MOVE", "N"], ["TORPEDO", "3", "5"]]


def step(cell: Cell, direction: str) -> Cell:
    x, y = cell
    dx, dy = STEPS[direction]
    return x + dx, y + dy


def reach(start: Cell, free: set[Cell], steps: int = CELL_COUNT) -> set[Cell]:
    """The cells within the given number of steps from start, over free cells."""
    reached = {start}
    frontier = {start}
    while frontier and steps > 0:
        neighbours = {step(cell, direction) for cell in frontier for direction in STEPS}
        frontier = (neighbours & free) - reached
        reached |= frontier
        steps -= 1
    return reached


def device_to_charge(turn: Turn) -> str:
    """The first device that lacks a charge, or else the torpedo."""
    for device in DEVICES:
        if turn.missing[device] > 0:
            return device
    return "TORPEDO"


class Bot:
    def __init__(self, water: set[Cell], seat: int) -> None:
        self.water = water
        self.seat = seat
        self.trail: set[Cell] = set()  # the cells visited since the last surfacing

    def place(self) -> Cell:
        """Start in the largest body of water: some maps have lakes."""
        unexplored = set(self.water)
        largest: set[Cell] = set()
        while unexplored:
            lake = reach(min(unexplored), unexplored)
            largest = max(largest, lake, key=len)
            unexplored -= lake
        return min(largest)

    def play(self, turn: Turn) -> list[str]:
        self.trail.add(turn.at)
        self.observe(turn)
        return self.attack(turn) + [self.sail(turn)]

    def observe(self, turn: Turn) -> None:
        """YOUR STRATEGY: work out from turn.enemy_orders where the enemy can be."""

    def attack(self, turn: Turn) -> list[str]:
        """YOUR STRATEGY: when turn.missing["TORPEDO"] is 0, you can return ["TORPEDO x y"]."""
        return []

    def sail(self, turn: Turn) -> str:
        """Move where there is most room, along walls, and charge the first device that needs it."""
        free = self.water - self.trail
        directions = [direction for direction in STEPS if step(turn.at, direction) in free]
        if not directions:
            self.trail.clear()
            return "SURFACE"

        def score(direction: str) -> tuple[int, float]:
            cell = step(turn.at, direction)
            room = len(reach(cell, free))
            free_nearby = len(reach(cell, free, 1))
            return room, -WALL_WEIGHT * free_nearby

        best = max(directions, key=score)
        return f"MOVE {best} {device_to_charge(turn)}"


def read_bot() -> Bot:
    """Read the seat and the map."""
    _width, height, seat = map(int, input().split())
    water = set()
    for y in range(height):
        for x, char in enumerate(input()):
            if char == ".":
                water.add((x, y))
    return Bot(water, seat)


def read_turn() -> Turn:
    x, y, life, enemy_life, *missing = map(int, input().split())
    sonar = input()
    enemy_line = input()
    enemy_orders = []
    if enemy_line != "NA":
        enemy_orders = [order.split() for order in enemy_line.split("|")]
    return Turn(
        at=(x, y),
        life=life,
        enemy_life=enemy_life,
        missing=dict(zip(DEVICES, missing)),
        sonar=sonar,
        enemy_orders=enemy_orders,
    )


def main() -> None:
    bot = read_bot()
    x, y = bot.place()
    print(x, y, flush=True)
    while True:
        orders = bot.play(read_turn())
        print("|".join(orders), flush=True)


if __name__ == "__main__":
    try:
        main()
    except EOFError:
        sys.exit()
