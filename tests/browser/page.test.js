// The game in Chromium, as a desktop and as a touch phone.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { DESKTOP, PHONE, TARGET, Tab, corridorLink, launch, native, serve } from "./harness.js";

const [site, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([browser.close(), site.stop()]));

test("the download is under 3 MB compressed", (t) => {
  const folder = path.join(TARGET, "web");
  const sizes = readdirSync(folder).map((name) => gzipSync(readFileSync(path.join(folder, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total < 3_000_000);
});

test("a desktop starts, looks, walks, and opens the map and turbo", async (t) => {
  const tab = await Tab.create(t, browser, site.address, DESKTOP);
  const { keyboard, mouse } = tab.page;
  await tab.open();
  await tab.photograph("desktop-title");
  await keyboard.press("Enter");
  const began = await tab.until((state) => state.screen === "play");
  await tab.page.waitForFunction(() => document.pointerLockElement);
  await keyboard.down("w");
  await tab.until(({ game }) => Math.hypot(game.pose[0] - began.game.pose[0], game.pose[1] - began.game.pose[1]) > 0.2);
  await keyboard.up("w");
  await mouse.move(400, 270);
  await mouse.move(440, 270);
  await tab.until(({ game }) => game.pose[2] !== began.game.pose[2]);
  await keyboard.press("m");
  await keyboard.press("Space");
  await tab.until((state) => state.map !== began.map && state.depth === 1024);
  await tab.photograph("desktop-play");
  await tab.page.evaluate(() => document.exitPointerLock());
  await tab.until((state) => state.screen === "pause");
});

test("a key that is picked up is still held after a reload", async (t) => {
  const tab = await Tab.create(t, browser, site.address, DESKTOP);
  await tab.open(corridorLink());
  await tab.page.keyboard.down("w");
  await tab.until(({ game }) => game.keys === 1);
  await tab.page.keyboard.up("w");
  await tab.page.keyboard.press("p");
  const paused = await tab.until((state) => state.screen === "pause");
  await tab.open();
  await tab.page.keyboard.press("ArrowDown");
  await tab.page.keyboard.press("Enter");
  const { game } = await tab.until((state) => state.screen === "play");
  assert.ok(game.keys === 1 && game.ticks >= paused.game.ticks);
});

test("a phone plays by touch, turns on its side and carries on after a reload", async (t) => {
  const tab = await Tab.create(t, browser, site.address, PHONE);
  const fingers = await tab.page.context().newCDPSession(tab.page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...at: number[]) => Promise<unknown>} */
  const touch = (type, x, y) => fingers.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y }] : [] });
  await tab.open();
  await tab.photograph("phone-title");
  await tab.open(corridorLink());
  const began = await tab.state();
  await tab.page.touchscreen.tap(340, 730);
  await tab.page.touchscreen.tap(276, 730);
  await tab.until((state) => state.map !== began.map && state.depth === 1024);
  await tab.photograph("phone-portrait");
  await touch("touchStart", 84, 696);
  await touch("touchMove", 84, 640);
  await tab.until(({ game }) => game.keys === 1);
  await touch("touchEnd");
  await touch("touchStart", 200, 500);
  for (const x of [230, 260, 290]) await touch("touchMove", x, 500);
  await touch("touchEnd");
  await tab.until(({ game }) => game.pose[2] !== began.game.pose[2]);

  await tab.page.setViewportSize({ width: 780, height: 390 });
  await tab.open(corridorLink());
  assert.equal((await tab.state()).game.keys, 1);
  await tab.photograph("phone-landscape");
  assert.deepEqual(await tab.page.locator("canvas").boundingBox(), { x: 0, y: 0, width: 780, height: 390 });
});

test("a link opens its maze, and a bad one a message and a fresh maze", async (t) => {
  const tab = await Tab.create(t, browser, site.address, DESKTOP);
  await tab.open("?seed=7&outline=hexagon&from=elsewhere");
  const maze = JSON.parse(native("generate", "--seed=7", "--outline=hexagon"));
  const { game } = await tab.state();
  assert.deepEqual([game.pose[0], Math.round(game.pose[2] + 360) % 360], [(maze.start[0] + 1) / 2, maze.heading]);
  for (const [link, cause] of [
    ["?cols=9999&rows=9999", "over a million"],
    ["?level=0", "level is “0”"],
    ["?seed=%3Cb%3Eseven", "seed is “<b>seven”"],
  ]) {
    await tab.open(link);
    const { screen, notices } = await tab.state();
    assert.ok(screen === "play" && notices.join().includes(cause), `${link}: ${notices}`);
  }
  await tab.photograph("bad-link");
});

