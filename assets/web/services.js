// What the game asks of the browser: a clock, the address, storage, files, full screen, the clipboard
// and the share sheet.

import { setAddress } from "./history.js";

/** @import { Items } from "./storage.js" */

/** As in src/web/page.rs: the length of a text that is not there, and the results of a write. */
const ABSENT = -1;
const DONE = 0;
const FULL = 1;
const REFUSED = 2;

/**
 * @param {Items} items
 * @param {(region: bigint) => Uint8ClampedArray<ArrayBuffer>} bytesAt
 * @param {(value: unknown) => void} onAnswer
 * @param {(message: object) => void} send Only once the game's call has returned.
 */
export function pageServices(items, bytesAt, onAnswer, send) {
  /** @param {bigint} region */
  const textAt = (region) => new TextDecoder().decode(bytesAt(region));
  /** What was read last, until the game has made room for it. */
  let held = new Uint8Array();
  /** @param {string | null} text */
  const hold = (text) => (text === null ? ABSENT : (held = new TextEncoder().encode(text)).length);

  /** @type {Record<string, (first: bigint, second: bigint) => number | void>} */
  const services = {
    seconds: () => performance.now() / 1000,
    days: () => Math.floor(Date.now() / 86_400_000),
    set_query: (query) => void guarded(() => setAddress(textAt(query).replace(/^./, "?$&"))),
    panicked: (text) => console.error(textAt(text)),
    answer: (json) => onAnswer(JSON.parse(textAt(json))),
    read_item: (key) => hold(items.read(textAt(key))),
    list_items: () => hold(items.names().join("\n")),
    take_text: (room) => bytesAt(room).set(held),
    write_item: (key, text) => guarded(() => items.write(textAt(key), textAt(text))),
    remove_item: (key) => void guarded(() => items.remove(textAt(key))),
    download: (name, bytes) => download(textAt(name), new Blob([bytesAt(bytes)])),
    choose_file: () => document.getElementById("file")?.click(),
    copy: (text) => void navigator.clipboard?.writeText(textAt(text)).catch(() => {}),
    share: (fragment) => void share(textAt(fragment)).then((message) => message && send(message)),
    toggle_fullscreen: () => void toggleFullscreen().catch(() => {}),
  };
  return services;
}

/**
 * Opens a phone's share sheet, or else copies the link. Gives what to tell the user.
 * @param {string} fragment
 */
async function share(fragment) {
  const url = location.origin + location.pathname + fragment;
  try {
    if (matchMedia("(pointer: coarse)").matches && "share" in navigator) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    return { type: "notice", text: "Link copied" };
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    setAddress(fragment);
    return { type: "notice", text: "The browser would not copy the link. It is in the address bar." };
  }
}

/**
 * A browser may refuse, and an exception must not pass through the game.
 * @param {() => void} use
 */
function guarded(use) {
  try {
    use();
    return DONE;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : REFUSED;
  }
}

async function toggleFullscreen() {
  await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
function download(name, contents) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
