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
 * <p>A cell is the number y * SIZE + x. The first use of a lambda, a stream or + on strings costs a JVM tens of
 * milliseconds, so use yours once in place, where there is time.
 */
class Player {
    static final int SIZE = 15;
    static final int OFF_MAP = SIZE * SIZE;
    static final char[] DIRECTIONS = {'N', 'E', 'S', 'W'};
    static final String[] DEVICES = {"TORPEDO", "SONAR", "SILENCE", "MINE"};

    static class Turn {
        int at;
        int life;
        int enemyLife;
        /** The charges that each of DEVICES lacks: 0 is ready, -1 is not in this league. */
        final int[] missing = new int[DEVICES.length];
        /** Y or N after a sonar, else NA. */
        String sonar;
        /** Such as [["MOVE", "N"], ["TORPEDO", "3", "5"]]. */
        final List<String[]> enemyOrders = new ArrayList<>();
    }

    int seat;
    final BitSet water = new BitSet();
    final BitSet trail = new BitSet();

    static int step(int cell, char direction) {
        int x = cell % SIZE + (direction == 'E' ? 1 : direction == 'W' ? -1 : 0);
        int y = cell / SIZE + (direction == 'S' ? 1 : direction == 'N' ? -1 : 0);
        return x < 0 || x >= SIZE || y < 0 || y >= SIZE ? OFF_MAP : y * SIZE + x;
    }

    /** The cells at most so many steps from start, over free cells. */
    static BitSet reach(int start, BitSet free, int steps) {
        BitSet reached = new BitSet();
        reached.set(start);
        for (BitSet edge = (BitSet) reached.clone(); !edge.isEmpty() && steps > 0; steps--) {
            BitSet further = new BitSet();
            for (int cell = edge.nextSetBit(0); cell >= 0; cell = edge.nextSetBit(cell + 1)) {
                for (char direction : DIRECTIONS) further.set(step(cell, direction));
            }
            further.and(free);
            further.andNot(reached);
            reached.or(further);
            edge = further;
        }
        return reached;
    }

    /** Start in the largest body of water: some maps have lakes. */
    int place() {
        BitSet left = (BitSet) water.clone();
        BitSet largest = new BitSet();
        while (!left.isEmpty()) {
            BitSet lake = reach(left.nextSetBit(0), left, SIZE * SIZE);
            if (lake.cardinality() > largest.cardinality()) largest = lake;
            left.andNot(lake);
        }
        return largest.nextSetBit(0);
    }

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
        int mostComfort = 0;
        for (char direction : DIRECTIONS) {
            int cell = step(turn.at, direction);
            if (!free.get(cell)) continue;
            int comfort = 10 * reach(cell, free, SIZE * SIZE).cardinality() - reach(cell, free, 1).cardinality();
            if (comfort > mostComfort) {
                best = direction;
                mostComfort = comfort;
            }
        }
        if (best == 0) {
            trail.clear();
            return "SURFACE";
        }
        int device = 0;
        while (device < DEVICES.length && turn.missing[device] <= 0) device++;
        return String.join(" ", "MOVE", String.valueOf(best), DEVICES[device % DEVICES.length]);
    }

    /** Returns null when the input ends. */
    static Turn readTurn(BufferedReader input) throws IOException {
        String status = input.readLine();
        if (status == null) return null;
        String[] numbers = status.split(" ");
        Turn turn = new Turn();
        turn.at = Integer.parseInt(numbers[1]) * SIZE + Integer.parseInt(numbers[0]);
        turn.life = Integer.parseInt(numbers[2]);
        turn.enemyLife = Integer.parseInt(numbers[3]);
        for (int i = 0; i < DEVICES.length; i++) turn.missing[i] = Integer.parseInt(numbers[4 + i]);
        turn.sonar = input.readLine();
        String revealed = input.readLine();
        if (!revealed.equals("NA")) {
            for (String order : revealed.split("\\|")) turn.enemyOrders.add(order.split(" "));
        }
        return turn;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        Player bot = new Player();
        bot.seat = Integer.parseInt(input.readLine().split(" ")[2]);
        for (int y = 0; y < SIZE; y++) {
            String row = input.readLine();
            for (int x = 0; x < SIZE; x++) bot.water.set(y * SIZE + x, row.charAt(x) == '.');
        }
        int start = bot.place();
        System.out.println(start % SIZE + " " + start / SIZE);
        for (Turn turn = readTurn(input); turn != null; turn = readTurn(input)) System.out.println(bot.play(turn));
    }
}
