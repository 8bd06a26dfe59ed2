// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in Bot::observe and Bot::attack. Print to std::cerr to debug.
#include <array>
#include <bitset>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

constexpr int SIZE = 15;
constexpr std::array<char, 4> DIRECTIONS = {'N', 'E', 'S', 'W'};
constexpr std::array<const char *, 4> DEVICES = {"TORPEDO", "SONAR", "SILENCE", "MINE"};

struct Cell {
    int x = 0, y = 0;
    Cell step(char direction) const {
        return {x + (direction == 'E') - (direction == 'W'), y + (direction == 'S') - (direction == 'N')};
    }
    int index() const { return y * SIZE + x; }
};

using Cells = std::bitset<SIZE * SIZE>;

bool has(const Cells &cells, Cell cell) {
    return cell.x >= 0 && cell.x < SIZE && cell.y >= 0 && cell.y < SIZE && cells[cell.index()];
}

// The cells at most so many steps from start, over free cells.
Cells reach(Cell start, const Cells &free, int steps = SIZE * SIZE) {
    Cells reached;
    reached.set(start.index());
    for (std::vector<Cell> edge = {start}; !edge.empty() && steps > 0; steps--) {
        std::vector<Cell> further;
        for (Cell cell : edge)
            for (char direction : DIRECTIONS)
                if (Cell next = cell.step(direction); has(free, next) && !has(reached, next)) {
                    reached.set(next.index());
                    further.push_back(next);
                }
        edge = further;
    }
    return reached;
}

struct Turn {
    Cell at;
    int life = 0, enemyLife = 0;
    std::array<int, 4> missing{};  // the charges that each of DEVICES lacks: 0 is ready, -1 is not in this league
    std::string sonar;             // Y or N after a sonar, else NA
    std::vector<std::vector<std::string>> enemyOrders;  // such as {{"MOVE", "N"}, {"TORPEDO", "3", "5"}}
};

struct Bot {
    int seat = 0;
    Cells water, trail;

    // Start in the largest body of water: some maps have lakes.
    Cell place() const {
        Cell best;
        std::size_t most = 0;
        for (int i = 0; i < SIZE * SIZE; i++) {
            Cell cell{i % SIZE, i / SIZE};
            std::size_t room = water[i] ? reach(cell, water).count() : 0;
            if (room > most) best = cell, most = room;
        }
        return best;
    }

    std::string play(const Turn &turn) {
        trail.set(turn.at.index());
        observe(turn);
        std::string line;
        for (const std::string &order : attack(turn)) line += order + "|";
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
        std::size_t mostComfort = 0;
        for (char direction : DIRECTIONS) {
            Cell cell = turn.at.step(direction);
            if (!has(free, cell)) continue;
            std::size_t comfort = 10 * reach(cell, free).count() - reach(cell, free, 1).count();
            if (comfort > mostComfort) best = direction, mostComfort = comfort;
        }
        if (!best) {
            trail.reset();
            return "SURFACE";
        }
        std::size_t device = 0;
        while (device < DEVICES.size() && turn.missing[device] <= 0) device++;
        return std::string("MOVE ") + best + " " + DEVICES[device % DEVICES.size()];
    }
};

std::vector<std::string> split(const std::string &text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

bool readTurn(Turn &turn) {
    std::string revealed;
    std::cin >> turn.at.x >> turn.at.y >> turn.life >> turn.enemyLife;
    for (int &charges : turn.missing) std::cin >> charges;
    std::getline(std::cin >> turn.sonar >> std::ws, revealed);
    turn.enemyOrders.clear();
    if (revealed != "NA")
        for (const std::string &order : split(revealed, '|')) turn.enemyOrders.push_back(split(order, ' '));
    return !std::cin.fail();
}

int main() {
    Bot bot;
    int width = 0, height = 0;
    std::cin >> width >> height >> bot.seat;
    for (int y = 0; y < height; y++) {
        std::string row;
        std::cin >> row;
        for (int x = 0; x < width; x++) bot.water[Cell{x, y}.index()] = row.at(x) == '.';
    }
    Cell start = bot.place();
    std::cout << start.x << " " << start.y << std::endl;
    for (Turn turn; readTurn(turn);) std::cout << bot.play(turn) << std::endl;
}
