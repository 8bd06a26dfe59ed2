// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in Bot::observe and Bot::attack. Print to std::cerr to debug.
#include <array>
#include <bitset>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

constexpr int SIZE = 15;
constexpr int CELL_COUNT = SIZE * SIZE;
constexpr std::array<char, 4> DIRECTIONS = {'N', 'E', 'S', 'W'};
constexpr std::array<const char *, 4> DEVICES = {"TORPEDO", "SONAR", "SILENCE", "MINE"};
// One cell of room counts for more than all of a cell's free neighbours.
constexpr std::size_t ROOM_WEIGHT = 10;
// How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
const double WALL_WEIGHT = std::getenv("WALL_WEIGHT") ? std::atof(std::getenv("WALL_WEIGHT")) : 1;

struct Cell {
    int x = 0;
    int y = 0;

    Cell step(char direction) const {
        switch (direction) {
            case 'N': return {x, y - 1};
            case 'E': return {x + 1, y};
            case 'S': return {x, y + 1};
            default: return {x - 1, y};
        }
    }

    bool onMap() const { return x >= 0 && x < SIZE && y >= 0 && y < SIZE; }

    int index() const { return y * SIZE + x; }
};

using Cells = std::bitset<CELL_COUNT>;

bool has(const Cells &cells, Cell cell) { return cell.onMap() && cells[cell.index()]; }

// The cells within the given number of steps from start, over free cells.
Cells reach(Cell start, const Cells &free, int steps = CELL_COUNT) {
    Cells reached;
    reached.set(start.index());
    std::vector<Cell> frontier = {start};
    for (int taken = 0; taken < steps && !frontier.empty(); taken++) {
        std::vector<Cell> further;
        for (Cell cell : frontier) {
            for (char direction : DIRECTIONS) {
                Cell next = cell.step(direction);
                if (has(free, next) && !has(reached, next)) {
                    reached.set(next.index());
                    further.push_back(next);
                }
            }
        }
        frontier = further;
    }
    return reached;
}

// One turn's input.
struct Turn {
    Cell at;
    int life = 0;
    int enemyLife = 0;
    // The charges that each of DEVICES lacks: 0 is ready, -1 is not in this league.
    std::array<int, 4> missing{};
    // Y or N after a sonar, else NA.
    std::string sonar;
    // The words of each order, such as {{"MOVE", "N"}, {"TORPEDO", "3", "5"}}.
    std::vector<std::vector<std::string>> enemyOrders;
};

// The first device that lacks a charge, or else the torpedo.
const char *deviceToCharge(const Turn &turn) {
    for (std::size_t i = 0; i < DEVICES.size(); i++) {
        if (turn.missing[i] > 0) {
            return DEVICES[i];
        }
    }
    return "TORPEDO";
}

struct Bot {
    int seat = 0;
    Cells water;
    // The cells visited since the last surfacing.
    Cells trail;

    // Start in the largest body of water: some maps have lakes.
    Cell place() const {
        Cell best;
        std::size_t mostRoom = 0;
        for (int index = 0; index < CELL_COUNT; index++) {
            if (!water[index]) {
                continue;
            }
            Cell cell{index % SIZE, index / SIZE};
            std::size_t room = reach(cell, water).count();
            if (room > mostRoom) {
                best = cell;
                mostRoom = room;
            }
        }
        return best;
    }

    // Return the line of a turn's orders.
    std::string play(const Turn &turn) {
        trail.set(turn.at.index());
        observe(turn);
        std::string line;
        for (const std::string &order : attack(turn)) {
            line += order + "|";
        }
        return line + sail(turn);
    }

    // YOUR STRATEGY: work out from turn.enemyOrders where the enemy can be.
    void observe([[maybe_unused]] const Turn &turn) {}

    // YOUR STRATEGY: when turn.missing[0] is 0, you can return {"TORPEDO x y"}.
    std::vector<std::string> attack([[maybe_unused]] const Turn &turn) { return {}; }

    // Move where there is most room, along walls, and charge the first device that needs it.
    std::string sail(const Turn &turn) {
        Cells free = water & ~trail;
        char best = 0;
        double bestScore = 0;
        for (char direction : DIRECTIONS) {
            Cell cell = turn.at.step(direction);
            if (!has(free, cell)) {
                continue;
            }
            std::size_t room = reach(cell, free).count();
            std::size_t freeNearby = reach(cell, free, 1).count();
            double score = ROOM_WEIGHT * room - WALL_WEIGHT * freeNearby;
            if (best == 0 || score > bestScore) {
                best = direction;
                bestScore = score;
            }
        }
        if (best == 0) {
            trail.reset();
            return "SURFACE";
        }
        return std::string("MOVE ") + best + " " + deviceToCharge(turn);
    }
};

std::vector<std::string> split(const std::string &text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    std::string part;
    while (std::getline(stream, part, separator)) {
        parts.push_back(part);
    }
    return parts;
}

// Read the seat and the map.
Bot readBot() {
    Bot bot;
    int width = 0;
    int height = 0;
    std::cin >> width >> height >> bot.seat;
    for (int y = 0; y < height; y++) {
        std::string row;
        std::cin >> row;
        for (int x = 0; x < width; x++) {
            Cell cell{x, y};
            bot.water[cell.index()] = row.at(x) == '.';
        }
    }
    return bot;
}

// Read a turn's input. Return false when the input ends.
bool readTurn(Turn &turn) {
    std::cin >> turn.at.x >> turn.at.y >> turn.life >> turn.enemyLife;
    for (int &charges : turn.missing) {
        std::cin >> charges;
    }
    std::cin >> turn.sonar >> std::ws;
    std::string enemyLine;
    std::getline(std::cin, enemyLine);
    turn.enemyOrders.clear();
    if (enemyLine != "NA") {
        for (const std::string &order : split(enemyLine, '|')) {
            turn.enemyOrders.push_back(split(order, ' '));
        }
    }
    return !std::cin.fail();
}

int main() {
    Bot bot = readBot();
    Cell start = bot.place();
    std::cout << start.x << " " << start.y << std::endl;
    Turn turn;
    while (readTurn(turn)) {
        std::cout << bot.play(turn) << std::endl;
    }
}
