# A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
# Put your strategy in observe and attack. Print with >&2 to debug.
#
# Starting a process costs much of a turn's 50 ms, and $(...) starts one. So functions leave their results in variables.
#
# A cell is the number (y + 1) * STRIDE + x. The spare row and column are never water, so a step needs no test for the
# edge. A set of cells is an array that has 1 at each member.

readonly STRIDE=16
readonly DIRECTIONS=(N E S W)
readonly STEPS=("-$STRIDE" 1 "$STRIDE" -1)
readonly DEVICES=(TORPEDO SONAR SILENCE MINE)
# One cell of room counts for more than all of a cell's free neighbours.
readonly ROOM_WEIGHT=10
# How much the bot likes walls; below 0 it likes open water. `referee tune` can set it; Bash drops any fraction.
: "${WALL_WEIGHT:=1}"; readonly WALL_WEIGHT=${WALL_WEIGHT%.*}

water=()
trail=() # the cells visited since the last surfacing
room=()  # by cell, the number of free cells that can be reached from it; see measure_room

# measure_room CELL fills in room for a free cell and for all that it reaches, unless that has been done.
measure_room() {
  ((room[$1])) && return
  local queue=("$1") i cell step
  room[$1]=1
  for ((i = 0; i < ${#queue[@]}; i++)); do
    for step in "${STEPS[@]}"; do
      cell=$((queue[i] + step))
      if ((water[cell] && !trail[cell] && !room[cell])); then
        room[cell]=1
        queue+=("$cell")
      fi
    done
  done
  for cell in "${queue[@]}"; do
    room[cell]=${#queue[@]}
  done
}

# Start in the largest body of water: some maps have lakes.
place() {
  local cell best most_room=0
  for cell in "${!water[@]}"; do
    measure_room "$cell"
    if ((room[cell] > most_room)); then
      best=$cell
      most_room=${room[cell]}
    fi
  done
  echo "$((best % STRIDE)) $((best / STRIDE - 1))"
}

# YOUR STRATEGY: work out from enemy_orders where the enemy can be.
observe() {
  :
}

# YOUR STRATEGY: when missing[0] is 0, you can fire with orders+=("TORPEDO x y").
attack() {
  :
}

# Set device to the first that lacks a charge, or else to the torpedo.
choose_device() {
  local i
  for i in "${!DEVICES[@]}"; do
    if ((missing[i] > 0)); then
      device=${DEVICES[i]}
      return
    fi
  done
  device=TORPEDO
}

# Move where there is most room, along walls, and charge the first device that needs it.
sail() {
  local i cell step score device best='' best_score=0
  room=()
  for i in "${!DIRECTIONS[@]}"; do
    cell=$((at + STEPS[i]))
    ((water[cell] && !trail[cell])) || continue
    measure_room "$cell"
    score=$((ROOM_WEIGHT * room[cell]))
    for step in "${STEPS[@]}"; do
      if ((water[cell + step] && !trail[cell + step])); then
        score=$((score - WALL_WEIGHT))
      fi
    done
    if [[ -z $best ]] || ((score > best_score)); then
      best=${DIRECTIONS[i]}
      best_score=$score
    fi
  done
  if [[ -z $best ]]; then
    trail=()
    orders+=(SURFACE)
    return
  fi
  choose_device
  orders+=("MOVE $best $device")
}

# Print the line of a turn's orders.
play() {
  local orders=()
  trail[at]=1
  observe
  attack
  sail
  local IFS='|'
  echo "${orders[*]}"
}

# Read the seat and the map.
read_map() {
  local width height x y row
  read -r width height seat || return
  for ((y = 0; y < height; y++)); do
    read -r row
    for ((x = 0; x < width; x++)); do
      if [[ ${row:x:1} == . ]]; then
        water[(y + 1) * STRIDE + x]=1
      fi
    done
  done
}

# Read a turn's input into these variables, and fail when the input ends:
#   x, y, at          your position, and its cell
#   life, enemy_life
#   missing           the charges that each of DEVICES lacks: 0 is ready, -1 is not in this league
#   sonar             Y or N after a sonar, else NA
#   enemy_orders      such as ("MOVE N" "TORPEDO 3 5")
read_turn() {
  local charges
  read -r x y life enemy_life charges || return
  at=$(((y + 1) * STRIDE + x))
  read -ra missing <<<"$charges"
  read -r sonar
  IFS='|' read -ra enemy_orders
  if [[ ${enemy_orders[0]} == NA ]]; then
    enemy_orders=()
  fi
}

read_map || exit 0
place
while read_turn; do
  play
done
