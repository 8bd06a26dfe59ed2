// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in observe and attack. Print to stderr to debug.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 15,
    CELL_COUNT = SIZE * SIZE,
    // Stands for any cell beyond the edge. It is never water.
    OFF_MAP = CELL_COUNT,
    // One cell of room counts for more than all of a cell's free neighbours.
    ROOM_WEIGHT = 10,
    MAX_LINE = 1024,
    MAX_ORDERS = 16,
};

enum { TORPEDO, SONAR, SILENCE, MINE, DEVICE_COUNT };
static const char *const DEVICES[DEVICE_COUNT] = {"TORPEDO", "SONAR", "SILENCE", "MINE"};
static const char DIRECTIONS[] = "NESW";

// y * SIZE + x
typedef int Cell;

// A set of cells.
typedef struct {
    bool has[CELL_COUNT + 1];
} Cells;

// One turn's input.
typedef struct {
    Cell at;
    int life;
    int enemy_life;
    // The charges that each device lacks: 0 is ready, -1 is not in this league.
    int missing[DEVICE_COUNT];
    // Y or N after a sonar, else NA.
    char sonar[3];
    // Such as {"MOVE N", "TORPEDO 3 5"}.
    char enemy_orders[MAX_ORDERS][MAX_LINE];
    int enemy_order_count;
} Turn;

static int seat;
static Cells water;
// The cells visited since the last surfacing.
static Cells trail;

static Cell step(Cell cell, char direction) {
    int x = cell % SIZE;
    int y = cell / SIZE;
    switch (direction) {
        case 'N': y--; break;
        case 'E': x++; break;
        case 'S': y++; break;
        default: x--; break;
    }
    bool on_map = x >= 0 && x < SIZE && y >= 0 && y < SIZE;
    return on_map ? y * SIZE + x : OFF_MAP;
}

// Count the cells within the given number of steps from start, over open cells.
static int count_reach(Cell start, const Cells *open, int steps) {
    Cells reached = {0};
    reached.has[start] = true;
    Cell queue[CELL_COUNT] = {start};
    int distance[CELL_COUNT] = {0};
    int count = 1;
    for (int i = 0; i < count && distance[queue[i]] < steps; i++) {
        for (const char *direction = DIRECTIONS; *direction; direction++) {
            Cell next = step(queue[i], *direction);
            if (open->has[next] && !reached.has[next]) {
                reached.has[next] = true;
                distance[next] = distance[queue[i]] + 1;
                queue[count++] = next;
            }
        }
    }
    return count;
}

// Start in the largest body of water: some maps have lakes.
static Cell place(void) {
    Cell best = 0;
    int most_room = 0;
    for (Cell cell = 0; cell < CELL_COUNT; cell++) {
        int room = water.has[cell] ? count_reach(cell, &water, CELL_COUNT) : 0;
        if (room > most_room) {
            best = cell;
            most_room = room;
        }
    }
    return best;
}

// YOUR STRATEGY: work out from turn->enemy_orders where the enemy can be.
static void observe(const Turn *turn) { (void)turn; }

// YOUR STRATEGY: when turn->missing[TORPEDO] is 0, you can print "TORPEDO x y|". End each order with a "|".
static void attack(const Turn *turn) { (void)turn; }

// The first device that lacks a charge, or else the torpedo.
static const char *device_to_charge(const Turn *turn) {
    for (int device = 0; device < DEVICE_COUNT; device++) {
        if (turn->missing[device] > 0) {
            return DEVICES[device];
        }
    }
    return DEVICES[TORPEDO];
}

// Move where there is most room, along walls, and charge the first device that needs it.
static void sail(const Turn *turn) {
    // How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
    const double wall_weight = getenv("WALL_WEIGHT") ? atof(getenv("WALL_WEIGHT")) : 1;
    Cells open = {0};
    for (Cell cell = 0; cell < CELL_COUNT; cell++) {
        open.has[cell] = water.has[cell] && !trail.has[cell];
    }
    char best = 0;
    double best_score = 0;
    for (const char *direction = DIRECTIONS; *direction; direction++) {
        Cell cell = step(turn->at, *direction);
        if (!open.has[cell]) {
            continue;
        }
        int room = count_reach(cell, &open, CELL_COUNT);
        int free_nearby = count_reach(cell, &open, 1);
        double score = ROOM_WEIGHT * room - wall_weight * free_nearby;
        if (best == 0 || score > best_score) {
            best = *direction;
            best_score = score;
        }
    }
    if (best == 0) {
        trail = (Cells){0};
        printf("SURFACE");
        return;
    }
    printf("MOVE %c %s", best, device_to_charge(turn));
}

// Print the line of a turn's orders.
static void play(const Turn *turn) {
    trail.has[turn->at] = true;
    observe(turn);
    attack(turn);
    sail(turn);
    printf("\n");
    fflush(stdout);
}

// Read the seat and the map. Return false when the input ends.
static bool read_map(void) {
    int width, height;
    if (scanf("%d %d %d", &width, &height, &seat) != 3) {
        return false;
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            char symbol;
            if (scanf(" %c", &symbol) != 1) {
                return false;
            }
            water.has[y * SIZE + x] = symbol == '.';
        }
    }
    return true;
}

// Read a turn's input. Return false when the input ends.
static bool read_turn(Turn *turn) {
    int x, y;
    if (scanf("%d %d %d %d", &x, &y, &turn->life, &turn->enemy_life) != 4) {
        return false;
    }
    turn->at = y * SIZE + x;
    for (int device = 0; device < DEVICE_COUNT; device++) {
        if (scanf("%d", &turn->missing[device]) != 1) {
            return false;
        }
    }
    char line[MAX_LINE];
    if (scanf("%2s", turn->sonar) != 1 || scanf(" %1023[^\n]", line) != 1) {
        return false;
    }
    turn->enemy_order_count = 0;
    char *order = strcmp(line, "NA") == 0 ? NULL : strtok(line, "|");
    while (order && turn->enemy_order_count < MAX_ORDERS) {
        strcpy(turn->enemy_orders[turn->enemy_order_count++], order);
        order = strtok(NULL, "|");
    }
    return true;
}

int main(void) {
    if (!read_map()) {
        return 0;
    }
    Cell start = place();
    printf("%d %d\n", start % SIZE, start / SIZE);
    fflush(stdout);
    Turn turn;
    while (read_turn(&turn)) {
        play(&turn);
    }
    return 0;
}
