import type { Input } from "../input.js";
import { isOnWidget, type Listen } from "./page.js";

/** By `MouseEvent.button`. */
const BUTTONS = ["Mouse.Left", "Mouse.Middle", "Mouse.Right", "Mouse.Back", "Mouse.Forward"];
/** About how far browsers scroll for one notch, by `WheelEvent.deltaMode`: pixels, lines, pages. */
const NOTCH = [100, 3, 1];

/** Turns mouse events into device events, and looks after pointer lock. */
export class Mouse {
  readonly #input: Input;
  readonly #element: HTMLElement;
  readonly #held = new Set<number>();
  /** The buttons whose latest press was claimed. Their clicks and menus follow the release. */
  readonly #claimed = new Set<number>();
  #wantsLock: boolean;
  /** The id of the pointer that last went down, which mouse events do not have. */
  #pointer = 0;

  constructor(input: Input, element: HTMLElement, listen: Listen, wantsLock: boolean) {
    this.#wantsLock = wantsLock;
    this.#input = input;
    this.#element = element;
    listen(window, "pointerdown", (event) => (this.#pointer = event.pointerId), true);
    listen(window, "mousedown", (event) => this.#claimed.delete(event.button), true);
    listen(element, "mousedown", (event) => this.#down(event));
    listen(window, "mouseup", (event) => this.#up(event), true);
    listen(window, "mousemove", (event) => this.#move(event), true);
    listen(element, "wheel", (event) => this.#wheel(event));
    listen(element, "click", (event) => this.#click(event), true);
    listen(element, "auxclick", (event) => this.#click(event), true);
    // Windows opens the menu at the release, which may be anywhere.
    listen(window, "contextmenu", (event) => this.#menu(event), true);
  }

  get wantsLock(): boolean {
    return this.#wantsLock;
  }

  set wantsLock(wanted: boolean) {
    const isNew = wanted && !this.#wantsLock;
    this.#wantsLock = wanted;
    // Or a player who closes a menu would have to click once more.
    if (isNew && this.needsLock && navigator.userActivation?.isActive && !this.#input.typing) {
      this.#takeFocus();
      this.#lock();
    }
    if (!wanted && this.isLocked) this.#element.ownerDocument.exitPointerLock();
  }

  get isLocked(): boolean {
    const root = this.#element.getRootNode() as Document | ShadowRoot;
    return root.pointerLockElement === this.#element;
  }

  get isHeld(): boolean {
    return this.#held.size > 0;
  }

  /** Whether the game is waiting for a lock. Phones have none to give. */
  get needsLock(): boolean {
    return this.#wantsLock && !this.isLocked && "requestPointerLock" in this.#element;
  }

  /** Forgets what is held, as the mapper does when it loses focus. */
  forget(): void {
    this.#held.clear();
  }

  /** Whether the page, and not the game, should have this event. */
  #isForPage(event: Event): boolean {
    return !this.#input.capturing && isOnWidget(event);
  }

  #down(event: MouseEvent): void {
    const control = BUTTONS[event.button];
    if (!control || this.#isForPage(event)) return;
    // The browser would not move the focus for a press that is claimed.
    if (!this.#input.capturing) this.#takeFocus();
    if (this.needsLock && !this.#input.capturing) {
      // The other buttons would open a menu or leave the page, with the pointer locked.
      if (event.button === 0) this.#lock();
      return;
    }
    this.#held.add(event.button);
    if (this.#input.devices.down(event.timeStamp, control)) {
      this.#claimed.add(event.button);
      event.preventDefault();
      this.#keepPointer(event);
    }
  }

  #lock(): void {
    // It is refused for a moment after the player pressed Esc. The next click asks again.
    Promise.resolve(this.#element.requestPointerLock()).catch(() => undefined);
  }

  /** Once a press has lost its default, a frame hears of a release outside it only if it asks. */
  #keepPointer(event: MouseEvent): void {
    try {
      (event.composedPath()[0] as Element).setPointerCapture(this.#pointer);
    } catch {
      // The pointer is locked, or was a finger that has gone. Neither can be released elsewhere.
    }
  }

  #takeFocus(): void {
    this.#element.focus({ preventScroll: true });
    // The body cannot take the focus, and has it when nothing else does.
    const { activeElement, body } = this.#element.ownerDocument;
    if (this.#element === body && activeElement instanceof HTMLElement && activeElement !== body) {
      activeElement.blur();
    }
  }

  #up(event: MouseEvent): void {
    // The side buttons go back and forward at their release.
    if (this.#claimed.has(event.button)) event.preventDefault();
    this.#release(event.button, event.timeStamp);
  }

  #release(button: number, time: number): void {
    const control = BUTTONS[button];
    if (control && this.#held.delete(button)) this.#input.devices.up(time, control);
  }

  #click(event: MouseEvent): void {
    // A click with no `detail` comes from the keyboard or a script.
    if (event.detail === 0 || !this.#claimed.has(event.button)) return;
    event.preventDefault();
    // Or the press that a rebinding screen captured would also work the button under it.
    if (isOnWidget(event)) event.stopPropagation();
  }

  #menu(event: MouseEvent): void {
    if (this.#claimed.has(event.button)) event.preventDefault();
  }

  #move(event: MouseEvent): void {
    // A release over another frame, or over a disabled control, is never reported.
    if (event.buttons === 0 && this.isHeld) {
      for (const button of this.#held) this.#release(button, event.timeStamp);
    }
    if (!this.needsLock) {
      this.#input.devices.move(event.timeStamp, "Mouse.Move", event.movementX, -event.movementY);
    }
  }

  #wheel(event: WheelEvent): void {
    if (this.#isForPage(event)) return;
    const x = notches(event.deltaX, event.deltaMode);
    const y = notches(-event.deltaY, event.deltaMode);
    if (this.#input.devices.move(event.timeStamp, "Mouse.Wheel", x, y)) event.preventDefault();
  }
}

/** A wheel's notch is 100 to 130 pixels by system, and must count as one. A touchpad's steps add up. */
function notches(delta: number, mode: number): number {
  const turned = delta / (NOTCH[mode] ?? 1);
  const size = Math.abs(turned);
  return size < 0.9 ? turned : Math.sign(turned) * Math.round(size / 1.1);
}
