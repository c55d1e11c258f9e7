// Plays the game's sound by keeping a short queue of it ahead of the audio clock.

/** @import { Game } from "./game.js" */

const CHUNK = 1024;
/** Seconds queued: enough to ride out a slow frame, and too few to hear as lag. */
const LEAD = 0.09;
/** Seconds. A queue that has run dry starts again this far ahead, so that its first chunk is not late. */
const RESTART_DELAY = 0.01;

export class Speaker {
  #game;
  /** @type {AudioContext | undefined} */
  #audio;
  /** Where the queue ends, in samples, so that no rounding opens a gap. */
  #end = 0;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    document.addEventListener("visibilitychange", () => document.hidden || this.#resume());
  }

  /** Browsers allow sound only after a gesture, so call this from one. */
  wake() {
    if (this.#audio?.state === "closed") {
      this.#audio = undefined;
      this.#end = 0;
    }
    if (!this.#audio && navigator.userActivation?.isActive !== false && "AudioContext" in window) {
      this.#audio = new AudioContext();
      this.#game.send({ type: "speaker", rate: Math.round(this.#audio.sampleRate) });
    }
    this.#resume();
  }

  /** After a call, iOS leaves the sound "interrupted". With no device the game plays on in silence. */
  #resume() {
    if (this.#audio?.state !== "running") this.#audio?.resume().catch(() => {});
  }

  feed() {
    const audio = this.#audio;
    if (audio?.state !== "running") return;
    const rate = audio.sampleRate;
    if (this.#end < audio.currentTime * rate) this.#end = Math.ceil((audio.currentTime + RESTART_DELAY) * rate);
    for (; this.#end < (audio.currentTime + LEAD) * rate; this.#end += CHUNK) {
      const samples = this.#game.sound(CHUNK);
      if (samples.every((sample) => sample === 0)) continue;
      const buffer = audio.createBuffer(2, CHUNK, rate);
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let at = 0; at < CHUNK; at++) channel[at] = samples[2 * at + side];
      }
      const source = new AudioBufferSourceNode(audio, { buffer });
      source.connect(audio.destination);
      source.start(this.#end / rate);
    }
  }
}
