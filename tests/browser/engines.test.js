// What must hold in every engine, each in a real window. ENGINES=firefox,webkit picks some.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { ENGINES, Window } from "./engines.js";
import { TARGET, corridorLink, native, serve } from "./harness.js";

const site = await serve();
after(site.stop);

const file = path.join(TARGET, "browser-run.json");
const replays = ["--level=6", "--mode=quest", "--room=12"].map((option) => {
  const { won, ticks, state_hash } = JSON.parse(native("autoplay", "--json", `--record=${file}`, option, ...(option.includes("room") ? [] : ["--seed=3"])));
  return { text: readFileSync(file, "utf8"), ending: [won, ticks, state_hash] };
});

for (const engine of /** @type {(keyof typeof ENGINES)[]} */ (process.env.ENGINES?.split(",") ?? Object.keys(ENGINES))) {
  describe(engine, () => {
    /** @type {Window} */
    let window;
    before(async () => void (window = await Window.create(engine)));
    after(() => window?.close());

    test("a click locks the pointer, the mouse looks, the keys play, and Escape frees it and pauses", async () => {
      await window.open(`${site.address}?seed=7`);
      window.hands("mousemove 450 400 click 1");
      const began = await window.until((state) => state.isLocked);
      // Farther than the screen is wide, which only a locked pointer can go.
      let [turned, heading] = [0, began.game.pose[2]];
      for (let push = 0; turned < 100; push++) {
        assert.ok(push < 60, `the view has turned only ${turned} degrees`);
        window.hands("mousemove_relative 100 0");
        const { game } = await window.until(() => true);
        [turned, heading] = [turned + ((heading - game.pose[2] + 540) % 360) - 180, game.pose[2]];
      }
      window.hands("key m space keydown w");
      await window.until(({ game, map, depth }) => map && depth === 1024 && game.pose[0] !== began.game.pose[0]);
      window.hands("keyup w");
      await window.photograph(`${engine}-play`);
      window.hands("key Escape");
      await window.until((state) => state.screen === "pause" && !state.isLocked);
    });

    test("Back closes one dialog at a time", async () => {
      await window.open(`${site.address}?seed=7&workers=0`);
      window.hands("key p Down Down Right Return");
      await window.until((state) => state.screen === "settings");
      for (const screen of ["pause", "play"]) {
        // Chromium's own button skips entries that were pushed with no gesture, and a script's Back does not.
        if (engine === "chromium") window.hands("mousemove 22 62 click 1");
        else await window.run(() => history.back());
        await window.until((state) => state.screen === screen && state.entry === (screen === "pause" ? "extra" : "page"));
      }
      assert.deepEqual(await window.run(() => [history.state, location.search.includes("seed=7")]), ["page", true]);
    });

    test("any number of workers draws the same picture", async () => {
      await window.open(`${site.address}?seed=7&workers=0`);
      window.hands("key p");
      await window.until((state) => state.screen === "pause");
      // A change of depth draws everything anew.
      window.hands("key bracketright");
      await window.until((state) => state.depth === 13 && !state.is_draft);
      const pictures = [];
      for (const count of [0, 1, 3]) {
        const picture = window.run(async (game, count) => {
          const nextFrame = () => new Promise(requestAnimationFrame);
          game.workers.start(count);
          for (let frames = 0; frames < 3; frames += Number(count === 0 || game.ask({ about: "state" }).from_workers)) {
            game.send({ type: "leave" });
            await nextFrame().then(() => game.workers.finished()).then(nextFrame);
          }
          const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
          const pixels = new Uint32Array(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? []);
          const hash = pixels.reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) | 0, 0);
          return { hash, colours: new Set(pixels).size };
        }, count);
        pictures.push(await picture);
      }
      assert.ok(pictures[0].colours > 1000);
      assert.deepEqual(pictures.slice(1), [pictures[0], pictures[0]]);
    });

    test("replays end as they do on the desktop", async () => {
      for (const { text, ending } of replays) {
        const { won, ticks, state_hash } = await window.run((game, text) => game.ask({ about: "replay", text }), text);
        assert.deepEqual([won, ticks, state_hash], ending);
      }
    });

    test("a text too long for localStorage is there after a reload", async () => {
      await window.open(`${site.address}?mode=workshop&workers=0`);
      await window.run(async () => {
        const items = await (await import(new URL("storage.js", location.href).href)).Items.open();
        items.write("long", "x".repeat(6_000_000));
        while (items.isWriting) await new Promise((done) => setTimeout(done, 10));
      });
      await window.open(`${site.address}?mode=workshop&workers=0&again`);
      const length = window.run(async () => {
        const items = await (await import(new URL("storage.js", location.href).href)).Items.open();
        return items.read("long")?.length;
      });
      assert.equal(await length, 6_000_000);
    });

    test("a key that is picked up is still held after a reload with the server gone", async (t) => {
      const brief = await serve();
      t.after(brief.stop);
      const address = `${brief.address}${corridorLink()}&workers=0`;
      await window.open(address);
      // The page pauses itself, since on a slow machine the walk would reach the gate before a key did.
      await window.run((game) => {
        const frame = game.frame.bind(game);
        game.frame = (/** @type {number} */ seconds) => {
          if (game.ask({ about: "state" }).game.keys === 1) game.send({ type: "focus", focused: false });
          return frame(Math.min(seconds, 0.1));
        };
      });
      window.hands("keydown w");
      const paused = await window.until((state) => state.screen === "pause");
      window.hands("keyup w");
      await window.run(() => navigator.serviceWorker.ready.then(() => {}));
      await brief.stop();
      const { game } = await window.open(`${address}&again`);
      assert.ok(game.keys === 1 && game.ticks >= paused.game.ticks);
    });
  });
}
