import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".ci/node_modules/"] },
  js.configs.recommended,
  { rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }], eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/*.cjs", "docs/**/*.mjs", ".ci/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["player-kit/starters/**/*.js"],
    languageOptions: { sourceType: "script", globals: { console: "readonly", readline: "readonly" } },
  },
  {
    files: ["referee/bench/testdata/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.node, readline: "readonly" } },
  },
  {
    files: ["referee/**/web/**/*.js", "referee/internal/show/viewer/live/*.js", "referee/internal/games/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
];
