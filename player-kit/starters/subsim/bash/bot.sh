# A starter bot for SubSim. Put your strategy in choose. Print with >&2 to debug.
#
# Starting a process is slow, and $(...) starts one. So functions leave their results in variables.
# A square's x and y count from 1 in the north-west corner.

readonly MIN_SUB_SIZE=50 # the least that sonar reports for a submarine; a mine has size 10
# How far the bot charges its torpedo and its sonar. `referee tune` can set it; Bash drops any fraction.
: "${WANTED_RANGE:=5}"; readonly WANTED_RANGE=${WANTED_RANGE%.*}

fleet_size=1
obstacles=() # 1 at y * width + x
# Your submarines, by id.
sub_x=()
sub_y=()
sub_active=()
sub_pairs=() # such as "|shields=3|sonar_range=2|"; see get_info
# What the last turn's pings found.
contact_x=()
contact_y=()

# YOUR STRATEGY: choose TURN ID prints one submarine's command.
# This one wanders, pings, and fires at what it hears.
choose() {
  local turn=$1 id=$2
  local x=${sub_x[id]} y=${sub_y[id]} torpedo_range sonar_range max_torpedo max_sonar
  get_info "$id" torpedo_range sonar_range max_torpedo max_sonar

  local i dx dy
  for i in "${!contact_x[@]}"; do
    dx=$((contact_x[i] - x))
    dy=$((contact_y[i] - y))
    # Without its minus sign, a difference is a distance.
    if ((${dx#-} + ${dy#-} <= torpedo_range)) && ! would_hit_own "${contact_x[i]}" "${contact_y[i]}"; then
      echo "F|$turn|$id|${contact_x[i]}|${contact_y[i]}"
      return
    fi
  done

  local directions=()
  is_open "$x" $((y - 1)) && directions+=(N)
  is_open $((x + 1)) "$y" && directions+=(E)
  is_open "$x" $((y + 1)) && directions+=(S)
  is_open $((x - 1)) "$y" && directions+=(W)
  if ((sonar_range >= WANTED_RANGE || max_sonar || ${#directions[@]} == 0)); then
    echo "P|$turn|$id"
    return
  fi
  # Charging what is full damages the reactor.
  local equipment=Torpedo
  if ((torpedo_range >= WANTED_RANGE || max_torpedo)); then
    equipment=Sonar
  fi
  echo "M|$turn|$id|${directions[RANDOM % ${#directions[@]}]}|$equipment"
}

# get_info ID KEY... sets the variable of each key's name to a submarine's value, or to 0 if its line has none.
# The keys are shields, sonar_range, torpedo_range, max_sonar and so on.
get_info() {
  local pairs=${sub_pairs[$1]} key value
  for key in "${@:2}"; do
    value=0
    if [[ $pairs == *"|$key="* ]]; then
      value=${pairs#*"|$key="}
    fi
    printf -v "$key" %d "${value%%|*}"
  done
}

# is_open X Y
is_open() {
  (($1 >= 1 && $1 <= width && $2 >= 1 && $2 <= height)) && ((!obstacles[$2 * width + $1]))
}

# would_hit_own X Y succeeds if an explosion there would reach one of your submarines.
would_hit_own() {
  local own dx dy
  for own in "${!sub_x[@]}"; do
    dx=$((sub_x[own] - $1))
    dy=$((sub_y[own] - $2))
    ((${dx#-} <= 1 && ${dy#-} <= 1)) && return 0
  done
  return 1
}

# Read the greeting and the settings.
read_greeting() {
  local title setting_count seed=0 i code name first second
  IFS='|' read -r _ _ title width height setting_count || return
  # The title varies with the game's seed, so seeding with it lets a game be played again.
  for ((i = 0; i < ${#title}; i++)); do
    printf -v code %d "'${title:i:1}"
    seed=$(((31 * seed + code) % 2 ** 31))
  done
  RANDOM=$seed

  for ((i = 0; i < setting_count; i++)); do
    IFS='|' read -r _ name first second
    case $name in
      Obstacle) obstacles[second * width + first]=1 ;;
      SubsPerPlayer) fleet_size=$first ;;
    esac
  done
}

# Send a name, and a starting square for each submarine.
join_game() {
  local starts=() x y
  while ((${#starts[@]} < fleet_size)); do
    x=$((1 + RANDOM % width))
    y=$((1 + RANDOM % height))
    is_open "$x" "$y" && starts+=("$x|$y")
  done
  local IFS='|'
  echo "J|Starter|${starts[*]}"
}

# read_sub_info TURN ID X Y ACTIVE KEY=VALUE...
read_sub_info() {
  local id=$2 IFS='|'
  sub_x[id]=$3
  sub_y[id]=$4
  sub_active[id]=$5
  shift 5
  sub_pairs[id]="|$*|"
}

# read_object TURN X Y SIZE takes in something that a ping found.
read_object() {
  local x=$2 y=$3 size=$4
  if ((size >= MIN_SUB_SIZE)) && is_open "$x" "$y"; then
    contact_x+=("$x")
    contact_y+=("$y")
  fi
}

# play_turn TURN
play_turn() {
  local id
  for id in "${!sub_active[@]}"; do
    if ((sub_active[id])); then
      choose "$1" "$id"
    fi
  done
  contact_x=()
  contact_y=()
}

read_greeting || exit 0
join_game
while IFS='|' read -ra fields; do
  # D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
  case ${fields[0]} in
    I) read_sub_info "${fields[@]:1}" ;;
    O) read_object "${fields[@]:1}" ;;
    B) play_turn "${fields[1]}" ;;         # a turn begins
    F) break ;;                            # the game is finished
    ??*) echo "error: ${fields[*]}" >&2 ;; # an error is plain text
  esac
done
