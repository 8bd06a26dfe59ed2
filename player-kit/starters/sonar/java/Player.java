import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.StringJoiner;

/**
 * A starter bot for Sonar. Put your strategy in choose. Print to System.err to debug.
 *
 * <p>The first use of a lambda, a stream or + on strings costs a JVM tens of milliseconds. If you need one, use it once
 * in main before the loop, because the first turn has time to spare.
 */
class Player {
    /** With fewer cells to aim at, the bot fires at random. `referee tune` can set it. */
    static final double MIN_TARGETS = Double.parseDouble(System.getenv().getOrDefault("MIN_TARGETS", "1"));

    enum Heading {
        E(0, 1), NE(1, 0), NW(1, -1), W(0, -1), SW(-1, 0), SE(-1, 1);

        final int rowStep;
        final int columnStep;

        Heading(int rowStep, int columnStep) {
            this.rowStep = rowStep;
            this.columnStep = columnStep;
        }
    }

    static class Cell {
        /** From 0 for "a". */
        final int row;
        final int column;

        Cell(int row, int column) {
            this.row = row;
            this.column = column;
        }

        /** Read a name such as "f15", with or without the "*" that marks damage. */
        static Cell parse(String name) {
            return new Cell(name.charAt(0) - 'a', Integer.parseInt(name.substring(1).replace("*", "")));
        }

        @Override
        public String toString() {
            return new StringBuilder().append((char) ('a' + row)).append(column).toString();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Cell && row == ((Cell) other).row && column == ((Cell) other).column;
        }

        @Override
        public int hashCode() {
            return 31 * column + row;
        }
    }

    static class Sub {
        Heading heading;
        /** The bow first. */
        final List<Cell> cells = new ArrayList<>();
        final List<Boolean> damaged = new ArrayList<>();
    }

    static class Shot {
        Cell at;
        /** HIT, SUNK, or the distance to the nearest submarine. */
        String result;
    }

    /** What everyone saw of one turn. */
    static class Report {
        int turn;
        int seat;
        final List<Shot> shots = new ArrayList<>();
        /** The enemies' damaged segments after that turn. */
        final List<Cell> damaged = new ArrayList<>();
    }

    /** One turn's input. */
    static class Turn {
        int number;
        /** The most that you may fire. */
        int shots;
        /** Your own, before this turn's step. */
        final List<Sub> subs = new ArrayList<>();
        /** One for each turn from your last on. */
        final List<Report> reports = new ArrayList<>();
    }

    /** The number of rows. Each has twice as many cells. */
    int size;
    int players;
    int seat;
    boolean hideHits;

    /**
     * YOUR STRATEGY: return the cells to fire at, or none to fire at random.
     * Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
     */
    List<Cell> choose(Turn turn) {
        List<Cell> targets = new ArrayList<>();
        if (turn.reports.isEmpty()) {
            return targets;
        }
        List<Cell> candidates = new ArrayList<>();
        for (Cell damaged : turn.reports.get(turn.reports.size() - 1).damaged) {
            // The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
            candidates.add(damaged);
            for (Heading heading : Heading.values()) {
                candidates.add(step(step(damaged, heading), heading));
            }
        }
        List<Cell> own = new ArrayList<>();
        for (Sub sub : turn.subs) {
            for (Cell cell : sub.cells) {
                own.add(step(cell, sub.heading));
            }
        }
        candidates.removeAll(own);
        if (candidates.size() < MIN_TARGETS) {
            return targets;
        }
        // There may be more cells than shots, so each turn starts at another one.
        for (int i = 0; i < Math.min(turn.shots, candidates.size()); i++) {
            targets.add(candidates.get((turn.number + i) % candidates.size()));
        }
        return targets;
    }

    /** Go one step, across the edges too. */
    Cell step(Cell cell, Heading heading) {
        int row = cell.row + heading.rowStep;
        int column = cell.column + heading.columnStep;
        // The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
        int crossings = Math.floorDiv(row, size);
        row -= crossings * size;
        column += crossings * size / 2;
        int firstColumn = 1 + (size - 1 - row) / 2;
        int width = 2 * size;
        return new Cell(row, firstColumn + Math.floorMod(column - firstColumn, width));
    }

    /** Read a word that has commas between its items. OUT and NA stand for none. */
    static String[] readList(Scanner input) {
        String word = input.next();
        return word.equals("OUT") || word.equals("NA") ? new String[0] : word.split(",");
    }

    static Sub readSub(Scanner input) {
        Sub sub = new Sub();
        sub.heading = Heading.valueOf(input.next());
        for (String name : readList(input)) {
            sub.cells.add(Cell.parse(name));
            sub.damaged.add(name.endsWith("*"));
        }
        return sub;
    }

    static Report readReport(Scanner input) {
        Report report = new Report();
        report.turn = input.nextInt();
        report.seat = input.nextInt();
        for (String text : readList(input)) {
            String[] parts = text.split("=");
            Shot shot = new Shot();
            shot.at = Cell.parse(parts[0]);
            shot.result = parts[1];
            report.shots.add(shot);
        }
        for (String name : readList(input)) {
            report.damaged.add(Cell.parse(name));
        }
        input.next(); // AIMED or RANDOM
        return report;
    }

    static Turn readTurn(Scanner input) {
        Turn turn = new Turn();
        turn.number = input.nextInt();
        turn.shots = input.nextInt();
        int subCount = input.nextInt();
        int reportCount = input.nextInt();
        for (int i = 0; i < subCount; i++) {
            turn.subs.add(readSub(input));
        }
        for (int i = 0; i < reportCount; i++) {
            turn.reports.add(readReport(input));
        }
        return turn;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        Player bot = new Player();
        bot.size = input.nextInt();
        bot.players = input.nextInt();
        bot.seat = input.nextInt();
        bot.hideHits = input.nextInt() == 1;
        while (input.hasNext()) {
            StringJoiner move = new StringJoiner(",").setEmptyValue("random");
            for (Cell target : bot.choose(readTurn(input))) {
                move.add(target.toString());
            }
            System.out.println(move);
        }
    }
}
