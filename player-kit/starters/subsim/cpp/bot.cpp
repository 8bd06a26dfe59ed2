// A starter bot for SubSim. Put your strategy in Bot::choose. Print to std::cerr to debug.
#include <compare>
#include <cstdlib>
#include <iostream>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>

// The least that sonar reports for a submarine. A mine has size 10.
constexpr int MIN_SUB_SIZE = 50;
// How far the bot charges its torpedo and its sonar. `referee tune` can set it.
const double WANTED_RANGE = std::getenv("WANTED_RANGE") ? std::atof(std::getenv("WANTED_RANGE")) : 5;

// The parts of a line.
using Fields = std::vector<std::string>;

// A square counts from 1 in the north-west corner.
struct Square {
    int x = 0;
    int y = 0;

    auto operator<=>(const Square &) const = default;

    Square step(char direction) const {
        switch (direction) {
            case 'N': return {x, y - 1};
            case 'E': return {x + 1, y};
            case 'S': return {x, y + 1};
            default: return {x - 1, y};
        }
    }

    int stepsTo(Square other) const { return std::abs(x - other.x) + std::abs(y - other.y); }

    bool inBlastOf(Square explosion) const { return std::abs(x - explosion.x) <= 1 && std::abs(y - explosion.y) <= 1; }
};

struct Sub {
    Square at;
    bool active = false;
    std::map<std::string, int> pairs;

    // The value of shields, sonar_range, torpedo_range, max_sonar, ..., or 0 if the submarine's line has none.
    int info(const std::string &key) const { return pairs.contains(key) ? pairs.at(key) : 0; }
};

// What one submarine does in a turn: a letter, and the values that follow the turn and the id.
struct Command {
    char letter;
    Fields values;
};

// Read a line. The bot ends when its input does.
Fields readFields() {
    std::string line;
    if (!std::getline(std::cin, line)) {
        std::exit(0);
    }
    Fields fields;
    std::istringstream stream(line);
    std::string field;
    while (std::getline(stream, field, '|')) {
        fields.push_back(field);
    }
    return fields;
}

struct Bot {
    int width = 0;
    int height = 0;
    std::set<Square> obstacles;
    // By id.
    std::vector<Sub> subs = std::vector<Sub>(1);
    // What the last turn's pings found.
    std::vector<Square> contacts;
    std::mt19937 random;

    // YOUR STRATEGY: return one submarine's command.
    // This one wanders, pings, and fires at what it hears.
    Command choose(const Sub &sub) {
        int torpedoRange = sub.info("torpedo_range");
        for (Square contact : contacts) {
            if (sub.at.stepsTo(contact) <= torpedoRange && !wouldHitOwn(contact)) {
                return {'F', {std::to_string(contact.x), std::to_string(contact.y)}};
            }
        }

        std::vector<std::string> directions;
        for (char direction : {'N', 'E', 'S', 'W'}) {
            if (isOpen(sub.at.step(direction))) {
                directions.push_back({direction});
            }
        }
        bool sonarReady = sub.info("sonar_range") >= WANTED_RANGE || sub.info("max_sonar");
        if (sonarReady || directions.empty()) {
            return {'P', {}};
        }
        // Charging what is full damages the reactor.
        bool torpedoReady = torpedoRange >= WANTED_RANGE || sub.info("max_torpedo");
        return {'M', {directions[random() % directions.size()], torpedoReady ? "Sonar" : "Torpedo"}};
    }

    bool wouldHitOwn(Square explosion) const {
        for (const Sub &own : subs) {
            if (own.at.inBlastOf(explosion)) {
                return true;
            }
        }
        return false;
    }

    bool isOpen(Square at) const {
        bool onMap = at.x >= 1 && at.x <= width && at.y >= 1 && at.y <= height;
        return onMap && !obstacles.contains(at);
    }

    // Read C|version|title|width|height|n, and then n settings.
    void readGreeting() {
        Fields greeting = readFields();
        // The title varies with the game's seed, so seeding with it lets a game be played again.
        std::seed_seq seed(greeting[2].begin(), greeting[2].end());
        random.seed(seed);
        width = std::stoi(greeting[3]);
        height = std::stoi(greeting[4]);
        for (int i = 0; i < std::stoi(greeting[5]); i++) {
            Fields setting = readFields();
            if (setting[1] == "Obstacle") {
                obstacles.insert({std::stoi(setting[2]), std::stoi(setting[3])});
            } else if (setting[1] == "SubsPerPlayer") {
                subs.resize(std::stoi(setting[2]));
            }
        }
    }

    // Send a name, and a starting square for each submarine.
    void join() {
        std::cout << "J|Starter";
        for (Sub &sub : subs) {
            do {
                sub.at.x = 1 + random() % width;
                sub.at.y = 1 + random() % height;
            } while (!isOpen(sub.at));
            std::cout << '|' << sub.at.x << '|' << sub.at.y;
        }
        std::cout << std::endl;
    }

    // Take in I|turn|id|x|y|active|key=value|...
    void readSubInfo(const Fields &fields) {
        Sub sub;
        sub.at = {std::stoi(fields[3]), std::stoi(fields[4])};
        sub.active = fields[5] == "1";
        for (std::size_t i = 6; i < fields.size(); i++) {
            std::size_t equals = fields[i].find('=');
            sub.pairs[fields[i].substr(0, equals)] = std::stoi(fields[i].substr(equals + 1));
        }
        subs.at(std::stoi(fields[2])) = sub;
    }

    // Take in something that a ping found: O|turn|x|y|size.
    void readObject(const Fields &fields) {
        Square at{std::stoi(fields[2]), std::stoi(fields[3])};
        long long size = std::stoll(fields[4]); // an obstacle's does not fit an int
        if (size >= MIN_SUB_SIZE && isOpen(at)) {
            contacts.push_back(at);
        }
    }

    void playTurn(const std::string &turn) {
        for (std::size_t id = 0; id < subs.size(); id++) {
            if (!subs[id].active) {
                continue;
            }
            Command command = choose(subs[id]);
            std::cout << command.letter << '|' << turn << '|' << id;
            for (const std::string &value : command.values) {
                std::cout << '|' << value;
            }
            std::cout << std::endl;
        }
        contacts.clear();
    }
};

int main() {
    Bot bot;
    bot.readGreeting();
    bot.join();
    while (true) {
        Fields fields = readFields();
        const std::string &kind = fields.at(0);
        if (kind == "I") {
            bot.readSubInfo(fields);
        } else if (kind == "O") {
            bot.readObject(fields);
        } else if (kind == "B") { // a turn begins
            bot.playTurn(fields[1]);
        } else if (kind == "F") { // the game is finished
            return 0;
        } else if (kind.size() > 1) { // an error is plain text
            std::cerr << "error: " << kind << std::endl;
        }
        // D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
    }
}
