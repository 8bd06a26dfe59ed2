#!/usr/bin/env bash
# Tries the fair clock with four times as many matches as cores. Needs Linux, Go, a C compiler and a JDK.
# A bot that uses 30 ms of processor time a turn must never lose on time; one that uses or sleeps 100 ms always must.
# Usage: fair-clock.sh [ROUNDS]
set -euo pipefail
rounds=${1:-1}
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

go -C "$here" build -o "$work/referee" ..
cd "$work"
cc -O2 -o burner "$here/testdata/burner.c"
javac -d . "$here/testdata/Burner.java"
printf '#!/bin/sh\n./burner "$@"\nexit $?\n' >wrapper
chmod +x wrapper
matches=$((4 * $(nproc)))
failed=0

# crowd TAG BOT OPPONENT FLAG... plays all the matches at once, 40 turns each, in the background.
crowd() {
  for i in $(seq "$matches"); do
    ./referee play "$2" "$3" --seed 1337 --set rules.surface_damage=0 --set rules.max_turns=40 \
      --replay "$1-$i.json" "${@:4}" >/dev/null &
  done
}

# try never|always|any BOT FLAG... counts the bot's losses on time, and the most that a turn of it was charged.
try() {
  rm -f ./*.json
  for round in $(seq "$rounds"); do
    # Matches that end at once make no load, so as many steady ones run beside them.
    [ "$1" != always ] || crowd "load$round" "./burner cpu 30" "./burner cpu 30" --set rules.max_turns=16
    crowd "try$round" "$2" "$2" "${@:3}"
    wait
  done
  local total=$((rounds * matches)) verdict=ok lost most
  [ "$(find . -name 'try*.json' | wc -l)" = "$total" ] || { echo "a match was not played" >&2; exit 1; }
  lost=$(cat try*.json | grep -c '"cause":"timeout"' || true)
  most=$(cat try*.json | grep -oE '"turn":[1-9][0-9]*,"seat":.,"line":"[A-Z]*",("forfeit":"timeout",)?"ms":[0-9.]+' |
    sed 's/.*://' | sort -n | sed -n '1p;$p' | xargs printf '%.0f to %.0f ms')
  case "$1:$lost" in
    never:0 | "always:$total") ;;
    any:*) verdict="for comparison" ;;
    *) verdict=WRONG failed=1 ;;
  esac
  printf '%-34s %3d of %d lost on time, turns charged %-14s %s\n' "${*:2}" "$lost" "$total" "$most" "$verdict"
}

echo "$matches matches at once on $(nproc) cores"
for bot in ./burner ./wrapper "java Burner"; do
  try never "$bot cpu 30"
  try always "$bot cpu 100"
  try always "$bot sleep 100"
done
try any "./burner cpu 30" --clock wall
exit "$failed"
