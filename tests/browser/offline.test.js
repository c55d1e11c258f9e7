// The service worker, on a small stand-in site whose server can be made to fail.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { test } from "node:test";

import { launch } from "./harness.js";

const PAGE = `<script src="main.js"></script><script src="game.js"></script>
  <script>document.title = "ready"; navigator.serviceWorker.register("offline.js")</script>`;

test("one whole version starts, whatever the server does", async (t) => {
  const worker = await readFile(new URL("../../assets/web/offline.js", import.meta.url), "utf8");
  let [version, mood] = ["one", "well"];
  const server = createServer((request, response) => {
    const name = (request.url ?? "").split("?")[0];
    if (mood === "hanging") return;
    if (mood === "failing" || (mood === "half deployed" && name === "/game.js")) return response.writeHead(503).end();
    if (name === "/") return response.writeHead(200, { "Content-Type": "text/html" }).end(PAGE);
    response.writeHead(200, { "Content-Type": "text/javascript", "Cache-Control": "max-age=3600" });
    response.end(name === "/offline.js" ? worker.replace("unbuilt", version) : `self.ran = [self.ran, "${version}"].join(" ")`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await launch();
  t.after(async () => {
    await browser.close();
    server.close().closeAllConnections();
  });
  const page = await browser.newPage();
  const load = async (link = "?seed=7") => {
    await page.goto(`http://127.0.0.1:${port}/${link}`, { waitUntil: "commit" });
    await page.waitForFunction('document.title === "ready"');
    return page.evaluate("self.ran.trim()");
  };
  const update = () =>
    page.evaluate(`navigator.serviceWorker.ready.then((it) => it.update()).then(({ installing }) =>
      installing && new Promise((done) => installing.addEventListener("statechange", () => done())))`);

  assert.equal(await load(), "one one");
  await page.waitForFunction("navigator.serviceWorker.controller !== null");
  [version, mood] = ["two", "half deployed"];
  await update();
  assert.equal(await load(), "one one");
  mood = "well";
  await update();
  assert.equal(await load(), "two two");
  version = "three";
  await update();
  assert.equal(await load("#maze1=abc"), "three three");
  assert.equal(await page.evaluate("location.hash"), "#maze1=abc");
  for (mood of ["failing", "hanging"]) assert.equal(await load(), "three three", mood);
});
