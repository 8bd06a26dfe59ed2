// Usage: node draw.mjs REPLAY.json TURN
import { readFileSync } from "node:fs";

const replay = JSON.parse(readFileSync(process.argv[2], "utf8"));
if (replay.version !== 1 || replay.game !== "ocean") throw new Error("not a replay that this viewer knows");

/** @type {{trail: number[][], mines: number[][], life: number}[]} */
const subs = replay.players.map(() => ({ trail: [], mines: [], life: 0 }));
for (const turn of replay.turns) {
  if (turn.turn > Number(process.argv[3])) break;
  for (const { type, x, y, seat = turn.seat, life } of turn.events ?? []) {
    const sub = subs[seat];
    if (type === "place") sub.trail = [[x, y]];
    for (let [i, j] = sub.trail[sub.trail.length - 1]; (type === "move" || type === "silence") && (i !== x || j !== y); ) {
      sub.trail.push([(i += Math.sign(x - i)), (j += Math.sign(y - j))]);
    }
    if (type === "surface") sub.trail = sub.trail.slice(-1);
    if (type === "mine") sub.mines.push([x, y]);
    if (type === "trigger") sub.mines = sub.mines.filter(([i, j]) => i !== x || j !== y);
    sub.life = life ?? sub.life;
  }
}

const rows = /** @type {string[]} */ (replay.map).map((row) => [...row]);
subs.forEach(({ trail }, seat) => trail.forEach(([x, y]) => (rows[y][x] = "ab"[seat])));
subs.forEach(({ mines }) => mines.forEach(([x, y]) => (rows[y][x] = "*")));
subs.forEach(({ trail }, seat) => trail.slice(-1).forEach(([x, y]) => (rows[y][x] = "AB"[seat])));
console.log(rows.map((row) => row.join(" ")).join("\n"));
console.log(subs.map(({ life }, seat) => `${"AB"[seat]} has ${life} life`).join(", "));
