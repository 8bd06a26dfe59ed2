// A starter bot for Sonar. Put your strategy in choose. Print to stderr to debug.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// These are enough for any league.
enum { MAX_PLAYERS = 4, MAX_SUBS = 16, MAX_LENGTH = 7, MAX_SEGMENTS = MAX_PLAYERS * MAX_SUBS * MAX_LENGTH };
enum { MAX_REPORTS = 2 * MAX_PLAYERS, MAX_WORD = 4096 };

typedef struct {
    // From 0 for "a".
    int row;
    int column;
} Cell;

typedef enum { E, NE, NW, W, SW, SE, HEADING_COUNT } Heading;
static const char *const HEADING_NAMES[HEADING_COUNT] = {"E", "NE", "NW", "W", "SW", "SE"};
static const Cell STEPS[HEADING_COUNT] = {{0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}};

typedef struct {
    Heading heading;
    int length;
    // The bow first.
    Cell cells[MAX_LENGTH];
    bool damaged[MAX_LENGTH];
} Sub;

typedef struct {
    Cell at;
    // HIT, SUNK, or the distance to the nearest submarine.
    char result[5];
} Shot;

// What everyone saw of one turn.
typedef struct {
    int turn;
    int seat;
    Shot shots[MAX_SUBS];
    int shot_count;
    // The enemies' damaged segments after that turn.
    Cell damaged[MAX_SEGMENTS];
    int damaged_count;
} Report;

// One turn's input.
typedef struct {
    int number;
    // The most that you may fire.
    int shots;
    // Your own, before this turn's step.
    Sub subs[MAX_SUBS];
    int sub_count;
    // One for each turn from your last on.
    Report reports[MAX_REPORTS];
    int report_count;
} Turn;

// The number of rows. Each has twice as many cells.
static int size;
static int players;
static int seat;
static bool hide_hits;

// Go one step, across the edges too.
static Cell step(Cell cell, Heading heading) {
    int row = cell.row + STEPS[heading].row;
    int column = cell.column + STEPS[heading].column;
    // The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
    int crossings = row < 0 ? -1 : row / size;
    row -= crossings * size;
    column += crossings * size / 2;
    int first_column = 1 + (size - 1 - row) / 2;
    int width = 2 * size;
    return (Cell){row, first_column + (column - first_column + width) % width};
}

// Whether one of your submarines will be on the cell when the shots fall.
static bool would_hit_own(const Turn *turn, Cell target) {
    for (int i = 0; i < turn->sub_count; i++) {
        const Sub *sub = &turn->subs[i];
        for (int segment = 0; segment < sub->length; segment++) {
            Cell next = step(sub->cells[segment], sub->heading);
            if (next.row == target.row && next.column == target.column) {
                return true;
            }
        }
    }
    return false;
}

// YOUR STRATEGY: put the cells to fire at in targets, and return their number, or 0 to fire at random.
// Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
static int choose(const Turn *turn, Cell targets[MAX_SUBS]) {
    if (turn->report_count == 0) {
        return 0;
    }
    const Report *latest = &turn->reports[turn->report_count - 1];
    Cell safe[MAX_SEGMENTS * (1 + HEADING_COUNT)];
    int safe_count = 0;
    for (int i = 0; i < latest->damaged_count; i++) {
        // The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
        Cell damaged = latest->damaged[i];
        if (!would_hit_own(turn, damaged)) {
            safe[safe_count++] = damaged;
        }
        for (Heading heading = 0; heading < HEADING_COUNT; heading++) {
            Cell ahead = step(step(damaged, heading), heading);
            if (!would_hit_own(turn, ahead)) {
                safe[safe_count++] = ahead;
            }
        }
    }
    // With fewer cells to aim at, the bot fires at random. `referee tune` can set it.
    const double min_targets = getenv("MIN_TARGETS") ? atof(getenv("MIN_TARGETS")) : 1;
    if (safe_count < min_targets) {
        return 0;
    }
    // There may be more cells than shots, so each turn starts at another one.
    int count = safe_count < turn->shots ? safe_count : turn->shots;
    for (int i = 0; i < count; i++) {
        targets[i] = safe[(turn->number + i) % safe_count];
    }
    return count;
}

// Return the next word of the input, which is valid until the next call. The bot ends when its input does.
static char *read_word(void) {
    static char word[MAX_WORD];
    if (scanf("%4095s", word) != 1) {
        exit(0);
    }
    return word;
}

static int read_number(void) { return atoi(read_word()); }

// Read a name such as "f15", whatever follows it.
static Cell parse_cell(const char *name) { return (Cell){name[0] - 'a', atoi(name + 1)}; }

static void read_sub(Sub *sub) {
    const char *heading = read_word();
    for (Heading each = 0; each < HEADING_COUNT; each++) {
        if (strcmp(heading, HEADING_NAMES[each]) == 0) {
            sub->heading = each;
        }
    }
    sub->length = 0;
    for (char *name = strtok(read_word(), ","); name; name = strtok(NULL, ",")) {
        sub->cells[sub->length] = parse_cell(name);
        sub->damaged[sub->length] = strchr(name, '*') != NULL;
        sub->length++;
    }
}

static void read_report(Report *report) {
    report->turn = read_number();
    report->seat = read_number();
    report->shot_count = 0;
    for (char *text = strtok(read_word(), ","); text && strcmp(text, "OUT") != 0; text = strtok(NULL, ",")) {
        Shot *shot = &report->shots[report->shot_count++];
        shot->at = parse_cell(text);
        snprintf(shot->result, sizeof shot->result, "%s", strchr(text, '=') + 1);
    }
    report->damaged_count = 0;
    for (char *name = strtok(read_word(), ","); name && strcmp(name, "NA") != 0; name = strtok(NULL, ",")) {
        report->damaged[report->damaged_count++] = parse_cell(name);
    }
    read_word(); // AIMED or RANDOM
}

static void read_turn(Turn *turn) {
    turn->number = read_number();
    turn->shots = read_number();
    turn->sub_count = read_number();
    turn->report_count = read_number();
    for (int i = 0; i < turn->sub_count; i++) {
        read_sub(&turn->subs[i]);
    }
    for (int i = 0; i < turn->report_count; i++) {
        read_report(&turn->reports[i]);
    }
}

static void print_move(const Cell targets[], int count) {
    for (int i = 0; i < count; i++) {
        printf("%s%c%d", i > 0 ? "," : "", 'a' + targets[i].row, targets[i].column);
    }
    puts(count == 0 ? "random" : "");
    fflush(stdout);
}

int main(void) {
    size = read_number();
    players = read_number();
    seat = read_number();
    hide_hits = read_number() == 1;
    while (true) {
        Turn turn;
        read_turn(&turn);
        Cell targets[MAX_SUBS];
        int count = choose(&turn, targets);
        print_move(targets, count);
    }
}
