# A starter bot for Sonar. Put your strategy in choose. Print with >&2 to debug.
#
# Starting a process costs much of a turn's 100 ms, and $(...) starts one. So functions leave their results in
# variables. A cell is its name, such as f15.

readonly ROW_LETTERS=abcdefghijklmnopqrstuvwxyz
readonly HEADINGS=(E NE NW W SW SE)
# With fewer cells to aim at, the bot fires at random. `referee tune` can set it; Bash drops any fraction.
: "${MIN_TARGETS:=1}"; readonly MIN_TARGETS=${MIN_TARGETS%.*}

# YOUR STRATEGY: add the cells to fire at to targets, or none to fire at random.
# Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
choose() {
  ((report_count > 0)) || return
  local candidates=() safe=() own=' ' i cell heading next
  for cell in ${report_damaged[report_count - 1]}; do
    # The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
    candidates+=("$cell")
    for heading in "${HEADINGS[@]}"; do
      advance "$cell" "$heading" 2
      candidates+=("$next")
    done
  done
  for ((i = 0; i < sub_count; i++)); do
    for cell in ${sub_cells[i]}; do
      advance "$cell" "${sub_heading[i]}" 1
      own+="$next "
    done
  done
  for cell in "${candidates[@]}"; do
    if [[ $own != *" $cell "* ]]; then
      safe+=("$cell")
    fi
  done
  ((${#safe[@]} >= MIN_TARGETS)) || return
  # There may be more cells than shots, so each turn starts at another one.
  for ((i = 0; i < shots && i < ${#safe[@]}; i++)); do
    targets+=("${safe[(turn + i) % ${#safe[@]}]}")
  done
}

# advance CELL HEADING STEPS sets next to the cell that is 1 or 2 steps on, across the edges too.
advance() {
  local rows_below=${ROW_LETTERS%"${1:0:1}"*}
  local row=${#rows_below} column=${1:1}
  case $2 in
    E) ((column += $3)) ;;
    NE) ((row += $3)) ;;
    NW) ((row += $3, column -= $3)) ;;
    W) ((column -= $3)) ;;
    SW) ((row -= $3)) ;;
    SE) ((row -= $3, column += $3)) ;;
  esac
  # The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
  local crossings=$((row < 0 ? -1 : row / size))
  ((row -= crossings * size, column += crossings * size / 2))
  local first_column=$((1 + (size - 1 - row) / 2)) width=$((2 * size))
  next=${ROW_LETTERS:row:1}$((first_column + (column - first_column + width) % width))
}

# Read a turn's input into these variables, and fail when the input ends. Lists have spaces between their items.
#   turn, shots        its number, and the most that you may fire
#   sub_count          your own submarines, before this turn's step
#   sub_heading[i]
#   sub_cells[i]       the bow first
#   sub_segments[i]    the same, with a * after each damaged one
#   report_count       what everyone saw of each turn from your last on
#   report_turn[i], report_seat[i]
#   report_shots[i]    such as "k12=HIT f9=3": a result is HIT, SUNK, or the distance to the nearest submarine
#   report_damaged[i]  the enemies' damaged segments after that turn
read_turn() {
  local i segments fired damaged
  read -r turn shots sub_count report_count || return
  for ((i = 0; i < sub_count; i++)); do
    read -r 'sub_heading[i]' segments
    sub_segments[i]=${segments//,/ }
    sub_cells[i]=${sub_segments[i]//\*/}
  done
  for ((i = 0; i < report_count; i++)); do
    read -r 'report_turn[i]' 'report_seat[i]' fired damaged _ # the last is AIMED or RANDOM
    fired=${fired#OUT}
    damaged=${damaged#NA}
    report_shots[i]=${fired//,/ }
    report_damaged[i]=${damaged//,/ }
  done
}

print_move() {
  local IFS=,
  echo "${targets[*]:-random}"
}

set -f # a * marks damage, and is no pattern of file names
# The size is the number of rows. Each has twice as many cells.
read -r size players seat hide_hits
while read_turn; do
  targets=()
  choose
  print_move
done
