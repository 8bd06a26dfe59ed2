"""A starter bot for Ocean of Code. It sails legally in every league, and never attacks.

Put your strategy in Bot.observe and Bot.attack. Print to stderr to debug.
"""

import sys
from dataclasses import dataclass

Cell = tuple[int, int]
STEPS: dict[str, Cell] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
DEVICES = ("TORPEDO", "SONAR", "SILENCE", "MINE")


@dataclass
class Turn:
    at: Cell
    life: int
    enemy_life: int
    missing: dict[str, int]  # the charges that each device lacks: 0 is ready, -1 is not in this league
    sonar: str  # Y or N after a sonar, else NA
    enemy_orders: list[list[str]]  # such as [["MOVE", "N"], ["TORPEDO", "3", "5"]]


def step(cell: Cell, direction: str) -> Cell:
    dx, dy = STEPS[direction]
    return cell[0] + dx, cell[1] + dy


def reach(start: Cell, free: set[Cell], steps: int = 225) -> set[Cell]:
    """The cells at most so many steps from start, over free cells."""
    reached, edge = {start}, {start}
    while edge and steps > 0:
        edge = ({step(cell, direction) for cell in edge for direction in STEPS} & free) - reached
        reached |= edge
        steps -= 1
    return reached


class Bot:
    def __init__(self, water: set[Cell], seat: int) -> None:
        self.water = water
        self.seat = seat
        self.trail: set[Cell] = set()

    def place(self) -> Cell:
        """Start in the largest body of water: some maps have lakes."""
        left, largest = set(self.water), set[Cell]()
        while left:
            lake = reach(min(left), left)
            largest = max(largest, lake, key=len)
            left -= lake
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
        ways = [direction for direction in STEPS if step(turn.at, direction) in free]
        if not ways:
            self.trail.clear()
            return "SURFACE"

        def comfort(direction: str) -> tuple[int, int]:
            cell = step(turn.at, direction)
            return len(reach(cell, free)), -len(reach(cell, free, 1))

        device = next((device for device in DEVICES if turn.missing[device] > 0), "TORPEDO")
        return f"MOVE {max(ways, key=comfort)} {device}"


def read_turn() -> Turn:
    x, y, life, enemy_life, *missing = map(int, input().split())
    sonar, revealed = input(), input()
    enemy_orders = [] if revealed == "NA" else [order.split() for order in revealed.split("|")]
    return Turn((x, y), life, enemy_life, dict(zip(DEVICES, missing)), sonar, enemy_orders)


def main() -> None:
    _width, height, seat = map(int, input().split())
    rows = [input() for _ in range(height)]
    bot = Bot({(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "."}, seat)
    print(*bot.place(), flush=True)
    while True:
        print("|".join(bot.play(read_turn())), flush=True)


if __name__ == "__main__":
    try:
        main()
    except EOFError:
        sys.exit()
