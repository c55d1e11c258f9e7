// Serves the built site on localhost and opens it in Chromium. Build both first; .ci/web does.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const TARGET = path.resolve(fileURLToPath(import.meta.url), "../../..", process.env.CARGO_TARGET_DIR ?? "target");
export const DESKTOP = { viewport: { width: 960, height: 540 } };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

/**
 * Runs the desktop program and returns what it prints.
 * @param {string[]} words
 */
export function native(...words) {
  const program = process.env.MIRROR_MAZE ?? path.join(TARGET, "debug", "mirror-maze");
  return execFileSync(program, words, { encoding: "utf8" });
}

/** @param {number[]} values */
export function median(values) {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}

export async function serve() {
  const program = path.join(TARGET, "debug", "examples", "web");
  const server = spawn(program, ["--serve-only", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data");
  const stop = async () => void (server.kill() && (await once(server, "exit")));
  return { address: String(line).replace("Play at", "").trim(), stop };
}

export const QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

/**
 * The first of some programs that is installed.
 * @param {string[]} names
 */
export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  assert.ok(found, `put ${names.join(" or ")} on PATH; .ci/web installs it`);
  return found;
}

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: QUIET_CHROMIUM });
}

/** One tab, which fails its test if it logs an error or fetches from anywhere else. */
export class Tab {
  /**
   * @param {import("playwright-core").Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
  }

  /**
   * @param {import("node:test").TestContext} test
   * @param {import("playwright-core").Browser} browser
   * @param {string} address
   * @param {import("playwright-core").BrowserContextOptions} device
   */
  static async create(test, browser, address, device) {
    const context = await browser.newContext({ colorScheme: "dark", ...device });
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error)));
    context.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    return new Tab(page, address);
  }

  async open(link = "") {
    await this.page.goto(this.address + link);
    await this.page.locator("#cover").waitFor({ state: "hidden", timeout: 120_000 });
  }

  /** @param {object} question */
  ask(question) {
    return this.page.evaluate(async (question) => {
      const { started } = await import(new URL("main.js", location.href).href);
      return (await started).ask(question);
    }, question);
  }

  state() {
    return this.ask({ about: "state" });
  }

  /**
   * Waits for a state, and returns it. The limit only keeps a failure from hanging.
   * @param {(state: any) => boolean} isReached
   */
  async until(isReached) {
    for (let frames = 0; ; frames++) {
      const state = await this.state();
      if (isReached(state)) return state;
      assert.ok(frames < 1500, `never reached ${isReached}; the state is ${JSON.stringify(state)}`);
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  /**
   * Keeps a screenshot in target/browser-tests, and checks that it is a picture and not a blank.
   * @param {string} name
   */
  async photograph(name) {
    const colours = await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const canvas = document.querySelector("canvas");
      const image = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(image?.data.buffer ?? new ArrayBuffer(0))).size;
    });
    await this.page.screenshot({ path: path.join(TARGET, "browser-tests", `${name}.png`) });
    assert.ok(colours > 1000, `${name} has only ${colours} colours`);
  }
}

/** A link to one straight corridor with its key ahead of the start, so that walking on finds it. */
export function corridorLink() {
  for (let seed = 0; seed < 50; seed++) {
    const options = { seed: `${seed}`, cols: "15", rows: "1", keys: "1" };
    const maze = JSON.parse(native("generate", ...Object.entries(options).map(([name, value]) => `--${name}=${value}`)));
    if ((maze.keys[0][0] - maze.start[0]) * Math.cos((maze.heading * Math.PI) / 180) > 0) {
      return `?mode=escape&${new URLSearchParams(options)}`;
    }
  }
  assert.fail("no corridor has its key ahead");
}
