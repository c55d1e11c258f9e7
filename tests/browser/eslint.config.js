import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error" } },
  { files: ["assets/web/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  // Tests run in Node, and hand some of their functions to the page.
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
