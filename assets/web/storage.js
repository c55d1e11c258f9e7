// Named texts, kept in the browser. The game reads and writes them with no waiting.
//
// localStorage is written at once, even by a page that is closing, but holds only a few million characters.
// IndexedDB has room, but answers later. So a text goes to localStorage first, if it fits, and a long one then
// moves to IndexedDB, of which every tab keeps a copy in memory. Where both have a name, localStorage is the newer.

const PREFIX = "mirror-maze/";
const DATABASE = "mirror-maze";
const DATABASE_VERSION = 1;
const TABLE = "items";
/** In characters. A longer text moves to IndexedDB. */
const LONGEST_LOCAL = 16_384;

/**
 * A row of the table.
 * @typedef {object} Row
 * @property {string} name
 * @property {string} text
 * @property {string | null} replaces What localStorage still held, having no room for this.
 */

export class Items {
  #database;
  /** @type {Map<string, string>} The database's texts, with the changes that are on their way to it. */
  #copy = new Map();
  /** @type {Map<string, string | null>} Texts in localStorage that no longer count, and will soon be removed. */
  #outdated = new Map();
  /** @type {IDBTransaction | undefined} It takes all the changes of one call of the game, or none. */
  #transaction;
  /** The transactions under way which hold a text that localStorage had no room for. */
  #vital = new Set();
  #otherTabs = new BroadcastChannel(DATABASE);

  /**
   * Called when a text that `write` accepted could not be kept after all.
   * @type {(error: unknown) => void}
   */
  onFailure = () => {};

  /** @param {IDBDatabase | undefined} database None where the browser refuses it. */
  constructor(database) {
    this.#database = database;
  }

  static async open() {
    const items = new Items(await openDatabase().catch(() => undefined));
    await items.#load();
    return items;
  }

  /** Whether closing the page now might lose something. */
  get isWriting() {
    return this.#vital.size > 0;
  }

  names() {
    const local = Object.keys(localItems() ?? {}).filter((key) => key.startsWith(PREFIX));
    const names = new Set([...local.map((key) => key.slice(PREFIX.length)), ...this.#copy.keys()]);
    return [...names].filter((name) => this.#copy.has(name) || !this.#outdated.has(name));
  }

  /** @param {string} name */
  read(name) {
    const local = readLocal(name);
    return (local === this.#outdated.get(name) ? null : local) ?? this.#copy.get(name) ?? null;
  }

  /**
   * Throws what localStorage does, if there is no database to take the text either.
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    try {
      localStorage.setItem(PREFIX + name, text);
    } catch (error) {
      if (!this.#database) throw error;
      this.#supersede(name, { name, text, replaces: readLocal(name) });
      this.#vital.add(this.#transaction);
      return;
    }
    this.#outdated.delete(name);
    if (this.#database && text.length > LONGEST_LOCAL) this.#supersede(name, { name, text, replaces: null });
    else if (this.#copy.has(name)) this.#change(name, undefined);
  }

  /** @param {string} name */
  remove(name) {
    // What is removed may have been renamed or saved a moment ago, so it stays until that is safe.
    const mustWait = this.#vital.has(this.#transaction);
    if (!mustWait) localItems()?.removeItem(PREFIX + name);
    if (mustWait || this.#copy.has(name)) this.#supersede(name, undefined);
  }

  async #load() {
    /** @type {Set<string>} */
    const heardOf = new Set();
    this.#otherTabs.onmessage = (/** @type {MessageEvent<{name: string, text?: string}>} */ { data }) => {
      heardOf.add(data.name);
      this.#remember(data.name, data.text);
    };
    /** @type {Row[]} */
    const rows = this.#database ? await result(this.#database.transaction(TABLE).objectStore(TABLE).getAll()) : [];
    for (const { name, text, replaces } of rows) {
      // The page that wrote it closed before it could do this.
      removeLocal(name, replaces);
      removeLocal(name, text);
      if (!heardOf.has(name)) this.#remember(name, text);
    }
  }

  /**
   * Puts a row into the database, or deletes one.
   * @param {string} name
   * @param {Row | undefined} row
   */
  #change(name, row) {
    const transaction = this.#begin();
    if (row) transaction.objectStore(TABLE).put(row);
    else transaction.objectStore(TABLE).delete(name);
    this.#remember(name, row?.text);
    this.#otherTabs.postMessage({ name, text: row?.text });
    return transaction;
  }

  /**
   * The same, and once that is safe the text in localStorage goes.
   * @param {string} name
   * @param {Row | undefined} row
   */
  #supersede(name, row) {
    const transaction = this.#change(name, row);
    const local = readLocal(name);
    if (local !== null) this.#outdated.set(name, local);
    transaction.addEventListener("complete", () => {
      if (this.#outdated.get(name) !== local) return;
      removeLocal(name, local);
      this.#outdated.delete(name);
    });
  }

  #begin() {
    if (this.#transaction) return this.#transaction;
    const transaction = /** @type {IDBDatabase} */ (this.#database).transaction(TABLE, "readwrite");
    transaction.oncomplete = () => this.#vital.delete(transaction);
    transaction.onabort = () => this.#vital.delete(transaction) && this.onFailure(transaction.error);
    queueMicrotask(() => {
      this.#transaction = undefined;
      // Left to itself it would wait for this page to hear of each change, which a closing page never does.
      transaction.commit();
    });
    return (this.#transaction = transaction);
  }

  /**
   * @param {string} name
   * @param {string | undefined} text
   */
  #remember(name, text) {
    if (text === undefined) this.#copy.delete(name);
    else this.#copy.set(name, text);
  }
}

/** @returns {Promise<IDBDatabase>} */
async function openDatabase() {
  const request = indexedDB.open(DATABASE, DATABASE_VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "name" });
  return result(request);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** None where it is switched off. */
function localItems() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** @param {string} name */
function readLocal(name) {
  return localItems()?.getItem(PREFIX + name) ?? null;
}

/**
 * Removes a text, unless another has taken its place.
 * @param {string} name
 * @param {string | null} text
 */
function removeLocal(name, text) {
  if (readLocal(name) === text) localItems()?.removeItem(PREFIX + name);
}
