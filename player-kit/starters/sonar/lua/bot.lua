-- A starter bot for Sonar. Put your strategy in choose. Use io.stderr:write to debug.
--
-- A cell is its name, such as "f15".

local HEADINGS = { "E", "NE", "NW", "W", "SW", "SE" }
local STEPS = { E = { 0, 1 }, NE = { 1, 0 }, NW = { 1, -1 }, W = { 0, -1 }, SW = { -1, 0 }, SE = { -1, 1 } }
local FIRST_ROW = string.byte("a")
-- With fewer cells to aim at, the bot fires at random. `referee tune` can set it.
local MIN_TARGETS = tonumber(os.getenv("MIN_TARGETS") or "1")

-- The size is the number of rows. Each has twice as many cells.
local game = { size = 0, players = 0, seat = 0, hide_hits = false }

-- Go one step, across the edges too.
local function step(cell, heading)
  local row_step, column_step = table.unpack(STEPS[heading])
  local row = cell:byte() - FIRST_ROW + row_step
  local column = tonumber(cell:sub(2)) + column_step
  -- The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
  local crossings = row // game.size
  row = row % game.size
  column = column + crossings * game.size // 2
  local first_column = 1 + (game.size - 1 - row) // 2
  local width = 2 * game.size
  return string.char(FIRST_ROW + row) .. (first_column + (column - first_column) % width)
end

-- YOUR STRATEGY: return the cells to fire at, or none to fire at random.
-- Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
local function choose(turn)
  local latest = turn.reports[#turn.reports]
  if not latest then
    return {}
  end
  local own = {}
  for _, sub in ipairs(turn.subs) do
    for _, cell in ipairs(sub.cells) do
      own[step(cell, sub.heading)] = true
    end
  end
  local safe = {}
  local function consider(cell)
    if not own[cell] then
      table.insert(safe, cell)
    end
  end
  for _, damaged in ipairs(latest.damaged) do
    -- The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
    consider(damaged)
    for _, heading in ipairs(HEADINGS) do
      consider(step(step(damaged, heading), heading))
    end
  end
  if #safe < MIN_TARGETS then
    return {}
  end
  -- There may be more cells than shots, so each turn starts at another one.
  local targets = {}
  for i = 0, math.min(turn.shots, #safe) - 1 do
    table.insert(targets, safe[(turn.number + i) % #safe + 1])
  end
  return targets
end

-- The bot ends when its input does.
local function read_line()
  return io.read() or os.exit()
end

local function read_numbers()
  local numbers = {}
  for word in read_line():gmatch("%d+") do
    table.insert(numbers, tonumber(word))
  end
  return table.unpack(numbers)
end

local function read_sub()
  local heading, cells = read_line():match("(%S+) (%S+)")
  local sub = {
    heading = heading,
    cells = {}, -- the bow first
    damaged = {}, -- true or false for each cell
  }
  for cell, mark in cells:gmatch("(%l%d+)(%*?)") do
    table.insert(sub.cells, cell)
    table.insert(sub.damaged, mark == "*")
  end
  return sub
end

-- Read what everyone saw of one turn.
local function read_report()
  local turn, seat, shots, damaged = read_line():match("(%d+) (%d+) (%S+) (%S+)") -- then comes AIMED or RANDOM
  local report = {
    turn = tonumber(turn),
    seat = tonumber(seat),
    shots = {},
    damaged = {}, -- the enemies' damaged segments after that turn
  }
  -- A result is HIT, SUNK, or the distance to the nearest submarine.
  for cell, result in shots:gmatch("(%l%d+)=(%w+)") do
    table.insert(report.shots, { at = cell, result = result })
  end
  for cell in damaged:gmatch("%l%d+") do
    table.insert(report.damaged, cell)
  end
  return report
end

local function read_turn()
  local number, shots, sub_count, report_count = read_numbers()
  local turn = {
    number = number,
    shots = shots, -- the most that you may fire
    subs = {}, -- your own, before this turn's step
    reports = {}, -- one for each turn from your last on
  }
  for i = 1, sub_count do
    turn.subs[i] = read_sub()
  end
  for i = 1, report_count do
    turn.reports[i] = read_report()
  end
  return turn
end

local hide_hits
game.size, game.players, game.seat, hide_hits = read_numbers()
game.hide_hits = hide_hits == 1
while true do
  local targets = choose(read_turn())
  print(#targets > 0 and table.concat(targets, ",") or "random")
end
