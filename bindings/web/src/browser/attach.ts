import { type Handle, KeyloomError } from "../core.js";
import { Input, load, type Options } from "../input.js";
import { Keyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { Pads } from "./pads.js";
import { hasFocus, isTyping, type Listen } from "./page.js";
import { StoredProfile } from "./storage.js";

/** What an input needs to start in a page. */
export interface AttachOptions extends Options {
  /**
   * The key of the player's profile in local storage, or false to store none. The default is made
   * from the page's path, so name one if the game may move or has several pages. Players
   * after the first have `:1`, `:2` and so on added to it.
   */
  readonly storage?: string | false;
  /** The first value of {@link AttachedInput.pointerLock}. */
  readonly pointerLock?: boolean;
}

/**
 * Gives an element's keyboard and mouse, and the pads, to a new input. It works while the element
 * or something in it has focus; pass `document.body` for the whole page.
 */
export async function attach(element: HTMLElement, options: AttachOptions): Promise<AttachedInput> {
  // Another frame's events go to another window, and have another clock.
  if ((element as HTMLElement | null)?.ownerDocument !== document) {
    throw new KeyloomError("`attach` needs an element of the page or frame that imported Keyloom");
  }
  return new AttachedInput(await load(options), element, options);
}

/** An input that follows an element of a page. */
export class AttachedInput extends Input {
  readonly #element: HTMLElement;
  readonly #keyboard: Keyboard;
  readonly #mouse: Mouse;
  readonly #pads: Pads;
  readonly #attached = new AbortController();
  #focused = true;
  #inField = false;

  /** @internal */
  constructor(handle: Handle, element: HTMLElement, options: AttachOptions) {
    super(handle, options);
    const { signal } = this.#attached;
    const listen: Listen = (target, type, listener, capture = false) =>
      target.addEventListener(type, listener as EventListener, { capture, signal, passive: false });

    this.#element = element;
    this.#keyboard = new Keyboard(this, element, listen);
    this.#mouse = new Mouse(this, element, listen, options.pointerLock ?? false);
    this.#pads = new Pads(this.devices);
    const key = options.storage ?? `keyloom:${location.pathname.replace(/index\.html$/, "")}`;
    if (key !== false) {
      for (const player of this.players) {
        const own = player === this ? key : `${key}:${player.number}`;
        const stored = new StoredProfile(own, listen, (toml) => player.useProfile(toml, "player"));
        player.store = (toml) => stored.write(toml);
      }
    }

    // Between two elements nothing has focus, and the game must not lose it for that moment.
    listen(
      window,
      "focusout",
      (event) => event.relatedTarget ?? this.#follow(event.timeStamp),
      true,
    );
    for (const type of ["focusin", "focus", "keydown"] as const) {
      listen(window, type, (event) => this.#follow(event.timeStamp), true);
    }
    listen(window, "blur", (event) => this.#setFocus(event.timeStamp, false));
    listen(document, "visibilitychange", (event) => this.#follow(event.timeStamp));
    listen(window, "gamepadconnected", () => this.#pads.wake());
    for (const type of ["contextmenu", "dragstart"] as const) {
      // Later, when every listener has had its chance to prevent it.
      listen(window, type, (event) => setTimeout(() => this.#afterMenuOrDrag(event)), true);
    }
    listen(document, "pointerlockchange", () => {
      // The player has left the game, and the pointer may come back outside its frame.
      if (this.#mouse.needsLock && this.#mouse.isHeld) this.#cancelHeld();
    });

    if (element.tabIndex < 0 && !element.hasAttribute("tabindex") && element !== document.body) {
      element.tabIndex = 0;
    }
    if (document.activeElement === document.body) element.focus({ preventScroll: true });
    this.#follow(performance.now());
    void this.#keyboard.learnLayout();
  }

  /** Reads the pads, makes everything up to `now` take effect, and begins a new frame for polling. */
  override update(now: number = performance.now()): void {
    if (!this.#attached.signal.aborted) {
      // No event says that the element with the focus was removed.
      this.#follow(now);
      this.#pads.read(now);
    }
    super.update(now);
    this.#pads.rumble(now);
  }

  /**
   * Whether the game wants the pointer locked. While it does, a click locks it and fires nothing,
   * and `Mouse.Move` counts only while it is locked. Setting it in answer to a key or a click
   * locks it at once, and setting it to false unlocks it.
   */
  get pointerLock(): boolean {
    return this.#mouse.wantsLock;
  }

  set pointerLock(wanted: boolean) {
    this.#mouse.wantsLock = wanted;
  }

  /** Whether the pointer is locked now. The player can always unlock it with Esc. */
  get isPointerLocked(): boolean {
    return this.#mouse.isLocked;
  }

  /** Stops listening to the page, cancels what is held and stops the motors. */
  detach(): void {
    this.#attached.abort();
    this.pointerLock = false;
    this.#setFocus(performance.now(), false);
  }

  /** The browser's own menus and drags swallow releases, though the page never loses focus. */
  #afterMenuOrDrag(event: Event): void {
    // A long touch asks for a menu too, and must not cancel the touch controls.
    if (!event.defaultPrevented && (this.#keyboard.isHeld || this.#mouse.isHeld))
      this.#cancelHeld();
  }

  #cancelHeld(): void {
    const now = performance.now();
    this.#setFocus(now, false);
    if (!this.#attached.signal.aborted) this.#follow(now);
  }

  /** Tells the mapper where the focus is now. */
  #follow(time: number): void {
    this.#setFocus(time, hasFocus(this.#element));
    const inField = isTyping(this.#element);
    // Only at a change, so that a game can say so itself for text that it draws.
    if (inField !== this.#inField) this.typing = this.#inField = inField;
  }

  #setFocus(time: number, focused: boolean): void {
    if (focused === this.#focused) return;
    this.#focused = focused;
    this.#keyboard.forget();
    this.#mouse.forget();
    this.devices.focus(time, focused);
    // A hidden tab gets no more frames in which to stop the motors.
    this.#pads.rumble(time);
    if (focused) void this.#keyboard.learnLayout();
  }
}
