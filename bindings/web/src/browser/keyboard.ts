import type { Input } from "../input.js";
import { isOnWidget, type Listen } from "./page.js";

/** The part of the Keyboard Map API that is used. Only Chromium has it. */
interface WithLayout {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

const MODIFIER = /^(Control|Shift|Alt|Meta)(?:Left|Right)$/;
const PRESSES_WIDGET = /^(Space|Enter|NumpadEnter)$/;

/** Turns key events into device events. */
export class Keyboard {
  readonly #input: Input;
  /** The keys that are down, and whether a binding claimed each. */
  readonly #held = new Map<string, boolean>();
  /** What each key types with no modifier. */
  readonly #letters = new Map<string, string>();
  readonly #isMac = navigator.userAgent.includes("Mac");

  constructor(input: Input, element: HTMLElement, listen: Listen) {
    this.#input = input;
    listen(element, "keydown", (event) => this.#down(event));
    // On the way down from the window, so that no other listener can swallow a release.
    listen(window, "keyup", (event) => this.#up(event), true);
  }

  get isHeld(): boolean {
    return this.#held.size > 0;
  }

  /** Forgets what is held, as the mapper does when it loses focus. */
  forget(): void {
    this.#held.clear();
  }

  /** Asks the browser for the layout, so that prompts are right before any key is pressed. */
  async learnLayout(): Promise<void> {
    // Frames from another origin are refused, and learn from presses as other browsers do.
    const layout = await (navigator as WithLayout).keyboard?.getLayoutMap().catch(() => undefined);
    for (const [code, letter] of layout ?? []) {
      if (!this.#input.devices.knows(code) || !isCharacter(letter)) continue;
      this.#letters.set(code, letter);
      this.#input.devices.layout(performance.now(), code, letter);
    }
  }

  #down(event: KeyboardEvent): void {
    const { code, timeStamp } = event;
    const { devices } = this.#input;
    // Autofill sends key events that have no `code` at all.
    if (!code || composes(event) || !devices.knows(code)) return;
    if (!event.repeat) {
      if (PRESSES_WIDGET.test(code) && this.#isForWidget(event)) return;
      this.#releaseStale(event);
      // Under Command, a second press is the only sign that the key was let go.
      if (this.#isMac && event.metaKey) this.#release(code, timeStamp);
      this.#held.set(code, devices.down(timeStamp, code, 0, this.#letter(event)));
    }
    if (this.#held.get(code)) event.preventDefault();
    if (this.#isLamp(code)) this.#release(code, timeStamp);
  }

  #up(event: KeyboardEvent): void {
    const { code, timeStamp } = event;
    if (!code) return;
    if (this.#isLamp(code)) this.#held.set(code, this.#input.devices.down(timeStamp, code));
    if (this.#held.get(code)) event.preventDefault();
    this.#release(code, timeStamp);
    this.#releaseStale(event);
    // macOS sends no release for a key that is let go under Command.
    if (this.#isMac && event.key === "Meta") {
      for (const held of this.#held.keys()) {
        if (!MODIFIER.test(held)) this.#release(held, timeStamp);
      }
    }
  }

  #isForWidget(event: KeyboardEvent): boolean {
    return !this.#input.typing && !this.#input.capturing && isOnWidget(event);
  }

  /** On macOS, Caps Lock goes down as its lamp lights and up as it goes out. Each is a press. */
  #isLamp(code: string): boolean {
    return this.#isMac && code === "CapsLock";
  }

  #release(code: string, time: number): void {
    if (this.#held.delete(code)) this.#input.devices.up(time, code);
  }

  /**
   * Lets go of modifiers that the browser says are up. Windows sends one release for two Shift
   * keys, and a left Ctrl that nobody pressed before AltGr.
   */
  #releaseStale(event: KeyboardEvent): void {
    if (event.key === "AltGraph") this.#release("ControlLeft", event.timeStamp);
    for (const code of this.#held.keys()) {
      const modifier = MODIFIER.exec(code)?.[1];
      const isAltGr = code === "AltRight" && event.getModifierState("AltGraph");
      if (modifier && !isAltGr && !event.getModifierState(modifier)) {
        this.#release(code, event.timeStamp);
      }
    }
  }

  /** What the key types with no modifier, which is not always what the event says it typed. */
  #letter(event: KeyboardEvent): string | undefined {
    const { code, key } = event;
    const hasCase = key.toLowerCase() !== key.toUpperCase();
    const changed =
      event.altKey || event.getModifierState("AltGraph") || (event.shiftKey && !hasCase);
    if (isCharacter(key) && !changed) this.#letters.set(code, key.toLowerCase());
    return this.#letters.get(code);
  }
}

/** Safari ends a composition before the Enter that ended it, which only `keyCode` gives away. */
function composes(event: KeyboardEvent): boolean {
  return event.isComposing || event.key === "Process" || event.keyCode === 229;
}

function isCharacter(key: string): boolean {
  return /^\S$/u.test(key);
}
