// Checks the schemas and the types as an author of a viewer would use them: with ajv in strict mode, and with tsc.
// Usage: node .ci/check-schemas.mjs REFEREE
import { strict as assert } from "node:assert";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";

/** An expanded match is cut to this many frames for tsc, which is slow on large literals. */
const TYPED_FRAMES = 40;

const root = join(import.meta.dirname, "..");
const ajv = new Ajv2020({ strict: true, logger: { log: assert.fail, warn: assert.fail, error: assert.fail } });
formats.default(ajv);

/** @type {(path: string) => any} */
function readJSON(path) {
  const bytes = readFileSync(path);
  return JSON.parse(String(path.endsWith(".gz") ? gunzipSync(bytes) : bytes));
}

/** @type {(...args: string[]) => any} */
function referee(...args) {
  return JSON.parse(execFileSync(process.argv[2], args, { encoding: "utf8", maxBuffer: Infinity }));
}

/** @type {(folder: string, prefix: string) => string[]} */
function filesIn(folder, prefix) {
  const names = readdirSync(join(root, folder)).filter((name) => name.startsWith(prefix));
  assert(names.length > 0, `${folder} has no such files`);
  return names.map((name) => join(root, folder, name));
}

/** @type {(name: string) => import("ajv").ValidateFunction} */
function compile(name) {
  return ajv.compile(readJSON(join(root, "schemas", `${name}.schema.json`)));
}

/** @type {(validate: import("ajv").ValidateFunction, document: unknown, path: string) => void} */
function assertValid(validate, document, path) {
  assert(validate(document), `${path}: ${ajv.errorsText(validate.errors?.slice(0, 20))}`);
}

/** @param {string} source */
function checkTypes(source) {
  const folder = mkdtempSync(join(tmpdir(), "periscope-types-"));
  try {
    copyFileSync(join(root, "schemas", "replay.d.ts"), join(folder, "replay.d.ts"));
    writeFileSync(join(folder, "examples.ts"), source);
    const tsc = join(import.meta.dirname, "node_modules", ".bin", "tsc");
    execFileSync(tsc, ["--strict", "--noEmit", "--lib", "es2022", "examples.ts"], { cwd: folder, stdio: "inherit" });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const validateReplay = compile("replay");
const validateExpanded = compile("expanded");
const validateLeague = compile("league");
const paths = [...filesIn("replays/examples", ""), ...filesIn("replays/testdata", "version")];
let source = `import type { ExpandedMatch, OceanEvent, Replay } from "./replay";
// @ts-expect-error A move needs an x.
export const move: OceanEvent = { type: "move", y: 1, direction: "N" };
`;
for (const [i, path] of paths.entries()) {
  const replay = readJSON(path);
  const expanded = referee("replay", "expand", path);
  assertValid(validateReplay, replay, path);
  assertValid(validateLeague, replay.league, path);
  assertValid(validateExpanded, expanded, path);
  expanded.frames = expanded.frames.slice(0, TYPED_FRAMES);
  source += `export const replay${i}: Replay = ${JSON.stringify(replay)};\n`;
  source += `export const expanded${i}: ExpandedMatch = ${JSON.stringify(expanded)};\n`;
}
checkTypes(source);

const damaged = readJSON(join(root, "replays", "examples", "wood2.json"));
delete damaged.turns[2].events[0].x;
assert(!validateReplay(damaged), "a move with no x is valid");
console.log(`${paths.length} replays and their expanded forms fit the schemas and the types.`);
