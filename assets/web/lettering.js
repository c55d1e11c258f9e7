// Draws the words that the game's own font lacks. src/web/lettering.rs is the other side.

/** Before the pixels come four floats: the advance, and the picture's left, top and width. */
const HEADER_BYTES = 16;
/** No font has these. A browser's box for a missing letter may be wider beyond the first plane. */
const MISSING = ["\uffff", "\u{10ffff}"];

/** @param {(region: bigint) => Uint8ClampedArray<ArrayBuffer>} bytesAt */
export function letteringServices(bytesAt) {
  let held = new Uint8Array();
  return {
    /** @type {(word: bigint, size: number, bold: number) => number} */
    set_word(word, size, bold) {
      held = draw(new TextDecoder().decode(bytesAt(word)), size, bold !== 0);
      return held.length / 4;
    },
    /** @param {bigint} room */
    take_word: (room) => bytesAt(room).set(held),
  };
}

/**
 * The word in white, or nothing if no font has its letters.
 * @param {string} word
 * @param {number} size
 * @param {boolean} isBold
 */
function draw(word, size, isBold) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen || lacksFont(pen, word)) return new Uint8Array();
  const font = `${isBold ? "bold" : "normal"} ${size}px sans-serif`;
  pen.font = font;
  const box = pen.measureText(word);
  // Marks that are piled on one letter must not cover the screen. A pixel more holds the soft edge.
  const reach = (/** @type {number} */ length) => Math.ceil(Math.min(length, 1.5 * size)) + 1;
  const left = reach(box.actualBoundingBoxLeft);
  const ascent = reach(box.actualBoundingBoxAscent);
  canvas.width = Math.max(1, left + Math.ceil(box.actualBoundingBoxRight) + 1);
  canvas.height = Math.max(1, ascent + reach(box.actualBoundingBoxDescent));
  // Resizing a canvas resets its pen.
  pen.font = font;
  pen.fillStyle = "white";
  pen.fillText(word, left, ascent);
  const pixels = pen.getImageData(0, 0, canvas.width, canvas.height).data;
  const bytes = new Uint8Array(HEADER_BYTES + pixels.length);
  new Float32Array(bytes.buffer).set([box.width, -left, -ascent, canvas.width]);
  bytes.set(pixels, HEADER_BYTES);
  return bytes;
}

/**
 * A browser does not say that it lacks a letter, but it measures one just as it does its box.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} word
 */
function lacksFont(pen, word) {
  pen.font = "200px sans-serif";
  /** @param {string} letter */
  const measures = (letter) => {
    const box = pen.measureText(letter);
    return [box.width, box.actualBoundingBoxLeft, box.actualBoundingBoxRight, box.actualBoundingBoxAscent].join();
  };
  const boxes = MISSING.map(measures);
  return [...word].some((letter) => /[\p{L}\p{So}]/u.test(letter) && boxes.includes(measures(letter)));
}
