// The address, and the browser's Back, which closes whatever is open in the game by way of an extra entry.

/** @import { Game } from "./game.js" */

/** The states of our two entries. One that the user makes has none. */
const [PAGE, EXTRA] = ["page", "extra"];

let address = location.search + location.hash;
/** Our own step back, which must close nothing, is under way. */
let isLeaving = false;
/** Whether the extra entry is the present one. */
let isOpen = history.state === EXTRA;

/**
 * Changes the address without leaving the page.
 * @param {string} rest All of it from its ? or # on.
 */
export function setAddress(rest) {
  address = rest;
  history.replaceState(history.state ?? PAGE, "", location.pathname + rest);
}

/**
 * Returns a function to call after each gesture, and once a frame.
 * @param {Game} game
 */
export function followBack(game) {
  setAddress(address);
  addEventListener("popstate", () => {
    // A link that differs only after its # does not load the page anew by itself.
    if (history.state === null || (!isOpen && history.state === PAGE && !isLeaving)) return location.reload();
    // The entry that we have come to has the address of an earlier moment.
    setAddress(address);
    if (!isLeaving && history.state === PAGE) game.send({ type: "back" });
    [isLeaving, isOpen] = [false, history.state === EXTRA];
  });
  return () => {
    if (isLeaving || game.canGoBack === isOpen) return;
    [isLeaving, isOpen] = [isOpen, true];
    if (isLeaving) history.back();
    else history.pushState(EXTRA, "");
  };
}
