// Times Chromium against the desktop program on one thread, then two workers against one, in turn.
// Name a release build in MIRROR_MAZE.

import { launch, median, native, serve } from "./harness.js";

const [seed, width, height, depth, frames] = [7, 1280, 720, 12, 30];
const rounds = Number(process.env.ROUNDS ?? 5);
const maze = JSON.parse(native("generate", `--seed=${seed}`));
const [col, row] = maze.start;
const pose = [(col + 1) / 2, ((row + (1 + ((col + row) % 2)) / 3) * Math.sqrt(3)) / 2, maze.heading];
const flags = { seed, pose, size: `${width}x${height}`, depths: depth, frames, threads: 1 };

/**
 * Turns on the spot as fast as frames can be drawn, and returns each one's milliseconds: the whole,
 * drawing the world, the page's other work, and carrying orders and pixels between threads.
 * @param {{count: number, frames: number}} trial
 */
async function timeWorkers({ count, frames }) {
  const game = await (await import(new URL("main.js", location.href).href)).started;
  // The page's own loop is held to the display's rate, so this one takes its place.
  window.requestAnimationFrame = () => 0;
  await new Promise((done) => setTimeout(done, 200));
  const frame = async (/** @type {number} */ turn) => {
    game.send({ type: "look", by: [turn, 0] });
    const began = performance.now();
    game.frame(1 / 60);
    const page = performance.now() - began;
    await game.workers.finished();
    const whole = performance.now() - began;
    const times = game.ask({ about: "state" }).frame_ms;
    const drawing = Number(times.slowest_band ?? times.world);
    return count > 0 ? { whole, drawing, page, carrying: whole - page - drawing } : { whole, drawing, page: page - drawing, carrying: 0 };
  };
  game.workers.start(count);
  while (count > 0 && !game.ask({ about: "state" }).from_workers) await frame(0).then(() => new Promise((done) => setTimeout(done, 50)));
  for (let index = 0; index < 20; index++) await frame(index < 10 ? 20 : -20);
  const times = [];
  for (let index = 0; index < frames; index++) times.push(await frame(index < frames / 2 ? 20 : -20));
  return times;
}

const [site, browser] = await Promise.all([serve(), launch()]);
try {
  const page = await browser.newPage({ reducedMotion: "reduce", viewport: { width, height } });
  // With reduced motion the title stands still, and takes no time from the measurement.
  await page.goto(`${site.address}?workers=0`);
  await page.locator("#cover").waitFor({ state: "hidden" });
  const first = await page.evaluate(() => performance.measure("start", "loaded", "first picture").duration);
  console.log(`the first picture came ${first.toFixed(0)} ms after the module`);
  for (let round = 0; round < rounds; round++) {
    const web = await page.evaluate(
      async (question) => (await (await import(new URL("main.js", location.href).href)).started).ask(question),
      { about: "profile", seed, width, height, depth, frames },
    );
    const printed = native("profile", "--json", ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`));
    const [browserMs, desktopMs] = [web.median_ms, JSON.parse(printed).results[0].median_ms];
    const ratio = (browserMs / desktopMs).toFixed(2);
    console.log(`browser (${web.simd}) ${browserMs.toFixed(1)} ms, desktop ${desktopMs.toFixed(1)} ms, ratio ${ratio}`);
  }

  await page.goto(`${site.address}?seed=${seed}&workers=0`);
  await page.locator("#cover").waitFor({ state: "hidden" });
  // This thread bakes ahead at first, which would be timed too.
  await page.evaluate(timeWorkers, { count: 0, frames: 100 });
  for (let round = 0; round < rounds; round++) {
    for (const count of [0, 1, 2]) {
      const times = await page.evaluate(timeWorkers, { count, frames });
      const parts = /** @type {const} */ (["whole", "drawing", "page", "carrying"]);
      const medians = parts.map((part) => `${part} ${median(times.map((time) => time[part])).toFixed(1)} ms`);
      console.log(`${count} workers: ${medians.join(", ")}`);
    }
  }
} finally {
  await Promise.all([browser.close(), site.stop()]);
}
