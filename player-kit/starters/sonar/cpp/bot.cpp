// A starter bot for Sonar. Put your strategy in Bot::choose. Print to std::cerr to debug.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// With fewer cells to aim at, the bot fires at random. `referee tune` can set it.
const double MIN_TARGETS = std::getenv("MIN_TARGETS") ? std::atof(std::getenv("MIN_TARGETS")) : 1;

struct Cell {
    // From 0 for "a".
    int row = 0;
    int column = 0;

    bool operator==(const Cell &) const = default;
};

struct Heading {
    std::string name;
    int rowStep = 0;
    int columnStep = 0;
};

const std::array<Heading, 6> HEADINGS = {
    {{"E", 0, 1}, {"NE", 1, 0}, {"NW", 1, -1}, {"W", 0, -1}, {"SW", -1, 0}, {"SE", -1, 1}}};

struct Sub {
    Heading heading;
    // The bow first.
    std::vector<Cell> cells;
    std::vector<bool> damaged;
};

struct Shot {
    Cell at;
    // HIT, SUNK, or the distance to the nearest submarine.
    std::string result;
};

// What everyone saw of one turn.
struct Report {
    int turn = 0;
    int seat = 0;
    std::vector<Shot> shots;
    // The enemies' damaged segments after that turn.
    std::vector<Cell> damaged;
};

// One turn's input.
struct Turn {
    int number = 0;
    // The most that you may fire.
    std::size_t shots = 0;
    // Your own, before this turn's step.
    std::vector<Sub> subs;
    // One for each turn from your last on.
    std::vector<Report> reports;
};

struct Bot {
    // The number of rows. Each has twice as many cells.
    int size = 0;
    int players = 0;
    int seat = 0;
    bool hideHits = false;

    // YOUR STRATEGY: return the cells to fire at, or none to fire at random.
    // Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
    std::vector<Cell> choose(const Turn &turn) {
        if (turn.reports.empty()) {
            return {};
        }
        std::vector<Cell> candidates;
        for (Cell damaged : turn.reports.back().damaged) {
            // The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
            candidates.push_back(damaged);
            for (const Heading &heading : HEADINGS) {
                candidates.push_back(step(step(damaged, heading), heading));
            }
        }
        // Spare your own submarines.
        for (const Sub &sub : turn.subs) {
            for (Cell cell : sub.cells) {
                std::erase(candidates, step(cell, sub.heading));
            }
        }
        if (candidates.size() < MIN_TARGETS) {
            return {};
        }
        // There may be more cells than shots, so each turn starts at another one.
        std::vector<Cell> targets;
        for (std::size_t i = 0; i < std::min(turn.shots, candidates.size()); i++) {
            targets.push_back(candidates[(turn.number + i) % candidates.size()]);
        }
        return targets;
    }

    // Go one step, across the edges too.
    Cell step(Cell cell, const Heading &heading) const {
        int row = cell.row + heading.rowStep;
        int column = cell.column + heading.columnStep;
        // The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
        int crossings = row < 0 ? -1 : row / size;
        row -= crossings * size;
        column += crossings * size / 2;
        int firstColumn = 1 + (size - 1 - row) / 2;
        int width = 2 * size;
        return {row, firstColumn + (column - firstColumn + width) % width};
    }
};

// Read a name such as "f15", whatever follows it.
Cell parseCell(const std::string &name) { return {name[0] - 'a', std::stoi(name.substr(1))}; }

std::string formatMove(const std::vector<Cell> &targets) {
    std::string move;
    for (Cell target : targets) {
        move += move.empty() ? "" : ",";
        move += static_cast<char>('a' + target.row) + std::to_string(target.column);
    }
    return move.empty() ? "random" : move;
}

// Read a word that has commas between its items. OUT and NA stand for none.
std::vector<std::string> readList() {
    std::string word;
    std::cin >> word;
    if (word == "OUT" || word == "NA") {
        return {};
    }
    std::vector<std::string> items;
    std::istringstream stream(word);
    std::string item;
    while (std::getline(stream, item, ',')) {
        items.push_back(item);
    }
    return items;
}

Sub readSub() {
    Sub sub;
    std::string headingName;
    std::cin >> headingName;
    for (const Heading &heading : HEADINGS) {
        if (heading.name == headingName) {
            sub.heading = heading;
        }
    }
    for (const std::string &name : readList()) {
        sub.cells.push_back(parseCell(name));
        sub.damaged.push_back(name.back() == '*');
    }
    return sub;
}

Report readReport() {
    Report report;
    std::cin >> report.turn >> report.seat;
    for (const std::string &text : readList()) {
        report.shots.push_back({parseCell(text), text.substr(text.find('=') + 1)});
    }
    for (const std::string &name : readList()) {
        report.damaged.push_back(parseCell(name));
    }
    std::string how; // AIMED or RANDOM
    std::cin >> how;
    return report;
}

// Read a turn's input. Return false when the input ends.
bool readTurn(Turn &turn) {
    std::size_t subCount = 0;
    std::size_t reportCount = 0;
    std::cin >> turn.number >> turn.shots >> subCount >> reportCount;
    turn.subs.resize(subCount);
    std::generate(turn.subs.begin(), turn.subs.end(), readSub);
    turn.reports.resize(reportCount);
    std::generate(turn.reports.begin(), turn.reports.end(), readReport);
    return !std::cin.fail();
}

int main() {
    Bot bot;
    std::cin >> bot.size >> bot.players >> bot.seat >> bot.hideHits;
    Turn turn;
    while (readTurn(turn)) {
        std::cout << formatMove(bot.choose(turn)) << std::endl;
    }
}
