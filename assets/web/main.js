// Starts the game, and carries its frames to the canvas.

import { Game } from "./game.js";
import { followBack } from "./history.js";
import { gamepadPoller, listenToFiles, listenToKeys, listenToPointers } from "./input.js";
import { followFields } from "./keyboard.js";
import { chooseModule } from "./module.js";
import { Speaker } from "./speaker.js";
import { Items } from "./storage.js";
import { Workers, wantedWorkers } from "./workers.js";

/** More pixels than these cost more than the eye gains. */
const MOST_PIXELS = 2560 * 1440;
const MOST_DENSITY = 2;

const build = chooseModule();
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const field = /** @type {HTMLInputElement} */ (document.getElementById("field"));
const chooser = /** @type {HTMLInputElement} */ (document.getElementById("file"));

/** @param {string} query */
const prefers = (query) => matchMedia(query).matches;

/** @param {unknown} error */
function adviceOn(error) {
  if (typeof WebAssembly === "undefined") {
    return "The game needs WebAssembly, which this browser lacks or has switched off, as a lockdown mode does.";
  }
  if (error instanceof WebAssembly.CompileError) return "This browser cannot run the game, which needs WebAssembly with SIMD.";
  return "The game stopped. Reload the page to carry on from your last save.";
}

/** @param {unknown} error */
function showFailure(error) {
  /** @type {HTMLElement} */ (document.getElementById("message")).textContent = `${adviceOn(error)} (${error})`;
  cover.hidden = false;
  progress.hidden = true;
  document.exitPointerLock?.();
}

/** @param {Game} game */
function fitCanvas(game) {
  // A phone's keyboard covers the page without making it smaller.
  const covered = document.activeElement === field && visualViewport ? innerHeight - visualViewport.height : 0;
  canvas.style.setProperty("--keyboard", `${Math.max(0, Math.round(covered))}px`);
  const { clientWidth, clientHeight } = canvas;
  const density = Math.min(devicePixelRatio, MOST_DENSITY, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
  const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(1, Math.round(side * density)));
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
    game.send({ type: "resize", width, height, density });
  }
}

/**
 * Returns what to do once a frame.
 * @param {Game} game
 * @param {Items} items
 */
function listen(game, items) {
  const speaker = new Speaker(game);
  const send = game.send.bind(game);
  listenToKeys(send);
  listenToPointers(canvas, send, (code) => game.ask({ about: "bound", code }));
  listenToFiles(chooser, send);
  items.onFailure = (error) => send({ type: "problem", text: `The browser did not keep what was last saved: ${error}` });
  const showKeyboard = followFields(game, field);
  const keepHistory = followBack(game);
  const pollGamepad = gamepadPoller(send);
  // These come after the game has heard the gesture, and only a gesture may ask for any of them.
  for (const gesture of ["keydown", "pointerup", "mouseup"]) {
    addEventListener(gesture, async (event) => {
      // The game hears of a mouse's button from the event after this one.
      if (event instanceof PointerEvent && event.pointerType === "mouse") return;
      speaker.wake();
      keepHistory();
      showKeyboard(event instanceof PointerEvent);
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
  addEventListener("pagehide", () => send({ type: "suspend" }));
  document.addEventListener("visibilitychange", () => send({ type: "focus", focused: !document.hidden }));
  addEventListener("beforeunload", (event) => (game.hasUnsavedWork || items.isWriting) && event.preventDefault());
  return () => {
    pollGamepad();
    keepHistory();
    showKeyboard(false);
    speaker.feed();
    if (document.pointerLockElement && !game.capturesPointer) document.exitPointerLock();
  };
}

async function start() {
  const count = wantedWorkers();
  const opening = Items.open();
  progress.max = build.bytes;
  const game = await Game.load(build.file, opening, (bytes) => (progress.value = bytes));
  const items = await opening;
  performance.mark("loaded");
  game.send({
    type: "start",
    link: [...new URLSearchParams(location.search)],
    fragment: location.hash,
    seed: crypto.getRandomValues(new Uint32Array(1))[0],
    touch: prefers("(pointer: coarse)"),
    light: prefers("(prefers-color-scheme: light)"),
    reduced_motion: prefers("(prefers-reduced-motion: reduce)"),
    can_fill_screen: Boolean(document.fullscreenEnabled),
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  const tend = listen(game, items);
  const workers = new Workers(game);
  let last = performance.now();
  /** @param {number} now */
  const draw = (now) => {
    fitCanvas(game);
    tend();
    const pixels = game.frame(Math.max(now - last, 0) / 1000);
    last = Math.max(now, last);
    if (!pixels) return;
    const began = performance.now();
    context.putImageData(new ImageData(pixels, canvas.width, canvas.height), 0, 0);
    game.presented((performance.now() - began) / 1000);
    if (!cover.hidden) {
      cover.hidden = true;
      performance.mark("first picture");
      // Only now, so that their baking does not hold up this thread's.
      workers.start(count);
    }
  };
  /** @param {number} now */
  const frame = (now) => {
    // Bands that come late are shown at once: waiting for the display again would waste the workers' time.
    if (game.isWaiting) return void workers.finished().then(() => frame(performance.now())).catch(showFailure);
    draw(now);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  canvas.focus();
  return Object.assign(game, { workers });
}

addEventListener("error", (event) => showFailure(event.error));
export const started = start();
started.catch(showFailure);
// A driver's script in Firefox has modules of its own, and would start a second game by importing this one.
Object.assign(window, { mirrorMaze: started });
// Without a service worker, as on a plain http address, the page works but is not kept offline.
navigator.serviceWorker?.register(`offline.js?module=${build.file}`).catch(() => {});
