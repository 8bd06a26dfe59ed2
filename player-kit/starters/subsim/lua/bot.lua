-- A starter bot for SubSim. Put your strategy in choose. Use io.stderr:write to debug.
--
-- A square is a table of x and y, which count from 1 in the north-west corner.

local DIRECTIONS = { "N", "E", "S", "W" }
local STEPS = { N = { x = 0, y = -1 }, E = { x = 1, y = 0 }, S = { x = 0, y = 1 }, W = { x = -1, y = 0 } }
local MIN_SUB_SIZE = 50 -- the least that sonar reports for a submarine; a mine has size 10
-- How far the bot charges its torpedo and its sonar. `referee tune` can set it.
local WANTED_RANGE = tonumber(os.getenv("WANTED_RANGE") or "5")

local game = {
  width = 0,
  height = 0,
  fleet_size = 1,
  obstacles = {}, -- by "x|y"
  subs = {}, -- by id, which counts from 0; see read_sub_info
  contacts = {}, -- the squares on which the last turn's pings found a submarine
}

local function parse_square(x, y)
  return { x = tonumber(x), y = tonumber(y) }
end

local function format_square(at)
  return at.x .. "|" .. at.y
end

local function step(from, direction)
  return { x = from.x + STEPS[direction].x, y = from.y + STEPS[direction].y }
end

local function steps_between(from, to)
  return math.abs(from.x - to.x) + math.abs(from.y - to.y)
end

local function is_open(at)
  local on_map = at.x >= 1 and at.x <= game.width and at.y >= 1 and at.y <= game.height
  return on_map and not game.obstacles[format_square(at)]
end

local function would_hit_own(explosion)
  for _, own in pairs(game.subs) do
    if math.abs(own.at.x - explosion.x) <= 1 and math.abs(own.at.y - explosion.y) <= 1 then
      return true
    end
  end
  return false
end

-- YOUR STRATEGY: return the letter and the values of one submarine's command.
-- This one wanders, pings, and fires at what it hears.
local function choose(sub)
  local torpedo_range = sub.info.torpedo_range or 0
  for _, contact in ipairs(game.contacts) do
    if steps_between(sub.at, contact) <= torpedo_range and not would_hit_own(contact) then
      return { "F", contact.x, contact.y }
    end
  end

  local directions = {}
  for _, direction in ipairs(DIRECTIONS) do
    if is_open(step(sub.at, direction)) then
      table.insert(directions, direction)
    end
  end
  local sonar_ready = (sub.info.sonar_range or 0) >= WANTED_RANGE or sub.info.max_sonar
  if sonar_ready or #directions == 0 then
    return { "P" }
  end
  -- Charging what is full damages the reactor.
  local torpedo_ready = torpedo_range >= WANTED_RANGE or sub.info.max_torpedo
  return { "M", directions[math.random(#directions)], torpedo_ready and "Sonar" or "Torpedo" }
end

-- Read a line. The bot ends when its input does.
local function read_fields()
  local line = io.read() or os.exit()
  local fields = {}
  for field in line:gmatch("[^|]+") do
    table.insert(fields, field)
  end
  return fields
end

-- Read the greeting and the settings.
local function read_greeting()
  local _, _, title, width, height, setting_count = table.unpack(read_fields())
  game.width = tonumber(width)
  game.height = tonumber(height)
  -- The title varies with the game's seed, so seeding with it lets a game be played again.
  local seed = 0
  for i = 1, #title do
    seed = 31 * seed + title:byte(i)
  end
  math.randomseed(seed)

  for _ = 1, tonumber(setting_count) do
    local _, name, first, second = table.unpack(read_fields())
    if name == "Obstacle" then
      game.obstacles[first .. "|" .. second] = true
    elseif name == "SubsPerPlayer" then
      game.fleet_size = tonumber(first)
    end
  end
end

-- Send a name, and a starting square for each submarine.
local function join()
  local starts = {}
  while #starts < game.fleet_size do
    local start = { x = math.random(game.width), y = math.random(game.height) }
    if is_open(start) then
      table.insert(starts, format_square(start))
    end
  end
  print("J|Starter|" .. table.concat(starts, "|"))
end

local function read_sub_info(fields)
  local _, _, id, x, y, active = table.unpack(fields)
  -- This has shields, sonar_range, torpedo_range, max_sonar and so on. A 0 is mostly left out.
  local info = {}
  for i = 7, #fields do
    local key, value = fields[i]:match("(.+)=(.+)")
    info[key] = tonumber(value)
  end
  game.subs[tonumber(id)] = { at = parse_square(x, y), active = active == "1", info = info }
end

-- Take in something that a ping found.
local function read_object(fields)
  local _, _, x, y, size = table.unpack(fields)
  local at = parse_square(x, y)
  if tonumber(size) >= MIN_SUB_SIZE and is_open(at) then
    table.insert(game.contacts, at)
  end
end

local function play_turn(turn)
  for id = 0, game.fleet_size - 1 do
    if game.subs[id].active then
      local command = choose(game.subs[id])
      print(table.concat({ command[1], turn, id, table.unpack(command, 2) }, "|"))
    end
  end
  game.contacts = {}
end

read_greeting()
join()
while true do
  local fields = read_fields()
  local kind = fields[1]
  if kind == "I" then
    read_sub_info(fields)
  elseif kind == "O" then
    read_object(fields)
  elseif kind == "B" then -- a turn begins
    play_turn(fields[2])
  elseif kind == "F" then -- the game is finished
    break
  elseif #kind > 1 then -- an error is plain text
    io.stderr:write("error: ", table.concat(fields, "|"), "\n")
  end
  -- D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
end
