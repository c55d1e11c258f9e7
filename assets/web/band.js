// A Web Worker that draws one band of each picture. src/web/band.rs is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} order_room
 * @property {(first: number, end: number) => bigint} draw_band
 */

/** A buffer is used again unless it is this many times the size of the band. */
const MOST_SLACK = 1.2;

/** @type {Exports} */
let instance;
/** @type {unknown} */
let stats;

/** @param {bigint} region */
const bytesAt = (region) => new Uint8Array(instance.memory.buffer, Number(region & 0xffffffffn), Number(region >> 32n));
/** @param {bigint} region */
const textAt = (region) => new TextDecoder().decode(bytesAt(region));

/** @param {WebAssembly.Module} module */
function start(module) {
  // The rest of what the module imports is for the game, which does not run here.
  const unused = WebAssembly.Module.imports(module).map(({ name }) => [name, () => {}]);
  const page = {
    ...Object.fromEntries(unused),
    seconds: () => performance.now() / 1000,
    panicked: (/** @type {bigint} */ text) => console.error(textAt(text)),
    answer: (/** @type {bigint} */ json) => (stats = JSON.parse(textAt(json))),
  };
  instance = /** @type {Exports} */ (/** @type {unknown} */ (new WebAssembly.Instance(module, { page }).exports));
}

/** @param {{order: Uint8Array, first: number, end: number, buffer: ArrayBuffer}} task */
function draw({ order, first, end, buffer }) {
  const address = instance.order_room(order.length) >>> 0;
  new Uint8Array(instance.memory.buffer).set(order, address);
  const pixels = bytesAt(instance.draw_band(first, end));
  // One buffer goes to and fro for as long as the band nearly fills it.
  if (buffer.byteLength < pixels.length || buffer.byteLength > pixels.length * MOST_SLACK) buffer = new ArrayBuffer(pixels.length);
  new Uint8Array(buffer).set(pixels);
  self.postMessage({ buffer, stats, memory: instance.memory.buffer.byteLength + buffer.byteLength }, { transfer: [buffer] });
}

addEventListener("message", ({ data }) => (data.module ? start(data.module) : draw(data)));
