// Turns the browser's keys, pointers, gamepads and dropped files into the game's messages.

/** @typedef {(message: object, file?: Uint8Array) => void} Send */

const MOST_FILE_BYTES = 256 << 20;
const PIXELS_A_NOTCH = 100;
const LINES_A_NOTCH = 3;
/** The buttons of the standard gamepad, in its order. */
const PAD_BUTTONS = `South East West North LeftBumper RightBumper LeftTrigger RightTrigger
  Select Start LeftStick RightStick Up Down Left Right`.split(/\s+/);
/** By their numbers in a mouse event. */
const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"];
/** A stick that is pushed less than this share of the way is at rest. */
const DEAD_ZONE = 0.2;

const OUR_SHORTCUTS = /^([acsxyz]|control|meta|shift|alt.*|arrow.*|backspace|delete|home|end)$/i;
/** Keys that people move, as with Escape or Control on Caps Lock. They go by meaning, not by place. */
const MOVED_KEYS = ["Escape", "CapsLock", "Backspace", "Control"];

const NOT_TYPED = /^(Enter|Escape|Tab|Arrow.*)$/;

/** @param {KeyboardEvent} event */
function codeOf({ key, code }) {
  // A phone's keyboard has no places.
  if (!code) return key;
  if (!MOVED_KEYS.includes(key) || code.startsWith(key)) return code;
  return key === "Control" ? "ControlLeft" : key;
}

/** @param {Send} send */
export function listenToKeys(send) {
  /** @param {KeyboardEvent} event */
  const forward = (event) => {
    const down = event.type === "keydown";
    const command = event.ctrlKey || event.metaKey;
    // A layout without Latin letters keeps the shortcuts where a US keyboard has them.
    const name = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
    // Reloading, pasting, the address bar, new tabs and the like stay the browser's.
    const isPaste = event.shiftKey && event.key === "Insert";
    const isBrowsers = event.code === "F5" || isPaste || (command && !event.altKey && !OUR_SHORTCUTS.test(name));
    // What a phone's keyboard types comes through keyboard.js.
    const isTyped = event.target instanceof HTMLInputElement && !command && !NOT_TYPED.test(event.key);
    if ((isBrowsers && down) || isTyped) return;
    event.preventDefault();
    const text = [...event.key].length === 1 ? event.key : null;
    if (text && !event.shiftKey && !event.altKey) send({ type: "label", code: event.code, text });
    send({ type: "key", code: codeOf(event), down, repeat: event.repeat, text });
  };
  addEventListener("keydown", forward);
  addEventListener("keyup", forward);
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text) send({ type: "paste", text });
    event.preventDefault();
  });

  // Only some browsers tell what is printed on a key before it is pressed.
  /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator).keyboard
    ?.getLayoutMap()
    .then((layout) => layout.forEach((text, code) => send({ type: "label", code, text })))
    .catch(() => {});
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 * @param {(code: string) => boolean} isBound
 */
export function listenToPointers(canvas, send, isBound) {
  const phases = { pointerdown: "start", pointermove: "move", pointerup: "end", pointercancel: "cancel" };
  for (const [name, phase] of Object.entries(phases)) {
    canvas.addEventListener(name, (untyped) => {
      const event = /** @type {PointerEvent} */ (untyped);
      const scale = canvas.width / canvas.clientWidth;
      const at = [(event.clientX - canvas.offsetLeft) * scale, (event.clientY - canvas.offsetTop) * scale];
      if (event.pointerType === "touch") return send({ type: "touch", id: event.pointerId >>> 0, phase, at });
      if (phase === "cancel") return send({ type: "leave" });
      if (document.pointerLockElement) {
        send({ type: "look", by: [event.movementX, event.movementY] });
      } else {
        if (phase === "start") canvas.setPointerCapture(event.pointerId);
        send({ type: "pointer", at });
      }
      if (event.pointerType === "mouse" || phase === "move") return;
      // A pen presses the main button. This keeps the browser from sending a mouse's events for it too.
      event.preventDefault();
      if (event.button === 0) send({ type: "button", down: phase === "start" });
    });
  }
  /**
   * Pointer events would not do: they tell only of the first button to go down and the last to go up.
   * @param {MouseEvent} event
   */
  const press = (event) => {
    const down = event.type === "mousedown";
    const code = MOUSE_BUTTONS[event.button];
    if (code === "MouseLeft") return send({ type: "button", down });
    if (!code) return;
    send({ type: "key", code, down, repeat: false, text: null });
    // The side buttons turn the browser's pages, unless the game has a use for them.
    if (isBound(code)) event.preventDefault();
  };
  canvas.addEventListener("mousedown", press);
  canvas.addEventListener("mouseup", press);
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || send({ type: "leave" }));
  // The click that a tap stands for would take the focus from the field that it has opened.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  /** @param {WheelEvent} event */
  const scroll = (event) => {
    event.preventDefault();
    send({ type: "wheel", notches: -event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : LINES_A_NOTCH) });
  };
  canvas.addEventListener("wheel", scroll, { passive: false });
}

/**
 * @param {HTMLInputElement} chooser
 * @param {Send} send
 */
export function listenToFiles(chooser, send) {
  /** @param {File | undefined} file */
  const open = async (file) => {
    if (!file) return;
    const bytes = file.size <= MOST_FILE_BYTES && (await file.arrayBuffer().catch(() => undefined));
    if (bytes) send({ type: "file", name: file.name }, new Uint8Array(bytes));
    else send({ type: "problem", text: `${file.name} cannot be read, or is over 256 MiB` });
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  // It is emptied, or the same file could not be chosen again.
  chooser.addEventListener("change", () => open(chooser.files?.[0]).then(() => (chooser.value = "")));
}

/**
 * Returns a function to call once a frame, for gamepads have no events.
 * @param {Send} send
 */
export function gamepadPoller(send) {
  const held = PAD_BUTTONS.map(() => false);
  let lastAxes = "0,0,0,0";
  let everConnected = false;
  addEventListener("gamepadconnected", () => (everConnected = true));
  return () => {
    if (!everConnected) return;
    const pad = navigator.getGamepads().find((pad) => pad?.mapping === "standard");
    PAD_BUTTONS.forEach((name, index) => {
      const down = pad?.buttons[index]?.pressed ?? false;
      if (down !== held[index]) send({ type: "key", code: `Pad${name}`, down, repeat: false, text: null });
      held[index] = down;
    });
    const [left, right] = [0, 2].map((axis) => beyondDeadZone(pad?.axes[axis] ?? 0, -(pad?.axes[axis + 1] ?? 0)));
    if (`${left},${right}` !== lastAxes) send({ type: "sticks", left, right });
    lastAxes = `${left},${right}`;
  };
}

/**
 * @param {number} x
 * @param {number} y
 */
function beyondDeadZone(x, y) {
  const length = Math.hypot(x, y);
  const scale = length > DEAD_ZONE ? Math.min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length : 0;
  return [x * scale, y * scale];
}
