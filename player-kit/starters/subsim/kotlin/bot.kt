// A starter bot for SubSim. Put your strategy in Bot.choose. Print to System.err to debug.

import kotlin.math.abs
import kotlin.random.Random

/** The least that sonar reports for a submarine. A mine has size 10. */
const val MIN_SUB_SIZE = 50

/** How far the bot charges its torpedo and its sonar. `referee tune` can set it. */
val WANTED_RANGE = System.getenv("WANTED_RANGE")?.toDouble() ?: 5.0

enum class Direction(val dx: Int, val dy: Int) { N(0, -1), E(1, 0), S(0, 1), W(-1, 0) }

/** A square counts from 1 in the north-west corner. */
data class Square(val x: Int, val y: Int) {
    fun step(direction: Direction): Square = Square(x + direction.dx, y + direction.dy)

    fun stepsTo(other: Square): Int = abs(x - other.x) + abs(y - other.y)

    fun inBlastOf(explosion: Square): Boolean = abs(x - explosion.x) <= 1 && abs(y - explosion.y) <= 1

    override fun toString(): String = "$x|$y"
}

class Sub(
    val at: Square,
    val active: Boolean,
    /** shields, sonar_range, torpedo_range, max_sonar, ...; a 0 is mostly left out. */
    val info: Map<String, Int>,
)

/** What one submarine does in a turn: a letter, and the values that follow the turn and the id. */
class Command(val letter: String, vararg val values: Any)

class Bot(title: String, val width: Int, val height: Int) {
    var fleetSize = 1
    val obstacles = mutableSetOf<Square>()

    /** By id. */
    val subs = mutableMapOf<Int, Sub>()

    /** What the last turn's pings found. */
    val contacts = mutableListOf<Square>()

    /** The title varies with the game's seed, so seeding with it lets a game be played again. */
    val random = Random(title.hashCode())

    /**
     * YOUR STRATEGY: return one submarine's command.
     * This one wanders, pings, and fires at what it hears.
     */
    fun choose(sub: Sub): Command {
        val torpedoRange = sub.info["torpedo_range"] ?: 0
        for (contact in contacts) {
            val wouldHitOwn = subs.values.any { it.at.inBlastOf(contact) }
            if (sub.at.stepsTo(contact) <= torpedoRange && !wouldHitOwn) {
                return Command("F", contact.x, contact.y)
            }
        }

        val directions = Direction.values().filter { isOpen(sub.at.step(it)) }
        val sonarReady = (sub.info["sonar_range"] ?: 0) >= WANTED_RANGE || "max_sonar" in sub.info
        if (sonarReady || directions.isEmpty()) {
            return Command("P")
        }
        // Charging what is full damages the reactor.
        val torpedoReady = torpedoRange >= WANTED_RANGE || "max_torpedo" in sub.info
        return Command("M", directions.random(random), if (torpedoReady) "Sonar" else "Torpedo")
    }

    fun isOpen(at: Square): Boolean = at.x in 1..width && at.y in 1..height && at !in obstacles

    fun readSetting(values: List<String>) {
        when (values[0]) {
            "Obstacle" -> obstacles.add(Square(values[1].toInt(), values[2].toInt()))
            "SubsPerPlayer" -> fleetSize = values[1].toInt()
        }
    }

    /** Send a name, and a starting square for each submarine. */
    fun join() {
        val squares = (1..width).flatMap { x -> (1..height).map { y -> Square(x, y) } }
        val starts = squares.filter(::isOpen).shuffled(random).take(fleetSize)
        println("J|Starter|" + starts.joinToString("|"))
    }

    fun readSubInfo(values: List<String>) {
        val (_, id, x, y, active) = values
        val info = values.filter { '=' in it }.associate { it.substringBefore('=') to it.substringAfter('=').toInt() }
        subs[id.toInt()] = Sub(Square(x.toInt(), y.toInt()), active == "1", info)
    }

    /** Take in something that a ping found. An obstacle's size does not fit an Int. */
    fun readObject(values: List<String>) {
        val (_, x, y, size) = values
        val at = Square(x.toInt(), y.toInt())
        if (size.toLong() >= MIN_SUB_SIZE && isOpen(at)) {
            contacts.add(at)
        }
    }

    fun playTurn(turn: String) {
        for ((id, sub) in subs) {
            if (sub.active) {
                val command = choose(sub)
                println(listOf(command.letter, turn, id, *command.values).joinToString("|"))
            }
        }
        contacts.clear()
    }
}

/** The fields of a line after the first, which is its kind. */
fun valuesOf(line: String): List<String> = line.split("|").drop(1)

fun main() {
    val (_, title, width, height, settingCount) = valuesOf(readln())
    val bot = Bot(title, width.toInt(), height.toInt())
    repeat(settingCount.toInt()) { bot.readSetting(valuesOf(readln())) }
    bot.join()
    while (true) {
        val line = readlnOrNull() ?: return
        val values = valuesOf(line)
        // D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
        when (val kind = line.substringBefore('|')) {
            "I" -> bot.readSubInfo(values)
            "O" -> bot.readObject(values)
            "B" -> bot.playTurn(values[0]) // a turn begins
            "F" -> return // the game is finished
            else -> if (kind.length > 1) System.err.println("error: $line") // an error is plain text
        }
    }
}
