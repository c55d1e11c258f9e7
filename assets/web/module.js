// Chooses between the two builds of the game. An engine that lacks one instruction refuses a whole module.

/** A module of one function, which applies i16x8.relaxed_q15mulr_s to its argument. */
const RELAXED_SIMD = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 123, 1, 123, 3, 2, 1, 0, 10, 11, 1, 9, 0, 32, 0, 32, 0, 253, 145, 2, 11,
];

/** The file's name, and its size. The build fills the sizes in. */
export function chooseModule() {
  const mayRelax = new URLSearchParams(location.search).get("simd") !== "strict";
  return mayRelax && globalThis.WebAssembly?.validate(new Uint8Array(RELAXED_SIMD))
    ? { file: "mirror_maze_relaxed.wasm", bytes: Number("mirror_maze_relaxed.wasm bytes") }
    : { file: "mirror_maze.wasm", bytes: Number("mirror_maze.wasm bytes") };
}
