-- A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
-- Put your strategy in observe and attack. Use io.stderr:write to debug.
--
-- A cell is the number y * SIZE + x. A set of cells is a table that has true at each member.

local SIZE = 15
local CELL_COUNT = SIZE * SIZE
local OFF_MAP = -1
local DIRECTIONS = { "N", "E", "S", "W" }
local STEPS = { N = { x = 0, y = -1 }, E = { x = 1, y = 0 }, S = { x = 0, y = 1 }, W = { x = -1, y = 0 } }
local DEVICES = { "TORPEDO", "SONAR", "SILENCE", "MINE" }
-- One cell of room counts for more than all of a cell's free neighbours.
local ROOM_WEIGHT = 10
-- How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
local WALL_WEIGHT = tonumber(os.getenv("WALL_WEIGHT") or "1")

local bot = {
  seat = 0,
  water = {},
  trail = {}, -- the cells visited since the last surfacing
}

local function step(cell, direction)
  local x = cell % SIZE + STEPS[direction].x
  local y = cell // SIZE + STEPS[direction].y
  local on_map = x >= 0 and x < SIZE and y >= 0 and y < SIZE
  return on_map and y * SIZE + x or OFF_MAP
end

local function is_free(cell)
  return bot.water[cell] and not bot.trail[cell]
end

-- List the cells within the given number of steps from start, over free cells.
local function reach(start, steps)
  local reached = { start }
  local distance = { [start] = 0 }
  -- The loop also visits the cells that it appends.
  for _, cell in ipairs(reached) do
    if distance[cell] == steps then
      break
    end
    for _, direction in ipairs(DIRECTIONS) do
      local neighbour = step(cell, direction)
      if is_free(neighbour) and not distance[neighbour] then
        distance[neighbour] = distance[cell] + 1
        table.insert(reached, neighbour)
      end
    end
  end
  return reached
end

-- Start in the largest body of water: some maps have lakes.
local function place()
  local explored = {}
  local largest = {}
  for start = 0, CELL_COUNT - 1 do
    if bot.water[start] and not explored[start] then
      local lake = reach(start, CELL_COUNT)
      for _, cell in ipairs(lake) do
        explored[cell] = true
      end
      if #lake > #largest then
        largest = lake
      end
    end
  end
  return largest[1]
end

-- YOUR STRATEGY: work out from turn.enemy_orders where the enemy can be.
local function observe(turn) end

-- YOUR STRATEGY: when turn.missing.TORPEDO is 0, you can return { "TORPEDO x y" }.
local function attack(turn)
  return {}
end

-- The first device that lacks a charge, or else the torpedo.
local function device_to_charge(turn)
  for _, device in ipairs(DEVICES) do
    if turn.missing[device] > 0 then
      return device
    end
  end
  return "TORPEDO"
end

-- Move where there is most room, along walls, and charge the first device that needs it.
local function sail(turn)
  local best
  local best_score = 0
  for _, direction in ipairs(DIRECTIONS) do
    local cell = step(turn.at, direction)
    if is_free(cell) then
      local room = #reach(cell, CELL_COUNT)
      local free_nearby = #reach(cell, 1)
      local score = ROOM_WEIGHT * room - WALL_WEIGHT * free_nearby
      if not best or score > best_score then
        best = direction
        best_score = score
      end
    end
  end
  if not best then
    bot.trail = {}
    return "SURFACE"
  end
  return "MOVE " .. best .. " " .. device_to_charge(turn)
end

local function play(turn)
  bot.trail[turn.at] = true
  observe(turn)
  local orders = attack(turn)
  table.insert(orders, sail(turn))
  return orders
end

local function split(text, separator)
  local parts = {}
  for part in text:gmatch("[^" .. separator .. "]+") do
    table.insert(parts, part)
  end
  return parts
end

-- The bot ends when its input does.
local function read_line()
  return io.read() or os.exit()
end

local function read_numbers()
  local numbers = {}
  for i, word in ipairs(split(read_line(), " ")) do
    numbers[i] = tonumber(word)
  end
  return table.unpack(numbers)
end

-- Read the seat and the map.
local function read_map()
  local width, height, seat = read_numbers()
  bot.seat = seat
  for y = 0, height - 1 do
    local row = read_line()
    for x = 0, width - 1 do
      bot.water[y * SIZE + x] = row:sub(x + 1, x + 1) == "."
    end
  end
end

local function read_turn()
  local x, y, life, enemy_life, torpedo, sonar, silence, mine = read_numbers()
  local sonar_result = read_line()
  local enemy_line = read_line()
  local enemy_orders = {}
  if enemy_line ~= "NA" then
    for i, order in ipairs(split(enemy_line, "|")) do
      enemy_orders[i] = split(order, " ")
    end
  end
  return {
    at = y * SIZE + x,
    life = life,
    enemy_life = enemy_life,
    -- The charges that each device lacks: 0 is ready, -1 is not in this league.
    missing = { TORPEDO = torpedo, SONAR = sonar, SILENCE = silence, MINE = mine },
    -- Y or N after a sonar, else NA.
    sonar = sonar_result,
    -- The words of each order, such as { { "MOVE", "N" }, { "TORPEDO", "3", "5" } }.
    enemy_orders = enemy_orders,
  }
end

read_map()
local start = place()
print(string.format("%d %d", start % SIZE, start // SIZE))
while true do
  local orders = play(read_turn())
  print(table.concat(orders, "|"))
end
