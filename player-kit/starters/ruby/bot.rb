# A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
# Put your strategy in observe and attack. Use warn to debug.
#
# A cell is the number y * SIZE + x.

require "set"

SIZE = 15
STEPS = { "N" => [0, -1], "E" => [1, 0], "S" => [0, 1], "W" => [-1, 0] }.freeze
DEVICES = %w[TORPEDO SONAR SILENCE MINE].freeze
# One cell of room counts for more than all of a cell's free neighbours.
ROOM_WEIGHT = 10
# How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
WALL_WEIGHT = Float(ENV.fetch("WALL_WEIGHT", "1"))

# One turn's input.
Turn = Struct.new(
  :at,
  :life,
  :enemy_life,
  :missing,      # the charges that each device lacks: 0 is ready, -1 is not in this league
  :sonar,        # Y or N after a sonar, else NA
  :enemy_orders, # the words of each order, such as [["MOVE", "N"], ["TORPEDO", "3", "5"]]
  keyword_init: true
)

# The next cell in a direction, or nil beyond the edge.
def step(cell, direction)
  dx, dy = STEPS[direction]
  x = cell % SIZE + dx
  y = cell / SIZE + dy
  y * SIZE + x if x.between?(0, SIZE - 1) && y.between?(0, SIZE - 1)
end

NEIGHBOURS = Array.new(SIZE * SIZE) { |cell| STEPS.keys.map { |direction| step(cell, direction) }.compact }.freeze

# The cells within the given number of steps from start, over free cells.
def reach(start, free, steps = SIZE * SIZE)
  reached = Set[start]
  frontier = [start]
  steps.times do
    neighbours = frontier.flat_map { |cell| NEIGHBOURS[cell] }.uniq
    frontier = neighbours.select { |cell| free.include?(cell) && !reached.include?(cell) }
    break if frontier.empty?

    reached.merge(frontier)
  end
  reached
end

class Bot
  def initialize(water, seat)
    @water = water
    @seat = seat
    @trail = Set.new # the cells visited since the last surfacing
  end

  # Start in the largest body of water: some maps have lakes.
  def place
    lakes = []
    unexplored = @water
    until unexplored.empty?
      lakes << reach(unexplored.min, unexplored)
      unexplored -= lakes.last
    end
    lakes.max_by(&:size).min
  end

  def play(turn)
    @trail << turn.at
    observe(turn)
    [*attack(turn), sail(turn)]
  end

  # YOUR STRATEGY: work out from turn.enemy_orders where the enemy can be.
  def observe(turn); end

  # YOUR STRATEGY: when turn.missing["TORPEDO"] is 0, you can return ["TORPEDO x y"].
  def attack(turn)
    []
  end

  # Move where there is most room, along walls, and charge the first device that needs it.
  def sail(turn)
    free = @water - @trail
    directions = STEPS.keys.select { |direction| free.include?(step(turn.at, direction)) }
    if directions.empty?
      @trail.clear
      return "SURFACE"
    end

    best = directions.max_by do |direction|
      cell = step(turn.at, direction)
      room = reach(cell, free).size
      free_nearby = reach(cell, free, 1).size
      ROOM_WEIGHT * room - WALL_WEIGHT * free_nearby
    end
    device = DEVICES.find { |name| turn.missing[name].positive? } || "TORPEDO"
    "MOVE #{best} #{device}"
  end
end

# The bot ends when its input does.
def read_line
  $stdin.gets(chomp: true) || exit
end

# Read the seat and the map.
def read_bot
  _width, height, seat = read_line.split.map(&:to_i)
  water = Set.new
  height.times do |y|
    read_line.each_char.with_index do |char, x|
      water << (y * SIZE + x) if char == "."
    end
  end
  Bot.new(water, seat)
end

def read_turn
  x, y, life, enemy_life, *charges = read_line.split.map(&:to_i)
  sonar = read_line
  enemy_line = read_line
  Turn.new(
    at: y * SIZE + x,
    life: life,
    enemy_life: enemy_life,
    missing: DEVICES.zip(charges).to_h,
    sonar: sonar,
    enemy_orders: enemy_line == "NA" ? [] : enemy_line.split("|").map(&:split)
  )
end

$stdout.sync = true
bot = read_bot
y, x = bot.place.divmod(SIZE)
puts "#{x} #{y}"
loop { puts bot.play(read_turn).join("|") }
