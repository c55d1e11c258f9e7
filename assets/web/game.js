// The game's WebAssembly module, behind plain methods. src/web is the other side of each.

import { letteringServices } from "./lettering.js";
import { pageServices } from "./services.js";

/** @import { Items } from "./storage.js" */

/**
 * A region of the module's memory comes back as one number: its length above its address.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {() => void} receive
 * @property {(seconds: number) => bigint} frame
 * @property {(seconds: number) => void} presented
 * @property {(frames: number) => bigint} sound
 * @property {(worker: number) => bigint} band_room
 * @property {() => number} is_waiting
 * @property {() => number} can_go_back
 * @property {() => number} open_field
 * @property {() => number} captures_pointer
 * @property {() => number} has_unsaved_work
 */

export class Game {
  #exports;
  /** @type {any} */
  #answer;

  /**
   * Called in a frame for each worker. The bytes last only as long as the call.
   * @type {(order: Uint8ClampedArray, worker: number, first: number, end: number) => void}
   */
  onOrder = () => {};

  /**
   * @param {WebAssembly.Module} module
   * @param {Exports} exports
   */
  constructor(module, exports) {
    this.module = module;
    this.#exports = exports;
  }

  /**
   * @param {string} url
   * @param {Promise<Items>} opening The storage, which opens while the module is on its way.
   * @param {(bytes: number) => void} onProgress
   */
  static async load(url, opening, onProgress) {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`${url} could not be fetched (${response.status})`);
    /** @type {Game} */
    let game;
    const page = {
      ...letteringServices((region) => game.#region(region)),
      ...pageServices(await opening, (region) => game.#region(region), (value) => (game.#answer = value), (message) => game.send(message)),
      /** @type {(order: bigint, ...band: [number, number, number]) => void} */
      order: (order, ...band) => game.onOrder(game.#region(order), ...band),
    };
    let bytes = 0;
    const counter = new TransformStream({
      transform(chunk, stream) {
        onProgress((bytes += chunk.length));
        stream.enqueue(chunk);
      },
    });
    // It compiles as it arrives. The type that this needs is set here, so the server need not know it.
    const typed = new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
    const { module, instance } = await WebAssembly.instantiateStreaming(typed, { page });
    game = new Game(module, /** @type {Exports} */ (/** @type {unknown} */ (instance.exports)));
    return game;
  }

  /**
   * @param {object} message
   * @param {Uint8Array} [file] Bytes that go with it.
   */
  send(message, file = new Uint8Array()) {
    this.#fillInbox(message, file);
    this.#exports.receive();
  }

  /**
   * @param {number} worker
   * @param {object} stats
   * @param {ArrayBuffer} pixels It may be longer than they are.
   */
  takeBand(worker, stats, pixels) {
    this.#fillInbox(stats, new Uint8Array());
    const room = this.#region(this.#exports.band_room(worker));
    room.set(new Uint8ClampedArray(pixels, 0, room.length));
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

  /** Whether workers are still drawing the picture that the next frame will show. */
  get isWaiting() {
    return this.#exports.is_waiting() !== 0;
  }

  get canGoBack() {
    return this.#exports.can_go_back() !== 0;
  }

  /** The keyboard that the open field needs, if there is one. */
  get openField() {
    return [undefined, "text", "numeric"][this.#exports.open_field()];
  }

  /** In bytes. */
  get memory() {
    return this.#exports.memory.buffer.byteLength;
  }

  get capturesPointer() {
    return this.#exports.captures_pointer() !== 0;
  }

  get hasUnsavedWork() {
    return this.#exports.has_unsaved_work() !== 0;
  }

  /**
   * @param {object} message
   * @param {Uint8Array} file
   */
  #fillInbox(message, file) {
    const text = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
    const address = this.#exports.inbox(text.length + file.length) >>> 0;
    const inbox = new Uint8Array(this.#exports.memory.buffer, address);
    inbox.set(text);
    inbox.set(file, text.length);
  }

  /** @param {bigint} region */
  #region(region) {
    const address = Number(region & 0xffffffffn);
    const length = Number(region >> 32n);
    return new Uint8ClampedArray(this.#exports.memory.buffer, address, length);
  }
}
