// Opens Chromium, Firefox or WebKit in a real window on a private X server, with xdotool for hands.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Builder } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";

import { QUIET_CHROMIUM, TARGET, onPath } from "./harness.js";

/** Only a broken page makes a test wait this long, in milliseconds. */
const PATIENCE = 120_000;

/** Each engine's WebDriver program, and what to ask of it. */
export const ENGINES = {
  chromium: () => ({
    program: "chromedriver",
    browserName: "chrome",
    "goog:chromeOptions": {
      binary: process.env.CHROMIUM ?? onPath("chromium"),
      // As root it does not start with its sandbox.
      args: [...QUIET_CHROMIUM, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    },
  }),
  firefox: () => ({
    program: "geckodriver",
    browserName: "firefox",
    "moz:firefoxOptions": { binary: process.env.FIREFOX ?? onPath("firefox-esr", "firefox") },
  }),
  webkit: () => ({ program: "WebKitWebDriver", browserName: "MiniBrowser" }),
};

export class Window {
  /**
   * @param {import("selenium-webdriver").WebDriver} driver
   * @param {NodeJS.ProcessEnv} env
   * @param {{kill(): unknown}[]} children The latest first.
   */
  constructor(driver, env, children) {
    this.driver = driver;
    this.env = env;
    this.children = children;
  }

  /** @param {keyof typeof ENGINES} engine */
  static async create(engine) {
    const { program, ...capabilities } = ENGINES[engine]();
    const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "900x640x24"], { stdio: ["ignore", "pipe", "ignore"] });
    /** @type {{kill(): unknown}[]} */
    const children = [server];
    try {
      const env = { ...process.env, DISPLAY: `:${String((await once(server.stdout, "data"))[0]).trim()}`, WAYLAND_DISPLAY: "" };
      // Without a window manager no window has the focus, and none may lock the pointer.
      children.unshift(spawn(onPath("openbox"), { env, stdio: "ignore" }));
      const service = new DriverService.Builder(onPath(program)).setEnvironment(env).setLoopback(true).build();
      children.unshift(service);
      const driver = await new Builder().usingServer(await service.start(PATIENCE)).withCapabilities(capabilities).build();
      await driver.manage().setTimeouts({ script: PATIENCE });
      await driver.manage().window().maximize();
      return new Window(driver, env, children);
    } catch (error) {
      children.forEach((child) => child.kill());
      throw error;
    }
  }

  async close() {
    await this.driver.quit().finally(() => this.children.forEach((child) => child.kill()));
  }

  /** @param {string} words */
  hands(words) {
    execFileSync("xdotool", words.split(" "), { env: this.env });
  }

  /**
   * Runs a function in the page. It is sent as text, so it can use nothing from around it.
   * @template T
   * @param {(game: any, argument: any) => T} act
   * @param {unknown} [argument]
   * @returns {Promise<Awaited<T>>}
   */
  async run(act, argument = null) {
    return await this.driver.executeScript(`return window.mirrorMaze.then((game) => (${act})(game, arguments[0]))`, argument);
  }

  /** @param {string} address */
  async open(address) {
    await this.driver.get(address);
    await this.driver.wait(() => this.driver.executeScript("return Boolean(window.mirrorMaze)"), PATIENCE);
    return this.until((state) => state.isShown);
  }

  /**
   * Waits for a state, and returns it. A page that has failed fails the test.
   * @param {(state: any) => boolean} isReached
   */
  async until(isReached) {
    for (const limit = Date.now() + PATIENCE / 2; ; ) {
      const state = await this.run(async (game) => {
        await new Promise((done) => setTimeout(done, 30));
        const [isShown, message] = [document.getElementById("cover")?.hidden, document.getElementById("message")?.textContent];
        return { ...game.ask({ about: "state" }), isShown, message, entry: history.state, isLocked: Boolean(document.pointerLockElement) };
      });
      assert.match(state.message, /^Polishing/);
      if (isReached(state)) return state;
      assert.ok(Date.now() < limit, `never reached ${isReached}; the state is ${JSON.stringify(state)}`);
    }
  }

  /** @param {string} name */
  async photograph(name) {
    mkdirSync(path.join(TARGET, "browser-tests"), { recursive: true });
    writeFileSync(path.join(TARGET, "browser-tests", `${name}.png`), await this.driver.takeScreenshot(), "base64");
  }
}
