// The address, and the browser's Back, which closes whatever is open in the game by way of an extra entry.

/** @import { Game } from "./game.js" */

/** The states of our two entries. One that the user makes has none. */
const PAGE = "page";
const EXTRA = "extra";

let address = location.search + location.hash;
/** Our own step back or forward, which must close nothing, is under way. */
let isTravelling = false;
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
    if (history.state === null || (!isOpen && history.state === PAGE && !isTravelling)) return location.reload();
    // The entry that we have come to has the address of an earlier moment.
    setAddress(address);
    const isUsersBack = !isTravelling && history.state === PAGE;
    isOpen = history.state === EXTRA;
    isTravelling = false;
    if (!isUsersBack) return;
    game.send({ type: "back" });
    // Back is no gesture, and Chromium's Back skips a page that has pushed an entry without one. So for the next
    // thing to close, we return to the entry that we have.
    if (game.canGoBack) travel(1);
  });
  return () => {
    if (isTravelling || game.canGoBack === isOpen) return;
    if (isOpen) return travel(-1);
    history.pushState(EXTRA, "");
    isOpen = true;
  };
}

/** @param {number} steps */
function travel(steps) {
  isTravelling = true;
  history.go(steps);
}
