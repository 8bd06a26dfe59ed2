// A starter bot for SubSim. Put your strategy in choose. Print to stderr to debug.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // The least that sonar reports for a submarine. A mine has size 10.
    MIN_SUB_SIZE = 50,
};

// These are enough for any league.
enum { MAX_SIDE = 200, MAX_SUBS = 20, MAX_CONTACTS = 100 * MAX_SUBS, MAX_LINE = 4096 };

static const char DIRECTIONS[] = "NESW";

// A square counts from 1 in the north-west corner.
typedef struct {
    int x;
    int y;
} Square;

typedef struct {
    Square at;
    bool active;
    // The rest of its I line, such as "|shields=3|sonar_range=2". See info.
    char pairs[MAX_LINE];
} Sub;

static int width;
static int height;
static bool obstacles[MAX_SIDE + 1][MAX_SIDE + 1];
// By id.
static Sub subs[MAX_SUBS];
static int fleet_size = 1;
// What the last turn's pings found.
static Square contacts[MAX_CONTACTS];
static int contact_count;

// The value of shields, sonar_range, torpedo_range, max_sonar, ..., or 0 if the submarine's line has none.
static int info(const Sub *sub, const char *key) {
    char prefix[MAX_LINE];
    snprintf(prefix, sizeof prefix, "|%s=", key);
    const char *pair = strstr(sub->pairs, prefix);
    return pair ? atoi(pair + strlen(prefix)) : 0;
}

static Square step(Square from, char direction) {
    switch (direction) {
        case 'N': return (Square){from.x, from.y - 1};
        case 'E': return (Square){from.x + 1, from.y};
        case 'S': return (Square){from.x, from.y + 1};
        default: return (Square){from.x - 1, from.y};
    }
}

static int steps_between(Square a, Square b) { return abs(a.x - b.x) + abs(a.y - b.y); }

static bool is_open(Square at) {
    bool on_map = at.x >= 1 && at.x <= width && at.y >= 1 && at.y <= height;
    return on_map && !obstacles[at.x][at.y];
}

static bool would_hit_own(Square explosion) {
    for (int id = 0; id < fleet_size; id++) {
        if (abs(subs[id].at.x - explosion.x) <= 1 && abs(subs[id].at.y - explosion.y) <= 1) {
            return true;
        }
    }
    return false;
}

// YOUR STRATEGY: print one submarine's command.
// This one wanders, pings, and fires at what it hears.
static void choose(int turn, int id) {
    const Sub *sub = &subs[id];
    int torpedo_range = info(sub, "torpedo_range");
    for (int i = 0; i < contact_count; i++) {
        if (steps_between(sub->at, contacts[i]) <= torpedo_range && !would_hit_own(contacts[i])) {
            printf("F|%d|%d|%d|%d\n", turn, id, contacts[i].x, contacts[i].y);
            return;
        }
    }

    char directions[sizeof DIRECTIONS];
    int direction_count = 0;
    for (const char *direction = DIRECTIONS; *direction; direction++) {
        if (is_open(step(sub->at, *direction))) {
            directions[direction_count++] = *direction;
        }
    }
    // How far the bot charges its torpedo and its sonar. `referee tune` can set it.
    const double wanted_range = getenv("WANTED_RANGE") ? atof(getenv("WANTED_RANGE")) : 5;
    bool sonar_ready = info(sub, "sonar_range") >= wanted_range || info(sub, "max_sonar");
    if (sonar_ready || direction_count == 0) {
        printf("P|%d|%d\n", turn, id);
        return;
    }
    // Charging what is full damages the reactor.
    bool torpedo_ready = torpedo_range >= wanted_range || info(sub, "max_torpedo");
    printf("M|%d|%d|%c|%s\n", turn, id, directions[rand() % direction_count], torpedo_ready ? "Sonar" : "Torpedo");
}

// Return the next line of the input, which is valid until the next call. The bot ends when its input does.
static const char *read_line(void) {
    static char line[MAX_LINE];
    if (!fgets(line, sizeof line, stdin)) {
        exit(0);
    }
    return line;
}

// Read the greeting and the settings.
static void read_greeting(void) {
    char title[MAX_LINE] = "";
    int setting_count = 0;
    sscanf(read_line(), "C|%*[^|]|%[^|]|%d|%d|%d", title, &width, &height, &setting_count);
    // The title varies with the game's seed, so seeding with it lets a game be played again.
    unsigned seed = 0;
    for (const char *letter = title; *letter; letter++) {
        seed = 31 * seed + *letter;
    }
    srand(seed);

    for (int i = 0; i < setting_count; i++) {
        const char *line = read_line();
        Square at;
        if (sscanf(line, "V|Obstacle|%d|%d", &at.x, &at.y) == 2) {
            obstacles[at.x][at.y] = true;
        }
        sscanf(line, "V|SubsPerPlayer|%d", &fleet_size);
    }
}

// Send a name, and a starting square for each submarine.
static void join(void) {
    printf("J|Starter");
    for (int id = 0; id < fleet_size; id++) {
        Square start;
        do {
            start.x = 1 + rand() % width;
            start.y = 1 + rand() % height;
        } while (!is_open(start));
        printf("|%d|%d", start.x, start.y);
    }
    printf("\n");
    fflush(stdout);
}

static void read_sub_info(const char *line) {
    Sub sub;
    int id, active;
    if (sscanf(line, "I|%*d|%d|%d|%d|%d%s", &id, &sub.at.x, &sub.at.y, &active, sub.pairs) == 5) {
        sub.active = active == 1;
        subs[id] = sub;
    }
}

// Take in something that a ping found.
static void read_object(const char *line) {
    Square at = {0, 0};
    long long size = 0; // an obstacle's does not fit an int
    sscanf(line, "O|%*d|%d|%d|%lld", &at.x, &at.y, &size);
    if (size >= MIN_SUB_SIZE && is_open(at) && contact_count < MAX_CONTACTS) {
        contacts[contact_count++] = at;
    }
}

static void play_turn(int turn) {
    for (int id = 0; id < fleet_size; id++) {
        if (subs[id].active) {
            choose(turn, id);
        }
    }
    fflush(stdout);
    contact_count = 0;
}

int main(void) {
    read_greeting();
    join();
    while (true) {
        const char *line = read_line();
        if (line[1] != '|') { // an error is plain text
            fprintf(stderr, "error: %s", line);
        } else if (line[0] == 'I') {
            read_sub_info(line);
        } else if (line[0] == 'O') {
            read_object(line);
        } else if (line[0] == 'B') { // a turn begins
            play_turn(atoi(line + 2));
        } else if (line[0] == 'F') { // the game is finished
            return 0;
        }
        // D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
    }
}
