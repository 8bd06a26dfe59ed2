# A starter bot for SubSim. Put your strategy in Bot#choose. Use warn to debug.

require "set"

STEPS = { "N" => [0, -1], "E" => [1, 0], "S" => [0, 1], "W" => [-1, 0] }.freeze
MIN_SUB_SIZE = 50 # the least that sonar reports for a submarine; a mine has size 10
# How far the bot charges its torpedo and its sonar. `referee tune` can set it.
WANTED_RANGE = Float(ENV.fetch("WANTED_RANGE", "5"))

# A square counts from 1 in the north-west corner.
Square = Struct.new(:x, :y) do
  def step(direction)
    dx, dy = STEPS[direction]
    Square.new(x + dx, y + dy)
  end

  def steps_to(other)
    (x - other.x).abs + (y - other.y).abs
  end

  def in_blast_of?(explosion)
    (x - explosion.x).abs <= 1 && (y - explosion.y).abs <= 1
  end
end

# The info has shields, sonar_range, torpedo_range, max_sonar and so on. It gives 0 for what the line left out.
Sub = Struct.new(:at, :active, :info)

class Bot
  def initialize
    @fleet_size = 1
    @obstacles = Set.new
    @subs = [] # by id
    @contacts = [] # what the last turn's pings found
  end

  # YOUR STRATEGY: return the letter and the values of one submarine's command.
  # This one wanders, pings, and fires at what it hears.
  def choose(sub)
    torpedo_range = sub.info["torpedo_range"]
    target = @contacts.find do |contact|
      sub.at.steps_to(contact) <= torpedo_range && @subs.none? { |own| own.at.in_blast_of?(contact) }
    end
    return ["F", target.x, target.y] if target

    directions = STEPS.keys.select { |direction| open?(sub.at.step(direction)) }
    sonar_ready = sub.info["sonar_range"] >= WANTED_RANGE || sub.info.key?("max_sonar")
    return ["P"] if sonar_ready || directions.empty?

    # Charging what is full damages the reactor.
    torpedo_ready = torpedo_range >= WANTED_RANGE || sub.info.key?("max_torpedo")
    ["M", directions.sample, torpedo_ready ? "Sonar" : "Torpedo"]
  end

  def open?(at)
    at.x.between?(1, @width) && at.y.between?(1, @height) && !@obstacles.include?(at)
  end

  # Read a line. The bot ends when its input does.
  def read_fields
    ($stdin.gets(chomp: true) || exit).split("|")
  end

  # Read the greeting and the settings.
  def read_greeting
    _kind, _version, title, width, height, setting_count = read_fields
    @width = width.to_i
    @height = height.to_i
    # The title varies with the game's seed, so seeding with it lets a game be played again.
    srand(title.bytes.reduce(0) { |seed, byte| 31 * seed + byte })
    setting_count.to_i.times do
      _kind, name, *values = read_fields
      case name
      when "Obstacle" then @obstacles << Square.new(*values.map(&:to_i))
      when "SubsPerPlayer" then @fleet_size = values.first.to_i
      end
    end
  end

  # Send a name, and a starting square for each submarine.
  def join
    squares = (1..@width).flat_map { |x| (1..@height).map { |y| Square.new(x, y) } }
    starts = squares.select { |square| open?(square) }.sample(@fleet_size)
    puts ["J", "Starter", *starts.flat_map(&:to_a)].join("|")
  end

  def read_sub_info(values)
    _turn, id, x, y, active, *pairs = values
    info = Hash.new(0)
    pairs.each do |pair|
      key, value = pair.split("=")
      info[key] = value.to_i
    end
    @subs[id.to_i] = Sub.new(Square.new(x.to_i, y.to_i), active == "1", info)
  end

  # Take in something that a ping found.
  def read_object(values)
    _turn, x, y, size = values.map(&:to_i)
    at = Square.new(x, y)
    @contacts << at if size >= MIN_SUB_SIZE && open?(at)
  end

  def play_turn(turn)
    @subs.each_with_index do |sub, id|
      next unless sub.active

      letter, *values = choose(sub)
      puts [letter, turn, id, *values].join("|")
    end
    @contacts.clear
  end

  def play
    read_greeting
    join
    loop do
      kind, *values = read_fields
      # D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
      case kind
      when "I" then read_sub_info(values)
      when "O" then read_object(values)
      when "B" then play_turn(values.first) # a turn begins
      when "F" then break # the game is finished
      when /../ then warn "error: #{[kind, *values].join("|")}" # an error is plain text
      end
    end
  end
end

$stdout.sync = true
Bot.new.play
