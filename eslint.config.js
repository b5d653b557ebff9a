import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names must stay text: build elements with dom.js.",
        })),
      ],
    },
  },
  {
    files: ["tools/web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "^\\.",
              message: "In a page, a module has no folder: import from #player/ or #workbench/.",
            },
          ],
        },
      ],
    },
  },
  {
    files: ["tests/web/*.js", "tools/benchmarks/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
