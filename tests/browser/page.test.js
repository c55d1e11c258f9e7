// The game in headless Chromium, which can play a touch phone, a slow network and a refusing storage.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { DESKTOP, PHONE, TARGET, Tab, corridorLink, launch, native, serve } from "./harness.js";

const [site, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([browser.close(), site.stop()]));

test("the download is under 3 MB compressed", (t) => {
  const folder = path.join(TARGET, "web");
  // A browser fetches one of the two modules.
  for (const other of ["mirror_maze.wasm", "mirror_maze_relaxed.wasm"]) {
    const names = readdirSync(folder).filter((name) => name !== other);
    const total = names.reduce((sum, name) => sum + gzipSync(readFileSync(path.join(folder, name))).length, 0);
    t.diagnostic(`${total} bytes`);
    assert.ok(total < 3_000_000);
  }
});

test("both builds draw the pictures of the portable code", async (t) => {
  for (const [link, expected] of [["", "relaxed-simd"], ["&simd=strict", "simd128"]]) {
    const tab = await Tab.create(t, browser, site.address, { ...DESKTOP, reducedMotion: "reduce" });
    await tab.open(`?workers=0${link}`);
    const [{ simd, colour, surfaces }] = await tab.ask({ about: "agreement" });
    t.diagnostic(`${simd}: ${colour} levels, ${surfaces} of the surfaces`);
    assert.ok(simd === expected && colour < 0.2 && surfaces < 0.0005);
  }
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
  await tab.open("?mode=escape&seed=7&outline=hexagon&from=elsewhere");
  const maze = JSON.parse(native("generate", "--seed=7", "--outline=hexagon"));
  const { game } = await tab.state();
  assert.deepEqual([game.pose[0], Math.round(game.pose[2] + 360) % 360], [(maze.start[0] + 1) / 2, maze.heading]);
  for (const flags of [["room=9"], ["puzzle", "seed=7", "grade=2"]]) {
    await tab.open(`?${flags.join("&")}&workers=0`);
    const room = JSON.parse(native("generate", ...flags.map((flag) => `--${flag}`)));
    const { pose } = (await tab.state()).game;
    assert.deepEqual([pose[0], Math.round(pose[2] + 360) % 360], [(room.start[0] + 1) / 2, room.heading]);
  }
  for (const [link, cause] of [
    ["?room=37", "room is “37”"],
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

test("a puzzle is designed, shared, and won in a fresh profile", async (t) => {
  const viewport = { width: 1100, height: 700 };
  const maker = await Tab.create(t, browser, site.address, { viewport, permissions: ["clipboard-read", "clipboard-write"] });
  const { keyboard, mouse } = maker.page;
  await maker.open("?mode=workshop&seed=7&workers=0");
  await maker.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const open = [0, 1, 2, 3, 4, 5].map((col) => [[col, 0], [col + 1, 0]]);
    const maze = { format: "mirror-maze", version: 1, cols: 7, rows: 1, open, gate: [6, 0] };
    dataTransfer.items.add(new File([JSON.stringify(maze)], "corridor.json"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await maker.until((state) => state.status.includes("Solved"));
  /** @type {Record<string, [number, number]>} */
  const at = { tools: [190, 42], crystal: [236, 362], door: [146, 317], files: [247, 42], share: [146, 137] };
  await mouse.click(...at.tools);
  await mouse.click(...at.crystal);
  for (const key of "wwx") await keyboard.press(key);
  await mouse.click(...at.door);
  for (const key of "wwx") await keyboard.press(key);
  await maker.until((state) => state.status.includes("Solved in 1 action"));
  await maker.photograph("workshop-tools");
  await mouse.click(...at.files);
  await mouse.click(...at.share);
  await maker.until((state) => state.notices.includes("Link copied"));
  const link = await maker.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(JSON.parse(native("generate", "--maze", link)).doors.length, 1);

  const friend = await Tab.create(t, browser, site.address, DESKTOP);
  await friend.open(`?workers=0${new URL(link).hash}`);
  await friend.page.keyboard.down("f");
  const { game: shining } = await friend.state();
  await friend.until(({ game }) => game.ticks > shining.ticks + 60);
  await friend.page.keyboard.down("w");
  await friend.until((state) => state.screen === "room cleared");

  const unlucky = await Tab.create(t, browser, site.address, DESKTOP);
  await unlucky.open(`?workers=0${new URL(link).hash.slice(0, 60)}`);
  assert.match((await unlucky.state()).notices.join(), /its end is missing/);
});

test("a title in another script is drawn from the browser's fonts", async (t) => {
  const tab = await Tab.create(t, browser, site.address, DESKTOP);
  await tab.page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    /** @type {string[]} */
    const wordsDrawn = [];
    Object.assign(globalThis, { wordsDrawn });
    /** @param {Parameters<typeof fillText>} wordAndPlace */
    CanvasRenderingContext2D.prototype.fillText = function (...wordAndPlace) {
      wordsDrawn.push(wordAndPlace[0]);
      fillText.apply(this, wordAndPlace);
    };
  });
  const file = fileURLToPath(new URL("../fixtures/other-scripts.json", import.meta.url));
  await tab.open(`?workers=0${native("generate", "--link", "--maze", file).trim()}`);
  await tab.until(({ game }) => game?.ticks > 60);
  await tab.photograph("other-scripts");
  assert.ok(await tab.page.evaluate('wordsDrawn.includes("מבוך")'));
});

test("with storage refused, the game plays on and says so", async (t) => {
  const tab = await Tab.create(t, browser, site.address, DESKTOP);
  await tab.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  await tab.open("?level=1&seed=1");
  await tab.until(({ game }) => game.ticks > 0);
  await tab.page.keyboard.press("p");
  await tab.until((state) => state.notices.join().includes("switched off"));
});

test("without WebAssembly, the cover says why", async (t) => {
  const tab = await Tab.create(t, browser, site.address, DESKTOP);
  await tab.page.addInitScript("delete window.WebAssembly");
  await tab.page.goto(site.address);
  await tab.page.getByText("The game needs WebAssembly, which this browser lacks").waitFor();
});

test("a mouse button is bound, and works while another is held", async (t) => {
  const tab = await Tab.create(t, browser, site.address, DESKTOP);
  await tab.page.addInitScript(() => localStorage.setItem("mirror-maze/settings.toml", 'keys.map = "MouseRight"'));
  await tab.open("?seed=7&workers=0");
  await tab.page.mouse.click(480, 270);
  await tab.page.waitForFunction(() => document.pointerLockElement);
  const began = await tab.state();
  await tab.page.mouse.down();
  await tab.page.mouse.down({ button: "right" });
  await tab.until((state) => state.map !== began.map);
});

test("a huge maze is edited and saved beside all that localStorage held, and a backup has both", async (t) => {
  const tab = await Tab.create(t, browser, site.address, { ...DESKTOP, reducedMotion: "reduce" });
  const { keyboard } = tab.page;
  const old = native("generate", "--seed=7");
  const fixture = (/** @type {string} */ name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
  const stored = { "mazes/Old": old, "progress.json": fixture("progress-v1.json"), "draft.json": fixture("draft-v1.json") };
  await tab.page.addInitScript((stored) => {
    if (!location.search.includes("workshop")) return;
    for (const [name, text] of Object.entries(stored)) localStorage.setItem(`mirror-maze/${name}`, text);
  }, stored);
  await tab.open("?mode=workshop&seed=1&cols=400&rows=250&workers=0");
  await keyboard.press("f");
  await tab.until((state) => state.status.includes("Solved"));
  await keyboard.press("x");
  await keyboard.press("Control+s");
  const [saved] = await Promise.all([tab.page.waitForEvent("download"), keyboard.press("Enter")]);
  await tab.until((state) => state.notices.join().includes("Saved Maze 1 in this browser"));
  await keyboard.press("x");
  await tab.page.waitForFunction(() => !localStorage.getItem("mirror-maze/draft-2.json"));
  tab.page.on("dialog", (dialog) => dialog.accept());

  await tab.open("?workers=0");
  for (const key of "Shift+Tab Enter ArrowUp ArrowUp Enter Tab Tab Tab Enter Tab".split(" ")) await keyboard.press(key);
  const [download] = await Promise.all([tab.page.waitForEvent("download"), keyboard.press("Enter")]);
  const { progress, drafts, mazes } = JSON.parse(readFileSync(await download.path(), "utf8"));
  assert.deepEqual([progress.level, drafts.map((/** @type {{name: string}} */ { name }) => name)], [3, ["Maze 1", "My maze"]]);
  assert.deepEqual(mazes, [{ name: "Maze 1", text: readFileSync(await saved.path(), "utf8") }, { name: "Old", text: old }]);
});

test("four workers stay under 300 MB, through turbo, the torch and every theme", async (t) => {
  const tab = await Tab.create(t, browser, site.address, { viewport: { width: 1920, height: 1080 } });
  await tab.page.addInitScript(() => localStorage.setItem("mirror-maze/settings.toml", "render_scale = 1"));
  await tab.open("?seed=7&workers=4");
  let most = 0;
  for (const key of ["Space", "t", "l", "t", "l", "t", "l", "t"]) {
    await tab.page.keyboard.press(key);
    const { game } = await tab.state();
    await tab.until((state) => state.workers === 4 && state.from_workers && state.game.ticks > game.ticks + 60);
    const bytes = await tab.page.evaluate(async () => {
      const game = await (await import(new URL("main.js", location.href).href)).started;
      return game.memory + game.workers.memory;
    });
    most = Math.max(most, bytes);
  }
  t.diagnostic(`${most} bytes`);
  assert.ok(most < 300e6, `${most} bytes`);
});

test("where workers cannot start, the page draws alone", async (t) => {
  for (const source of ["throw new Error('refused')", "super(url); setTimeout(() => this.dispatchEvent(new Event('error')), 500)"]) {
    const tab = await Tab.create(t, browser, site.address, DESKTOP);
    await tab.page.addInitScript(`Worker = class extends Worker { constructor(url) { ${source} } }`);
    await tab.open("?seed=7&workers=2");
    const { game } = await tab.until((state) => state.workers === 0);
    await tab.until((state) => state.workers === 0 && state.game.ticks > game.ticks + 30);
    await tab.page.close();
  }
});

test("a bar shows how much of the module has come", async (t) => {
  const tab = await Tab.create(t, browser, site.address, { ...DESKTOP, reducedMotion: "reduce", serviceWorkers: "block" });
  const network = await tab.page.context().newCDPSession(tab.page);
  await network.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput: 2e6, uploadThroughput: -1 });
  await tab.page.goto(site.address, { waitUntil: "commit" });
  await tab.page.waitForFunction(() => Math.abs((document.querySelector("progress")?.position ?? 0) - 0.5) < 0.4);
  await tab.page.screenshot({ path: path.join(TARGET, "browser-tests", "loading.png") });
  await tab.page.locator("#cover").waitFor({ state: "hidden" });
  const bar = await tab.page.locator("progress").evaluate((/** @type {HTMLProgressElement} */ bar) => [bar.value, bar.max]);
  assert.deepEqual(bar, Array(2).fill(statSync(path.join(TARGET, "web", "mirror_maze_relaxed.wasm")).size));
});

test("a phone keeps clear of its notch, fills its screen by a button, and can install the game", async (t) => {
  const tab = await Tab.create(t, browser, site.address, { ...PHONE, reducedMotion: "reduce" });
  const device = await tab.page.context().newCDPSession(tab.page);
  await device.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 47, bottom: 34 } });
  await tab.open();
  assert.deepEqual(await tab.page.locator("canvas").boundingBox(), { x: 0, y: 47, width: 390, height: 699 });
  await tab.photograph("phone-notch");
  await tab.page.touchscreen.tap(356, 47 + 50);
  await tab.page.waitForFunction(() => document.fullscreenElement);
  const { installabilityErrors } = await device.send("Page.getInstallabilityErrors");
  // A test's own profile is a private one, in which nothing can be installed.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  const widths = await tab.page.evaluate(async () => {
    const { icons } = await (await fetch("manifest.webmanifest")).json();
    const width = async (/** @type {{src: string}} */ { src }) => (await createImageBitmap(await (await fetch(src)).blob())).width;
    return Promise.all(icons.map(width));
  });
  assert.deepEqual(widths, [192, 512, 512]);
});