test("the address follows the game, and a reload comes back to it", async (t) => {
  const tab = await Tab.create(t, browser, site.address, DESKTOP);
  await tab.open("?seed=7&outline=hexagon");
  await tab.page.keyboard.press("n");
  await tab.page.waitForFunction(() => !location.search.startsWith("?seed=7&"));
  const [query, { game }] = [new URL(tab.page.url()).search, await tab.state()];
  assert.match(query, /^\?seed=\d+&outline=hexagon$/);
  await tab.open(query);
  assert.deepEqual((await tab.state()).game.pose, game.pose);
  for (const key of ["p", "ArrowUp", "Enter"]) await tab.page.keyboard.press(key);
  await tab.page.waitForFunction(() => location.search === "");
});

test("replays end as they do on the desktop", async (t) => {
  const tab = await Tab.create(t, browser, site.address, { ...DESKTOP, reducedMotion: "reduce" });
  await tab.open();
  const file = path.join(TARGET, "browser-run.json");
  for (const options of [["--level=6"], ["--mode=quest"]]) {
    const desktop = JSON.parse(native("autoplay", "--seed=3", "--json", `--record=${file}`, ...options));
    const { won, ticks, state_hash } = await tab.ask({ about: "replay", text: readFileSync(file, "utf8") });
    assert.deepEqual([won, ticks, state_hash], [desktop.won, desktop.ticks, desktop.state_hash]);
  }
});

test("the system's preferences are the defaults", async (t) => {
  for (const on of [false, true]) {
    const device = on ? /** @type {const} */ ({ colorScheme: "light", reducedMotion: "reduce" }) : {};
    const tab = await Tab.create(t, browser, site.address, { ...DESKTOP, ...device });
    await tab.open("?mode=workshop&seed=1");
    const { light_interface, reduced_motion } = await tab.state();
    assert.deepEqual([light_interface, reduced_motion], [on, on]);
  }
});

test("sound begins with the first gesture", async (t) => {
  const tab = await Tab.create(t, browser, site.address, DESKTOP);
  await tab.page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      if (this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.001)) document.body.dataset.heard = "yes";
      start.call(this, when);
    };
  });
  await tab.open(corridorLink());
  await tab.until(({ game }) => game.ticks > 30);
  assert.equal(await tab.page.locator("body").getAttribute("data-heard"), null);
  await tab.page.keyboard.down("w");
  await tab.page.locator("body[data-heard]").waitFor();
});

test("the workshop saves the desktop's maze, and opens a dropped file", async (t) => {
  const tab = await Tab.create(t, browser, site.address, PHONE);
  await tab.open("?mode=workshop&seed=7");
  await tab.page.keyboard.press("f");
  await tab.until((state) => state.status.includes("Solved"));
  await tab.page.touchscreen.tap(40, 700);
  await tab.photograph("phone-workshop");
  await tab.open("?mode=workshop&seed=7");
  await tab.page.keyboard.press("Control+s");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.keyboard.press("Enter")]);
  assert.equal(readFileSync(await download.path(), "utf8"), native("generate", "--seed=7"));
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const maze = { format: "mirror-maze", version: 1, cols: 2, rows: 1, open: [], gate: [1, 0] };
    dataTransfer.items.add(new File(["\ufeff", JSON.stringify(maze)], "shut.json"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await tab.until((state) => state.status.includes("The gate can't be reached"));
});

test("with storage refused, the game plays on and says so", async (t) => {
  const tab = await Tab.create(t, browser, site.address, DESKTOP);
  await tab.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await tab.open("?level=1&seed=1");
  await tab.until(({ game }) => game.ticks > 0);
  await tab.page.keyboard.press("p");
  await tab.until((state) => state.notices.join().includes("switched off"));
});

test("once loaded, it works with the server gone", async (t) => {
  const brief = await serve();
  const tab = await Tab.create(t, browser, brief.address, DESKTOP);
  t.after(brief.stop);
  await tab.open();
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  await brief.stop();
  await tab.open("?seed=5");
  assert.equal((await tab.state()).screen, "play");
});
