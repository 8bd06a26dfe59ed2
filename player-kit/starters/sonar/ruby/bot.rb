# A starter bot for Sonar. Put your strategy in Bot#choose. Use warn to debug.

STEPS = { "E" => [0, 1], "NE" => [1, 0], "NW" => [1, -1], "W" => [0, -1], "SW" => [-1, 0], "SE" => [-1, 1] }.freeze
# With fewer cells to aim at, the bot fires at random. `referee tune` can set it.
MIN_TARGETS = Float(ENV.fetch("MIN_TARGETS", "1"))

# The row counts from 0 for "a".
Cell = Struct.new(:row, :column) do
  # Read a name such as "f15", with or without the "*" that marks damage.
  def self.parse(name)
    new(name.ord - "a".ord, name[1..].to_i)
  end

  def to_s
    "#{("a".ord + row).chr}#{column}"
  end
end

# The cells are listed from the bow, and damaged has true or false for each.
Sub = Struct.new(:heading, :cells, :damaged)

# The result is HIT, SUNK, or the distance to the nearest submarine.
Shot = Struct.new(:at, :result)

# What everyone saw of one turn. Its damaged cells are the enemies' damaged segments after that turn.
Report = Struct.new(:turn, :seat, :shots, :damaged)

# One turn's input.
Turn = Struct.new(
  :number,
  :shots,  # the most that you may fire
  :subs,   # your own, before this turn's step
  :reports # one for each turn from your last on
)

class Bot
  def initialize(size, players, seat, hide_hits)
    @size = size # the number of rows; each has twice as many cells
    @players = players
    @seat = seat
    @hide_hits = hide_hits
  end

  # YOUR STRATEGY: return the cells to fire at, or none to fire at random.
  # Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
  def choose(turn)
    return [] if turn.reports.empty?

    # The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
    candidates = turn.reports.last.damaged.flat_map do |damaged|
      [damaged] + STEPS.keys.map { |heading| step(step(damaged, heading), heading) }
    end
    own = turn.subs.flat_map { |sub| sub.cells.map { |cell| step(cell, sub.heading) } }
    safe = candidates - own
    return [] if safe.size < MIN_TARGETS

    # There may be more cells than shots, so each turn starts at another one.
    safe.rotate(turn.number).first(turn.shots)
  end

  # Go one step, across the edges too.
  def step(cell, heading)
    row_step, column_step = STEPS[heading]
    # The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
    crossings, row = (cell.row + row_step).divmod(@size)
    column = cell.column + column_step + crossings * @size / 2
    first_column = 1 + (@size - 1 - row) / 2
    width = 2 * @size
    Cell.new(row, first_column + (column - first_column) % width)
  end
end

# Read a line's words. The bot ends when its input does.
def read_words
  ($stdin.gets || exit).split
end

def parse_shot(text)
  name, result = text.split("=")
  Shot.new(Cell.parse(name), result)
end

def read_sub
  heading, cells = read_words
  names = cells.split(",")
  Sub.new(heading, names.map { |name| Cell.parse(name) }, names.map { |name| name.end_with?("*") })
end

def read_report
  turn, seat, shot_list, damaged_list = read_words # then comes AIMED or RANDOM
  shots = shot_list == "OUT" ? [] : shot_list.split(",").map { |text| parse_shot(text) }
  damaged = damaged_list == "NA" ? [] : damaged_list.split(",").map { |name| Cell.parse(name) }
  Report.new(turn.to_i, seat.to_i, shots, damaged)
end

def read_turn
  number, shots, sub_count, report_count = read_words.map(&:to_i)
  subs = Array.new(sub_count) { read_sub }
  reports = Array.new(report_count) { read_report }
  Turn.new(number, shots, subs, reports)
end

$stdout.sync = true
size, players, seat, hide_hits = read_words.map(&:to_i)
bot = Bot.new(size, players, seat, hide_hits == 1)
loop do
  targets = bot.choose(read_turn)
  puts targets.empty? ? "random" : targets.join(",")
end
