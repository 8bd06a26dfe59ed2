// Gives a bot the globals that CodinGame's JavaScript has and plain Node lacks. Load it with node --require.
const fs = require("node:fs");

const chunk = Buffer.alloc(65536);
let unread = "";

/**
 * Returns the next line of input. The bot ends when its input does.
 * @returns {string}
 */
function readline() {
  while (!unread.includes("\n")) {
    const size = readChunk();
    if (size === 0 && unread === "") {
      process.exit(0);
    }
    unread += size === 0 ? "\n" : chunk.toString("latin1", 0, size);
  }
  const end = unread.indexOf("\n");
  const line = unread.slice(0, end).replace(/\r$/, "");
  unread = unread.slice(end + 1);
  return line;
}

/** @returns {number} */
function readChunk() {
  for (;;) {
    try {
      return fs.readSync(0, chunk);
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === "EOF") {
        return 0;
      }
      if (code !== "EAGAIN") {
        throw error;
      }
      // Something has made the input non-blocking, so wait a millisecond.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

// Node queues what a full pipe refuses until the event loop runs, which for a bot is never.
for (const stream of [process.stdout, process.stderr]) {
  /** @type {{_handle?: {setBlocking?: (blocking: boolean) => void}}} */ (stream)._handle?.setBlocking?.(true);
}

Object.assign(globalThis, { readline, print: console.log, printErr: console.error });
