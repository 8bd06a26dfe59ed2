import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
 * Put your strategy in observe and attack. Print to System.err to debug.
 *
 * <p>A cell is the number y * SIZE + x.
 *
 * <p>The first use of a lambda, a stream or + on strings costs a JVM tens of milliseconds. If you need one, use it once
 * in the method place, because the first turn has time to spare.
 */
class Player {
    static final int SIZE = 15;
    static final int CELL_COUNT = SIZE * SIZE;
    /** Stands for any cell beyond the edge. It is never water. */
    static final int OFF_MAP = CELL_COUNT;
    static final char[] DIRECTIONS = {'N', 'E', 'S', 'W'};
    static final String[] DEVICES = {"TORPEDO", "SONAR", "SILENCE", "MINE"};
    /** One cell of room counts for more than all of a cell's free neighbours. */
    static final int ROOM_WEIGHT = 10;
    /** How much the bot likes walls; below 0 it likes open water. `referee tune` can set it. */
    static final double WALL_WEIGHT = Double.parseDouble(System.getenv().getOrDefault("WALL_WEIGHT", "1"));

    /** One turn's input. */
    static class Turn {
        int at;
        int life;
        int enemyLife;
        /** The charges that each of DEVICES lacks: 0 is ready, -1 is not in this league. */
        final int[] missing = new int[DEVICES.length];
        /** Y or N after a sonar, else NA. */
        String sonar;
        /** The words of each order, such as [["MOVE", "N"], ["TORPEDO", "3", "5"]]. */
        final List<String[]> enemyOrders = new ArrayList<>();
    }

    int seat;
    final BitSet water = new BitSet();
    /** The cells visited since the last surfacing. */
    final BitSet trail = new BitSet();

    static int step(int cell, char direction) {
        int x = cell % SIZE;
        int y = cell / SIZE;
        if (direction == 'N') {
            y--;
        } else if (direction == 'E') {
            x++;
        } else if (direction == 'S') {
            y++;
        } else {
            x--;
        }
        boolean onMap = x >= 0 && x < SIZE && y >= 0 && y < SIZE;
        return onMap ? y * SIZE + x : OFF_MAP;
    }

    /** The cells within the given number of steps from start, over free cells. */
    static BitSet reach(int start, BitSet free, int steps) {
        BitSet reached = new BitSet();
        reached.set(start);
        BitSet frontier = (BitSet) reached.clone();
        for (int taken = 0; taken < steps && !frontier.isEmpty(); taken++) {
            BitSet further = new BitSet();
            for (int cell = frontier.nextSetBit(0); cell >= 0; cell = frontier.nextSetBit(cell + 1)) {
                for (char direction : DIRECTIONS) {
                    further.set(step(cell, direction));
                }
            }
            further.and(free);
            further.andNot(reached);
            reached.or(further);
            frontier = further;
        }
        return reached;
    }

    /** The first device that lacks a charge, or else the torpedo. */
    static String deviceToCharge(Turn turn) {
        for (int i = 0; i < DEVICES.length; i++) {
            if (turn.missing[i] > 0) {
                return DEVICES[i];
            }
        }
        return "TORPEDO";
    }

    /** Start in the largest body of water: some maps have lakes. */
    int place() {
        BitSet unexplored = (BitSet) water.clone();
        BitSet largest = new BitSet();
        while (!unexplored.isEmpty()) {
            BitSet lake = reach(unexplored.nextSetBit(0), unexplored, CELL_COUNT);
            if (lake.cardinality() > largest.cardinality()) {
                largest = lake;
            }
            unexplored.andNot(lake);
        }
        return largest.nextSetBit(0);
    }

    /** Returns the line of a turn's orders. */
    String play(Turn turn) {
        trail.set(turn.at);
        observe(turn);
        List<String> orders = new ArrayList<>(attack(turn));
        orders.add(sail(turn));
        return String.join("|", orders);
    }

    /** YOUR STRATEGY: work out from turn.enemyOrders where the enemy can be. */
    void observe(Turn turn) {}

    /** YOUR STRATEGY: when turn.missing[0] is 0, you can return List.of("TORPEDO x y"). */
    List<String> attack(Turn turn) {
        return List.of();
    }

    /** Move where there is most room, along walls, and charge the first device that needs it. */
    String sail(Turn turn) {
        BitSet free = (BitSet) water.clone();
        free.andNot(trail);
        char best = 0;
        double bestScore = 0;
        for (char direction : DIRECTIONS) {
            int cell = step(turn.at, direction);
            if (!free.get(cell)) {
                continue;
            }
            int room = reach(cell, free, CELL_COUNT).cardinality();
            int freeNearby = reach(cell, free, 1).cardinality();
            double score = ROOM_WEIGHT * room - WALL_WEIGHT * freeNearby;
            if (best == 0 || score > bestScore) {
                best = direction;
                bestScore = score;
            }
        }
        if (best == 0) {
            trail.clear();
            return "SURFACE";
        }
        return String.join(" ", "MOVE", String.valueOf(best), deviceToCharge(turn));
    }

    /** Reads the seat and the map. */
    static Player readBot(BufferedReader input) throws IOException {
        Player bot = new Player();
        String[] widthHeightSeat = input.readLine().split(" ");
        bot.seat = Integer.parseInt(widthHeightSeat[2]);
        for (int y = 0; y < SIZE; y++) {
            String row = input.readLine();
            for (int x = 0; x < SIZE; x++) {
                bot.water.set(y * SIZE + x, row.charAt(x) == '.');
            }
        }
        return bot;
    }

    /** Returns null when the input ends. */
    static Turn readTurn(BufferedReader input) throws IOException {
        String status = input.readLine();
        if (status == null) {
            return null;
        }
        String[] numbers = status.split(" ");
        int x = Integer.parseInt(numbers[0]);
        int y = Integer.parseInt(numbers[1]);
        Turn turn = new Turn();
        turn.at = y * SIZE + x;
        turn.life = Integer.parseInt(numbers[2]);
        turn.enemyLife = Integer.parseInt(numbers[3]);
        for (int i = 0; i < DEVICES.length; i++) {
            turn.missing[i] = Integer.parseInt(numbers[4 + i]);
        }
        turn.sonar = input.readLine();
        String enemyLine = input.readLine();
        if (!enemyLine.equals("NA")) {
            for (String order : enemyLine.split("\\|")) {
                turn.enemyOrders.add(order.split(" "));
            }
        }
        return turn;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        Player bot = readBot(input);
        int start = bot.place();
        int x = start % SIZE;
        int y = start / SIZE;
        System.out.println(x + " " + y);
        while (true) {
            Turn turn = readTurn(input);
            if (turn == null) {
                return;
            }
            System.out.println(bot.play(turn));
        }
    }
}
