// Times one frame in Chromium and in the desktop program on one thread, in turn, and prints the ratio.
// Name a release build in MIRROR_MAZE.

import { launch, native, serve } from "./harness.js";

const [seed, width, height, depth, frames] = [7, 1280, 720, 12, 30];
const maze = JSON.parse(native("generate", `--seed=${seed}`));
const [col, row] = maze.start;
const pose = [(col + 1) / 2, ((row + (1 + ((col + row) % 2)) / 3) * Math.sqrt(3)) / 2, maze.heading];
const flags = { seed, pose, size: `${width}x${height}`, depths: depth, frames, threads: 1 };

const [site, browser] = await Promise.all([serve(), launch()]);
try {
  // With reduced motion the title stands still, and takes no time from the measurement.
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.goto(site.address);
  for (let round = 0; round < 5; round++) {
    const web = await page.evaluate(
      async (question) => (await (await import(new URL("main.js", location.href).href)).started).ask(question),
      { about: "profile", seed, width, height, depth, frames },
    );
    const printed = native("profile", "--json", ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`));
    const [browserMs, desktopMs] = [web.median_ms, JSON.parse(printed).results[0].median_ms];
    const ratio = (browserMs / desktopMs).toFixed(2);
    console.log(`browser (${web.simd}) ${browserMs.toFixed(1)} ms, desktop ${desktopMs.toFixed(1)} ms, ratio ${ratio}`);
  }
} finally {
  await Promise.all([browser.close(), site.stop()]);
}
