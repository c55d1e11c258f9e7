// Raises a phone's keyboard while one of the game's fields is open, through an input that nobody sees.

/** @import { Game } from "./game.js" */

/** An empty input would not report Backspace. */
const FILLER = " ".repeat(64);

/**
 * Returns a function to call after each gesture, and once a frame.
 * @param {Game} game
 * @param {HTMLInputElement} input
 */
export function followFields(game, input) {
  let before = FILLER;
  // Such keyboards name no keys, and rewrite whole words, so the text is compared with what it was.
  input.addEventListener("input", () => {
    const [old, now] = [[...before], [...input.value]];
    let same = 0;
    while (same < old.length && old[same] === now[same]) same++;
    for (let erased = same; erased < old.length; erased++) {
      for (const down of [true, false]) game.send({ type: "key", code: "Backspace", down, repeat: false, text: null });
    }
    if (same < now.length) game.send({ type: "paste", text: now.slice(same).join("") });
    before = input.value;
  });
  /** @param {boolean} isTap Only a finger needs the keyboard, and only a gesture may raise it. */
  return (isTap) => {
    const field = game.openField;
    if (field && isTap) {
      input.inputMode = field;
      input.value = before = FILLER;
      input.focus({ preventScroll: true });
    } else if (!field && document.activeElement === input) {
      input.blur();
    }
  };
}