test("a tap on a field raises the keyboard, whose words reach the game", async (t) => {
  const tab = await Tab.create(t, browser, site.address, { ...PHONE, reducedMotion: "reduce" });
  await tab.open("?mode=workshop&seed=7&workers=0");
  // A dialog stops the carving wherever it has come to, which on a fast machine is an empty grid.
  await tab.page.keyboard.press("f");
  await tab.until((state) => state.status.includes("Solved"));
  await tab.page.keyboard.press("Control+s");
  await tab.photograph("phone-field");
  await tab.page.touchscreen.tap(300, 380);
  assert.equal(await tab.page.evaluate(() => document.activeElement?.id), "field");
  for (let letter = 0; letter < 20; letter++) await tab.page.keyboard.press("Backspace");
  // As a phone's keyboard does, it composes a word and then corrects it.
  const keyboard = await tab.page.context().newCDPSession(tab.page);
  await keyboard.send("Input.imeSetComposition", { text: "Cafr", selectionStart: 4, selectionEnd: 4 });
  await keyboard.send("Input.insertText", { text: "Café 2" });
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.keyboard.press("Enter")]);
  assert.equal(download.suggestedFilename(), "Café 2.json");
  await tab.page.waitForFunction(() => document.activeElement?.id !== "field");
});

test("progress goes from a desktop to the browser and back", async (t) => {
  const tab = await Tab.create(t, browser, site.address, { ...DESKTOP, reducedMotion: "reduce" });
  const [first, second] = [0, 1].map(() => mkdtempSync(path.join(tmpdir(), "mirror-maze-")));
  t.after(() => [first, second].forEach((home) => rmSync(home, { recursive: true })));
  const file = path.join(first, "backup.json");
  const atHome = (/** @type {string} */ home, /** @type {string[]} */ ...words) => {
    process.env.MIRROR_MAZE_HOME = home;
    return native("progress", ...words);
  };
  atHome(first, "import", fileURLToPath(new URL("../fixtures/backup-v2.json", import.meta.url)));
  atHome(first, "export", file);

  await tab.open("?workers=0");
  const press = async (/** @type {string} */ keys) => {
    for (const key of keys.split(" ")) await tab.page.keyboard.press(key);
  };
  await press("Shift+Tab Enter ArrowUp ArrowUp Enter Tab Tab Tab Enter Tab Tab");
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.photograph("desktop-progress");
  await press("Enter");
  await (await chooser).setFiles(file);
  await tab.until((state) => state.level === 2);
  const [download] = await Promise.all([tab.page.waitForEvent("download"), press("ArrowLeft Enter")]);
  atHome(second, "import", await download.path());
  assert.equal(atHome(second, "export", "-"), readFileSync(file, "utf8"));
});
