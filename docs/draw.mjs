// Usage: node draw.mjs REPLAY.json TURN
import { readFileSync } from "node:fs";

/** @type {import("../schemas/replay.js").Replay} */
const replay = JSON.parse(readFileSync(process.argv[2], "utf8"));
if (replay.version !== 1 || replay.game !== "ocean") throw new Error("not a replay that this viewer knows");
/** @type {{letter: string, trail: {x: number, y: number}[], mines: {x: number, y: number}[], life: number}[]} */
const subs = ["A", "B"].map((letter) => ({ letter, trail: [], mines: [], life: replay.league.rules.life }));
for (const entry of replay.turns.filter(({ turn }) => turn <= Number(process.argv[3]))) {
  const sub = subs[entry.seat];
  for (const event of entry.events ?? []) {
    if (event.type === "place") sub.trail = [event]; // A trail has the newest cell first.
    if (event.type === "surface") sub.trail = [sub.trail[0]];
    if (event.type === "mine") sub.mines.push(event);
    if (event.type === "trigger") sub.mines = sub.mines.filter(({ x, y }) => x !== event.x || y !== event.y);
    if (event.type === "damage") subs[event.seat].life = event.life;
    if (event.type !== "move" && event.type !== "silence") continue;
    while (sub.trail[0].x !== event.x || sub.trail[0].y !== event.y) {
      const { x, y } = sub.trail[0];
      sub.trail.unshift({ x: x + Math.sign(event.x - x), y: y + Math.sign(event.y - y) });
    }
  }
}

const rows = replay.map.map((row) => [...row]);
for (const sub of subs) for (const { x, y } of sub.trail) rows[y][x] = sub.letter.toLowerCase();
for (const sub of subs) for (const { x, y } of sub.mines) rows[y][x] = "*";
for (const sub of subs) for (const { x, y } of sub.trail.slice(0, 1)) rows[y][x] = sub.letter;
console.log(rows.map((row) => row.join(" ")).join("\n"));
console.log(subs.map((sub) => `${sub.letter} has ${sub.life} life`).join(", "));
