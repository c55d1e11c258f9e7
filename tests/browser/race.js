// Races both builds of the game against another site's, in turn, in Chromium on one thread.
// Serve the other site, and give its address: node tests/browser/race.js http://localhost:8080/

import { launch, median, serve } from "./harness.js";

const FRAME = { about: "profile", seed: 7, width: 1280, height: 720, depth: 12, frames: 20 };
const THEMES = ["palace", "neon", "crystal"];
const ROUNDS = 9;

const [site, browser] = await Promise.all([serve(), launch()]);

/**
 * Opens a game, and returns a function that times its frames in a theme.
 * @param {string} address
 */
async function openTimer(address) {
  // With reduced motion the title stands still, and takes no time from the measurement.
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.goto(address);
  await page.locator("#cover").waitFor({ state: "hidden" });
  return (/** @type {string} */ theme) =>
    page.evaluate(async (question) => {
      const game = await (await import(new URL("main.js", location.href).href)).started;
      return Number(game.ask(question).median_ms);
    }, { ...FRAME, theme });
}

try {
  const other = await openTimer(`${process.argv[2]}?workers=0`);
  const relaxed = await openTimer(`${site.address}?workers=0`);
  const strict = await openTimer(`${site.address}?workers=0&simd=strict`);
  for (const theme of THEMES) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push({ other: await other(theme), relaxed: await relaxed(theme), strict: await strict(theme) });
    }
    console.log(`${theme}: the other ${median(rounds.map((round) => round.other)).toFixed(1)} ms`);
    for (const build of /** @type {const} */ (["relaxed", "strict"])) {
      const time = median(rounds.map((round) => round[build]));
      const ratio = median(rounds.map((round) => round.other / round[build]));
      console.log(`  ${build} ${time.toFixed(1)} ms, ${ratio.toFixed(2)} times as fast`);
    }
  }
} finally {
  await Promise.all([browser.close(), site.stop()]);
}
