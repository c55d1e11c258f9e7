// Starts the game, and carries its frames to the canvas.

import { Game } from "./game.js";
import { gamepadPoller, listenToDrops, listenToKeys, listenToPointers } from "./input.js";
import { Speaker } from "./speaker.js";

/** More pixels than these cost one thread more than the eye gains. */
const MOST_PIXELS = 2560 * 1440;
const MOST_DENSITY = 2;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));

/** @param {string} query */
const prefers = (query) => matchMedia(query).matches;

/** @param {unknown} error */
function showFailure(error) {
  const advice =
    error instanceof WebAssembly.CompileError
      ? "This browser cannot run the game, which needs WebAssembly with SIMD."
      : "The game stopped. Reload the page to carry on from your last save.";
  /** @type {HTMLElement} */ (document.getElementById("message")).textContent = `${advice} (${error})`;
  cover.hidden = false;
  document.exitPointerLock?.();
}

/** @param {Game} game */
function fitCanvas(game) {
  const { clientWidth, clientHeight } = canvas;
  const density = Math.min(devicePixelRatio, MOST_DENSITY, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
  const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(1, Math.round(side * density)));
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
    game.send({ type: "resize", width, height, density });
  }
}

/** @param {Game} game */
function listen(game) {
  const speaker = new Speaker(game);
  const send = game.send.bind(game);
  listenToKeys(send);
  listenToPointers(canvas, send);
  listenToDrops(send);
  // These come after the game has heard the gesture, and only a gesture may ask for either.
  for (const gesture of ["keydown", "pointerup"]) {
    addEventListener(gesture, async () => {
      speaker.wake();
      try {
        if (game.capturesPointer && !document.pointerLockElement) await canvas.requestPointerLock();
      } catch {
        // Browsers refuse for a moment after Escape. The next key or click asks again.
      }
    });
  }
  document.addEventListener("pointerlockchange", () => {
    send({ type: "captured", captured: document.pointerLockElement !== null });
    if (!document.pointerLockElement && game.capturesPointer) send({ type: "capture_lost" });
  });
  document.addEventListener("fullscreenchange", () => {
    send({ type: "fullscreen", fullscreen: document.fullscreenElement !== null });
  });
  addEventListener("focus", () => send({ type: "focus", focused: true }));
  addEventListener("blur", () => send({ type: "focus", focused: false }));
  // A link that differs only after its # does not load the page anew by itself.
  addEventListener("hashchange", () => location.reload());
  addEventListener("pagehide", () => send({ type: "suspend" }));
  document.addEventListener("visibilitychange", () => send({ type: "focus", focused: !document.hidden }));
  addEventListener("beforeunload", (event) => game.hasUnsavedWork && event.preventDefault());
  return { speaker, pollGamepad: gamepadPoller(send) };
}

async function start() {
  const game = await Game.load("mirror_maze.wasm");
  game.send({
    type: "start",
    link: [...new URLSearchParams(location.search)],
    fragment: location.hash,
    seed: crypto.getRandomValues(new Uint32Array(1))[0],
    touch: prefers("(pointer: coarse)"),
    light: prefers("(prefers-color-scheme: light)"),
    reduced_motion: prefers("(prefers-reduced-motion: reduce)"),
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  const { speaker, pollGamepad } = listen(game);
  let last = performance.now();
  /** @param {number} now */
  const frame = (now) => {
    fitCanvas(game);
    pollGamepad();
    const pixels = game.frame(Math.max(now - last, 0) / 1000);
    last = now;
    if (pixels) {
      const began = performance.now();
      context.putImageData(new ImageData(pixels, canvas.width, canvas.height), 0, 0);
      game.presented((performance.now() - began) / 1000);
      cover.hidden = true;
    }
    speaker.feed();
    if (document.pointerLockElement && !game.capturesPointer) document.exitPointerLock();
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  canvas.focus();
  return game;
}

addEventListener("error", (event) => showFailure(event.error));
export const started = start();
started.catch(showFailure);
// Without a service worker, as on a plain http address, the page works but is not kept offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});
