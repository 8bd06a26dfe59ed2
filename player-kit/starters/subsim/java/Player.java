import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A starter bot for SubSim. Put your strategy in choose. Print to System.err to debug. */
class Player {
    /** The least that sonar reports for a submarine. A mine has size 10. */
    static final int MIN_SUB_SIZE = 50;
    /** How far the bot charges its torpedo and its sonar. `referee tune` can set it. */
    static final double WANTED_RANGE = Double.parseDouble(System.getenv().getOrDefault("WANTED_RANGE", "5"));

    enum Direction {
        N(0, -1), E(1, 0), S(0, 1), W(-1, 0);

        final int dx;
        final int dy;

        Direction(int dx, int dy) {
            this.dx = dx;
            this.dy = dy;
        }
    }

    /** A square counts from 1 in the north-west corner. */
    static class Square {
        final int x;
        final int y;

        Square(int x, int y) {
            this.x = x;
            this.y = y;
        }

        static Square parse(String x, String y) {
            return new Square(Integer.parseInt(x), Integer.parseInt(y));
        }

        Square step(Direction direction) {
            return new Square(x + direction.dx, y + direction.dy);
        }

        int stepsTo(Square other) {
            return Math.abs(x - other.x) + Math.abs(y - other.y);
        }

        boolean inBlastOf(Square explosion) {
            return Math.abs(x - explosion.x) <= 1 && Math.abs(y - explosion.y) <= 1;
        }
    }

    static class Sub {
        Square at;
        boolean active;
        /** shields, sonar_range, torpedo_range, max_sonar, ...; a 0 is mostly left out. */
        final Map<String, Integer> info = new HashMap<>();
    }

    /** What one submarine does in a turn: a letter, and the values that follow the turn and the id. */
    static class Command {
        final String letter;
        final Object[] values;

        Command(String letter, Object... values) {
            this.letter = letter;
            this.values = values;
        }
    }

    int width;
    int height;
    /** By x, and then y. */
    boolean[][] obstacles;
    /** By id. */
    Sub[] subs = new Sub[1];
    /** What the last turn's pings found. */
    final List<Square> contacts = new ArrayList<>();
    final Random random = new Random();

    /**
     * YOUR STRATEGY: return one submarine's command.
     * This one wanders, pings, and fires at what it hears.
     */
    Command choose(Sub sub) {
        int torpedoRange = sub.info.getOrDefault("torpedo_range", 0);
        for (Square contact : contacts) {
            if (sub.at.stepsTo(contact) <= torpedoRange && !wouldHitOwn(contact)) {
                return new Command("F", contact.x, contact.y);
            }
        }

        List<Direction> directions = new ArrayList<>();
        for (Direction direction : Direction.values()) {
            if (isOpen(sub.at.step(direction))) {
                directions.add(direction);
            }
        }
        int sonarRange = sub.info.getOrDefault("sonar_range", 0);
        boolean sonarReady = sonarRange >= WANTED_RANGE || sub.info.containsKey("max_sonar");
        if (sonarReady || directions.isEmpty()) {
            return new Command("P");
        }
        // Charging what is full damages the reactor.
        boolean torpedoReady = torpedoRange >= WANTED_RANGE || sub.info.containsKey("max_torpedo");
        return new Command("M", directions.get(random.nextInt(directions.size())), torpedoReady ? "Sonar" : "Torpedo");
    }

    boolean wouldHitOwn(Square explosion) {
        for (Sub own : subs) {
            if (own.at.inBlastOf(explosion)) {
                return true;
            }
        }
        return false;
    }

    boolean isOpen(Square at) {
        boolean onMap = at.x >= 1 && at.x <= width && at.y >= 1 && at.y <= height;
        return onMap && !obstacles[at.x][at.y];
    }

    /** Read C|version|title|width|height|n, and then n settings. */
    void readGreeting(BufferedReader input) throws IOException {
        String[] greeting = input.readLine().split("\\|");
        // The title varies with the game's seed, so seeding with it lets a game be played again.
        random.setSeed(greeting[2].hashCode());
        width = Integer.parseInt(greeting[3]);
        height = Integer.parseInt(greeting[4]);
        obstacles = new boolean[width + 1][height + 1];
        for (int i = 0; i < Integer.parseInt(greeting[5]); i++) {
            String[] setting = input.readLine().split("\\|");
            if (setting[1].equals("Obstacle")) {
                Square at = Square.parse(setting[2], setting[3]);
                obstacles[at.x][at.y] = true;
            } else if (setting[1].equals("SubsPerPlayer")) {
                subs = new Sub[Integer.parseInt(setting[2])];
            }
        }
    }

    /** Send a name, and a starting square for each submarine. */
    void join() {
        StringBuilder line = new StringBuilder("J|Starter");
        for (int id = 0; id < subs.length; id++) {
            Square start;
            do {
                start = new Square(1 + random.nextInt(width), 1 + random.nextInt(height));
            } while (!isOpen(start));
            line.append('|').append(start.x).append('|').append(start.y);
        }
        System.out.println(line);
    }

    /** Take in I|turn|id|x|y|active|key=value|... */
    void readSubInfo(String[] fields) {
        Sub sub = new Sub();
        sub.at = Square.parse(fields[3], fields[4]);
        sub.active = fields[5].equals("1");
        for (int i = 6; i < fields.length; i++) {
            String[] pair = fields[i].split("=");
            sub.info.put(pair[0], Integer.parseInt(pair[1]));
        }
        subs[Integer.parseInt(fields[2])] = sub;
    }

    /** Take in something that a ping found: O|turn|x|y|size. */
    void readObject(String[] fields) {
        Square at = Square.parse(fields[2], fields[3]);
        long size = Long.parseLong(fields[4]); // an obstacle's does not fit an int
        if (size >= MIN_SUB_SIZE && isOpen(at)) {
            contacts.add(at);
        }
    }

    void playTurn(String turn) {
        for (int id = 0; id < subs.length; id++) {
            if (!subs[id].active) {
                continue;
            }
            Command command = choose(subs[id]);
            StringBuilder line = new StringBuilder(command.letter).append('|').append(turn).append('|').append(id);
            for (Object value : command.values) {
                line.append('|').append(value);
            }
            System.out.println(line);
        }
        contacts.clear();
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        Player bot = new Player();
        bot.readGreeting(input);
        bot.join();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] fields = line.split("\\|");
            String kind = fields[0];
            if (kind.equals("I")) {
                bot.readSubInfo(fields);
            } else if (kind.equals("O")) {
                bot.readObject(fields);
            } else if (kind.equals("B")) { // a turn begins
                bot.playTurn(fields[1]);
            } else if (kind.equals("F")) { // the game is finished
                return;
            } else if (kind.length() > 1) { // an error is plain text
                System.err.println("error: " + line);
            }
            // D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
        }
    }
}
