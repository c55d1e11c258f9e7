// The page's storage by itself, with texts too long for localStorage.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { launch } from "./harness.js";

const PAGE = `<script type="module">import { Items } from "./storage.js"; self.items = await Items.open()</script>`;
/** More characters than all of localStorage holds. */
const HUGE = 6_000_000;

const script = await readFile(new URL("../../assets/web/storage.js", import.meta.url));
const server = createServer((request, response) => {
  const isScript = request.url === "/storage.js";
  response.writeHead(200, { "Content-Type": isScript ? "text/javascript" : "text/html" }).end(isScript ? script : PAGE);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const browser = await launch();
after(async () => {
  await browser.close();
  server.close().closeAllConnections();
});

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
async function load(page) {
  await page.goto(`http://127.0.0.1:${port}/`);
  await page.waitForFunction("self.items");
  return page;
}

/**
 * Each name, with the first letter and the length of its text.
 * @param {Page} page
 */
function contents(page) {
  return page.evaluate("items.names().sort().map((name) => `${name} ${items.read(name)[0]}${items.read(name).length}`)");
}

/** @param {Page} page */
const settled = (page) => page.waitForFunction("!items.isWriting");

test("a full localStorage opens whole, and what it has no room for is kept beside it", async () => {
  const page = await load(await browser.newPage());
  await page.evaluate(`localStorage.setItem("mirror-maze/draft.json", "a".repeat(2_600_000));
    localStorage.setItem("mirror-maze/mazes/Old", "b".repeat(2_600_000))`);
  assert.deepEqual(await contents(await load(page)), ["draft.json a2600000", "mazes/Old b2600000"]);
  await page.evaluate(`items.write("draft.json", "c".repeat(${HUGE}));
    items.write("mazes/New", items.read("mazes/Old"));
    items.remove("mazes/Old")`);
  const expected = [`draft.json c${HUGE}`, "mazes/New b2600000"];
  assert.deepEqual(await contents(page), expected);
  await settled(page);
  assert.deepEqual(await contents(await load(page)), expected);
  assert.equal(await page.evaluate("localStorage.length"), 0);
  await page.evaluate(`items.write("draft.json", "d"); items.remove("mazes/New")`);
  assert.deepEqual(await contents(await load(page)), ["draft.json d1"]);
});

test("what a closing page writes is kept, whatever its length", async () => {
  const page = await load(await browser.newPage());
  for (const length of [10, 100_000, HUGE, 20]) {
    await page.evaluate(`addEventListener("pagehide", () => items.write("save.json", "x".repeat(${length})))`);
    assert.deepEqual(await contents(await load(page)), [`save.json x${length}`]);
  }
});

test("each tab sees what another writes and removes", async () => {
  const context = await browser.newContext();
  const first = await load(await context.newPage());
  const second = await load(await context.newPage());
  for (const length of [HUGE, 10, 100_000]) {
    await first.evaluate(`items.write("draft.json", "x".repeat(${length}))`);
    await second.waitForFunction(`items.read("draft.json")?.length === ${length}`);
  }
  await first.waitForFunction("localStorage.length === 0");
  await second.evaluate(`items.remove("draft.json")`);
  await first.waitForFunction("items.names().length === 0");
});

test("a write that the database gives up is reported, and costs nothing that was there", async () => {
  const page = await load(await browser.newPage());
  await page.evaluate(`items.write("mazes/Old", "a")`);
  const failure = page.evaluate(`new Promise((resolve) => {
    IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
    items.onFailure = () => resolve("reported");
    items.write("mazes/New", "b".repeat(${HUGE}));
    items.remove("mazes/Old");
  })`);
  assert.equal(await failure, "reported");
  assert.deepEqual(await contents(await load(page)), ["mazes/Old a1"]);
});
