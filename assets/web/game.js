// The game's WebAssembly module, behind plain methods. src/platform/web is the other side of each.

import { pageServices } from "./services.js";

/**
 * A region of the module's memory comes back as one number: its length above its address.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {() => void} receive
 * @property {(seconds: number) => bigint} frame
 * @property {(seconds: number) => void} presented
 * @property {(frames: number) => bigint} sound
 * @property {() => number} captures_pointer
 * @property {() => number} has_unsaved_work
 */

export class Game {
  #exports;
  /** @type {any} */
  #answer;

  /** @param {Exports} exports */
  constructor(exports) {
    this.#exports = exports;
  }

  /** @param {string} url */
  static async load(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} could not be fetched (${response.status})`);
    /** @type {Game} */
    let game;
    const page = pageServices(
      (region) => game.#region(region),
      (value) => (game.#answer = value),
      (message) => game.send(message),
    );
    // Not the streaming form, which needs the server to send a particular type.
    const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { page });
    game = new Game(/** @type {Exports} */ (/** @type {unknown} */ (instance.exports)));
    return game;
  }

  /**
   * @param {object} message
   * @param {Uint8Array} [file] Bytes that go with it.
   */
  send(message, file = new Uint8Array()) {
    const text = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
    const address = this.#exports.inbox(text.length + file.length) >>> 0;
    const inbox = new Uint8Array(this.#exports.memory.buffer, address);
    inbox.set(text);
    inbox.set(file, text.length);
    this.#exports.receive();
  }

  /**
   * Puts a question to the game, from a test or the console. See docs/platforms.md.
   * @param {object} question
   */
  ask(question) {
    this.#answer = undefined;
    this.send({ type: "ask", question });
    return this.#answer;
  }

  /**
   * Lets time pass. Returns the picture's pixels if they changed; use them before the next call.
   * @param {number} seconds
   */
  frame(seconds) {
    const pixels = this.#exports.frame(seconds);
    return pixels ? this.#region(pixels) : undefined;
  }

  /** @param {number} seconds How long the picture took to hand over. */
  presented(seconds) {
    this.#exports.presented(seconds);
  }

  /**
   * The next stretch of sound, left and right in turn.
   * @param {number} frames
   */
  sound(frames) {
    const { buffer, byteOffset } = this.#region(this.#exports.sound(frames));
    return new Float32Array(buffer, byteOffset, 2 * frames);
  }

  get capturesPointer() {
    return this.#exports.captures_pointer() !== 0;
  }

  get hasUnsavedWork() {
    return this.#exports.has_unsaved_work() !== 0;
  }

  /** @param {bigint} region */
  #region(region) {
    const [address, length] = [region & 0xffffffffn, region >> 32n].map(Number);
    return new Uint8ClampedArray(this.#exports.memory.buffer, address, length);
  }
}
