// A starter bot for Sonar. Put your strategy in Bot.choose. Print to System.err to debug.
//
// The first use of a part of Kotlin's library costs a JVM tens of milliseconds. So the function warmUp plays a turn
// before the first answer, when there is time to spare.

/** With fewer cells to aim at, the bot fires at random. `referee tune` can set it. */
val MIN_TARGETS = System.getenv("MIN_TARGETS")?.toDouble() ?: 1.0

enum class Heading(val rowStep: Int, val columnStep: Int) {
    E(0, 1), NE(1, 0), NW(1, -1), W(0, -1), SW(-1, 0), SE(-1, 1)
}

/** The row counts from 0 for "a". */
data class Cell(val row: Int, val column: Int) {
    override fun toString(): String = "${'a' + row}$column"
}

/** The cells are listed from the bow. */
class Sub(val heading: Heading, val cells: List<Cell>, val damaged: List<Boolean>)

/** The result is HIT, SUNK, or the distance to the nearest submarine. */
class Shot(val at: Cell, val result: String)

/** What everyone saw of one turn. */
class Report(
    val turn: Int,
    val seat: Int,
    val shots: List<Shot>,
    /** The enemies' damaged segments after that turn. */
    val damaged: List<Cell>,
)

/** One turn's input. */
class Turn(
    val number: Int,
    /** The most that you may fire. */
    val shots: Int,
    /** Your own, before this turn's step. */
    val subs: List<Sub>,
    /** One for each turn from your last on. */
    val reports: List<Report>,
)

/** The size is the number of rows. Each has twice as many cells. */
class Bot(val size: Int, val players: Int, val seat: Int, val hideHits: Boolean) {
    /**
     * YOUR STRATEGY: return the cells to fire at, or none to fire at random.
     * Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
     */
    fun choose(turn: Turn): List<Cell> {
        val latest = turn.reports.lastOrNull() ?: return emptyList()
        // The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
        val candidates = latest.damaged.flatMap { damaged ->
            listOf(damaged) + Heading.values().map { heading -> step(step(damaged, heading), heading) }
        }
        val own = turn.subs.flatMap { sub -> sub.cells.map { step(it, sub.heading) } }
        val safe = candidates.filter { it !in own }
        if (safe.size < MIN_TARGETS) {
            return emptyList()
        }
        // There may be more cells than shots, so each turn starts at another one.
        return List(minOf(turn.shots, safe.size)) { safe[(turn.number + it) % safe.size] }
    }

    /** Go one step, across the edges too. */
    fun step(cell: Cell, heading: Heading): Cell {
        // The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
        val crossings = (cell.row + heading.rowStep).floorDiv(size)
        val row = (cell.row + heading.rowStep).mod(size)
        val column = cell.column + heading.columnStep + crossings * size / 2
        val firstColumn = 1 + (size - 1 - row) / 2
        val width = 2 * size
        return Cell(row, firstColumn + (column - firstColumn).mod(width))
    }
}

/** Read a name such as "f15", with or without the "*" that marks damage. */
fun parseCell(name: String): Cell = Cell(name[0] - 'a', name.drop(1).removeSuffix("*").toInt())

fun parseShot(text: String): Shot {
    val (name, result) = text.split("=")
    return Shot(parseCell(name), result)
}

fun parseSub(line: String): Sub {
    val (heading, cells) = line.split(" ")
    val names = cells.split(",")
    return Sub(Heading.valueOf(heading), names.map(::parseCell), names.map { it.endsWith("*") })
}

fun parseReport(line: String): Report {
    val (turn, seat, shots, damaged) = line.split(" ") // then comes AIMED or RANDOM
    return Report(
        turn = turn.toInt(),
        seat = seat.toInt(),
        shots = if (shots == "OUT") emptyList() else shots.split(",").map(::parseShot),
        damaged = if (damaged == "NA") emptyList() else damaged.split(",").map(::parseCell),
    )
}

fun parseNumbers(line: String): List<Int> = line.split(" ").map { it.toInt() }

fun formatMove(targets: List<Cell>): String = if (targets.isEmpty()) "random" else targets.joinToString(",")

/** Play a made-up turn, with a bot of its own so that the real one remembers nothing of it. */
fun warmUp() {
    val turn = Turn(3, 2, listOf(parseSub("E a13,a12*")), listOf(parseReport("2 1 k12=HIT,f9=3 k12 AIMED")))
    formatMove(Bot(size = 16, players = 2, seat = 0, hideHits = false).choose(turn))
}

fun main() {
    warmUp()
    val (size, players, seat, hideHits) = parseNumbers(readln())
    val bot = Bot(size, players, seat, hideHits == 1)
    while (true) {
        val (number, shots, subCount, reportCount) = parseNumbers(readlnOrNull() ?: return)
        val subs = List(subCount) { parseSub(readln()) }
        val reports = List(reportCount) { parseReport(readln()) }
        println(formatMove(bot.choose(Turn(number, shots, subs, reports))))
    }
}
