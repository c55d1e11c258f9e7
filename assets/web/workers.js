// Carries the game's orders to Web Workers, and their bands back. src/app/workers decides what each draws.

/** @import { Game } from "./game.js" */

/** Each holds its own textures, so more would cost more memory than a phone can spare. */
const MOST_WORKERS = 4;

/** One for each core, unless the address says otherwise. One core is best left to the page alone. */
export function wantedWorkers() {
  const asked = Number.parseInt(new URLSearchParams(location.search).get("workers") ?? "");
  const cores = navigator.hardwareConcurrency ?? 1;
  return Math.max(0, Math.min(Number.isNaN(asked) ? (cores > 1 ? cores : 0) : asked, MOST_WORKERS));
}

export class Workers {
  #game;
  /** @type {{worker: Worker, buffer: ArrayBuffer, memory: number}[]} */
  #members = [];
  /** @type {((value?: unknown) => void)[]} */
  #waiting = [];

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.onOrder = (order, index, first, end) => {
      const { worker, buffer } = this.#members[index];
      worker.postMessage({ order: order.slice(), first, end, buffer }, [buffer]);
    };
  }

  /** Bytes, of all of them together. */
  get memory() {
    return this.#members.reduce((sum, { memory }) => sum + memory, 0);
  }

  /**
   * Replaces the workers. If any fails, now or later, the page draws alone.
   * @param {number} count
   */
  start(count) {
    for (const { worker } of this.#members.splice(0)) {
      worker.onmessage = worker.onerror = worker.onmessageerror = null;
      worker.terminate();
    }
    try {
      while (this.#members.length < count) this.#add(this.#members.length);
    } catch {
      return void this.start(0);
    }
    this.#game.send({ type: "workers", count });
    this.#onChange();
  }

  /** Waits until no picture is being drawn. */
  async finished() {
    while (this.#game.isWaiting) await new Promise((resolve) => this.#waiting.push(resolve));
  }

  #onChange() {
    this.#waiting.splice(0).forEach((resolve) => resolve());
  }

  /** @param {number} index */
  #add(index) {
    const worker = new Worker(new URL("band.js", import.meta.url));
    const member = { worker, buffer: new ArrayBuffer(0), memory: 0 };
    this.#members.push(member);
    worker.onmessage = ({ data: { buffer, stats, memory } }) => {
      Object.assign(member, { buffer, memory });
      this.#game.takeBand(index, stats, buffer);
      this.#onChange();
    };
    worker.onerror = worker.onmessageerror = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.start(0);
    };
    worker.postMessage({ module: this.#game.module });
  }
}
