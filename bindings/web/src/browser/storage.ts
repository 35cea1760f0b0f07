import { KeyloomError } from "../core.js";
import type { Listen } from "./page.js";

/** Tells the other inputs of this page of a write, as the browser tells only other pages. */
const writes = new EventTarget();

/** The player's profile in local storage. */
export class StoredProfile {
  readonly #key: string;
  readonly #use: (toml: string) => string[];
  /** The stored text, while it has parts that could not be read and no copy has been kept. */
  #damaged: string | undefined;
  /** The news of its own last write. */
  #own: StorageEvent | undefined;

  /** `use` is given the profile now and whenever another input changes it, and gives its warnings. */
  constructor(key: string, listen: Listen, use: (toml: string) => string[]) {
    this.#key = key;
    this.#use = use;
    this.#read();
    // Or the next edit here would write over one that the player made there. No key means all.
    listen(window, "storage", (event) => (event.key ?? key) === key && this.#read());
    listen(writes, "storage", (event) => event.key === key && event !== this.#own && this.#read());
  }

  write(toml: string): void {
    try {
      if (this.#damaged !== undefined) localStorage.setItem(`${this.#key}:backup`, this.#damaged);
      this.#damaged = undefined;
      localStorage.setItem(this.#key, toml);
    } catch (cause) {
      const reason = "the browser's storage is full or blocked";
      throw new KeyloomError(`the controls are in use but were not saved: ${reason}`, { cause });
    }
    this.#own = new StorageEvent("storage", { key: this.#key });
    writes.dispatchEvent(this.#own);
  }

  #read(): void {
    let toml = "";
    try {
      toml = localStorage.getItem(this.#key) ?? "";
    } catch (error) {
      // A player who blocks storage can still play.
      console.warn("Keyloom cannot read the player's controls:", error);
    }
    const warnings = this.#use(toml);
    this.#damaged = warnings.length > 0 ? toml : undefined;
    for (const warning of warnings) console.warn(`Keyloom, in ${this.#key}: ${warning}`);
  }
}
