// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in observe and attack. Print to System.err to debug.
//
// A cell is the number y * SIZE + x.
//
// The first use of a part of Kotlin's library costs a JVM tens of milliseconds. So the function warmUp plays a turn
// before the first answer, when there is time to spare.

import java.util.BitSet

const val SIZE = 15
const val CELL_COUNT = SIZE * SIZE

/** Stands for any cell beyond the edge. It is never water. */
const val OFF_MAP = CELL_COUNT
const val DIRECTIONS = "NESW"
val DEVICES = listOf("TORPEDO", "SONAR", "SILENCE", "MINE")

/** One cell of room counts for more than all of a cell's free neighbours. */
const val ROOM_WEIGHT = 10

/** How much the bot likes walls; below 0 it likes open water. `referee tune` can set it. */
val WALL_WEIGHT = System.getenv("WALL_WEIGHT")?.toDouble() ?: 1.0

/** One turn's input. */
class Turn(
    val at: Int,
    val life: Int,
    val enemyLife: Int,
    /** The charges that each of DEVICES lacks: 0 is ready, -1 is not in this league. */
    val missing: List<Int>,
    /** Y or N after a sonar, else NA. */
    val sonar: String,
    /** The words of each order, such as [["MOVE", "N"], ["TORPEDO", "3", "5"]]. */
    val enemyOrders: List<List<String>>,
)

fun step(cell: Int, direction: Char): Int {
    var x = cell % SIZE
    var y = cell / SIZE
    when (direction) {
        'N' -> y--
        'E' -> x++
        'S' -> y++
        else -> x--
    }
    val onMap = x in 0 until SIZE && y in 0 until SIZE
    return if (onMap) y * SIZE + x else OFF_MAP
}

fun BitSet.copy() = clone() as BitSet

/** The cells at most so many steps from start, over free cells. */
fun reach(start: Int, free: BitSet, steps: Int): BitSet {
    val reached = BitSet()
    reached.set(start)
    var frontier = reached.copy()
    repeat(steps) {
        val further = BitSet()
        var cell = frontier.nextSetBit(0)
        while (cell >= 0) {
            for (direction in DIRECTIONS) {
                further.set(step(cell, direction))
            }
            cell = frontier.nextSetBit(cell + 1)
        }
        further.and(free)
        further.andNot(reached)
        if (further.isEmpty) {
            return reached
        }
        reached.or(further)
        frontier = further
    }
    return reached
}

/** The first device that lacks a charge, or else the torpedo. */
fun deviceToCharge(turn: Turn): String {
    val index = turn.missing.indexOfFirst { it > 0 }
    return if (index >= 0) DEVICES[index] else "TORPEDO"
}

class Bot(val seat: Int, val water: BitSet) {
    /** The cells visited since the last surfacing. */
    val trail = BitSet()

    /** Start in the largest body of water: some maps have lakes. */
    fun place(): Int {
        val unexplored = water.copy()
        var largest = BitSet()
        while (!unexplored.isEmpty) {
            val lake = reach(unexplored.nextSetBit(0), unexplored, CELL_COUNT)
            if (lake.cardinality() > largest.cardinality()) {
                largest = lake
            }
            unexplored.andNot(lake)
        }
        return largest.nextSetBit(0)
    }

    /** Returns the line of a turn's orders. */
    fun play(turn: Turn): String {
        trail.set(turn.at)
        observe(turn)
        val orders = attack(turn) + sail(turn)
        return orders.joinToString("|")
    }

    /** YOUR STRATEGY: work out from turn.enemyOrders where the enemy can be. */
    fun observe(turn: Turn) {}

    /** YOUR STRATEGY: when turn.missing[0] is 0, you can return listOf("TORPEDO x y"). */
    fun attack(turn: Turn): List<String> = emptyList()

    /** Move where there is most room, along walls, and charge the first device that needs it. */
    fun sail(turn: Turn): String {
        val free = water.copy()
        free.andNot(trail)
        var best = ' '
        var bestScore = 0.0
        for (direction in DIRECTIONS) {
            val cell = step(turn.at, direction)
            if (!free[cell]) {
                continue
            }
            val room = reach(cell, free, CELL_COUNT).cardinality()
            val freeNearby = reach(cell, free, 1).cardinality()
            val score = ROOM_WEIGHT * room - WALL_WEIGHT * freeNearby
            if (best == ' ' || score > bestScore) {
                best = direction
                bestScore = score
            }
        }
        if (best == ' ') {
            trail.clear()
            return "SURFACE"
        }
        return "MOVE $best ${deviceToCharge(turn)}"
    }
}

/** Reads the seat and the map. */
fun readBot(): Bot {
    val (_, _, seat) = readln().split(" ")
    val water = BitSet()
    for (y in 0 until SIZE) {
        val row = readln()
        for (x in 0 until SIZE) {
            water[y * SIZE + x] = row[x] == '.'
        }
    }
    return Bot(seat.toInt(), water)
}

fun parseTurn(status: String, sonar: String, enemyLine: String): Turn {
    val numbers = status.split(" ").map { it.toInt() }
    val (x, y, life, enemyLife) = numbers
    val enemyOrders = if (enemyLine == "NA") emptyList() else enemyLine.split("|").map { it.split(" ") }
    return Turn(y * SIZE + x, life, enemyLife, numbers.takeLast(DEVICES.size), sonar, enemyOrders)
}

/** Plays a made-up turn with a second bot, so that the JVM has loaded what a real turn needs. */
fun warmUp(bot: Bot, x: Int, y: Int) {
    Bot(bot.seat, bot.water).play(parseTurn("$x $y 6 6 3 4 6 3", "NA", "MOVE N"))
}

fun main() {
    val bot = readBot()
    val start = bot.place()
    val x = start % SIZE
    val y = start / SIZE
    warmUp(bot, x, y)
    println("$x $y")
    while (true) {
        val status = readlnOrNull() ?: return
        val sonar = readln()
        val enemyLine = readln()
        println(bot.play(parseTurn(status, sonar, enemyLine)))
    }
}
