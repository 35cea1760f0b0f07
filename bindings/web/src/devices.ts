import type { Handle } from "./core.js";
import type { Handlers } from "./handlers.js";

/** Whose conventions a pad follows. A `joystick`'s controls have only numbers. */
export type Family = "generic" | "xbox" | "playstation" | "switch" | "joystick";

/** What is known about a pad. With no `family`, it has that of its USB vendor. */
export interface PadInfo {
  readonly family?: Family;
  readonly vendor?: number;
  readonly product?: number;
}

/** What a pad's motors should be doing. */
export interface Motors {
  /** From 0 to 1. */
  strong: number;
  weak: number;
  /** The milliseconds until the last effect ends. */
  lasts: number;
}

const FAMILIES = [undefined, "generic", "xbox", "playstation", "switch", "joystick"];

const SCROLLS = /^(Space|Arrow|Page|Home|End)/;

/** The `KEYLOOM_EVENT_` constants. */
const EVENT = {
  down: 1,
  up: 2,
  set: 4,
  move: 5,
  rawAxis: 6,
  layout: 8,
  focus: 9,
  blur: 10,
  plug: 11,
  unplug: 12,
};

/**
 * The way in for device events. `attach` sends the browser's; use it for touch controls, tests and
 * other hosts.
 *
 * Controls have the names that bindings use, and keys their `code` too. Pads count from 1, and +Y is
 * up. Each event takes effect at once, and those that give a boolean say whether it was claimed.
 */
export class Devices {
  readonly #handle: Handle;
  readonly #handlers: Handlers;
  /** By name; -1 for one that is no control. */
  readonly #codes = new Map<string, number>();

  /** @internal */
  constructor(handle: Handle, handlers: Handlers) {
    this.#handle = handle;
    this.#handlers = handlers;
  }

  /** Whether this is the name of a control. */
  knows(control: string): boolean {
    return this.#lookUp(control) >= 0;
  }

  /** A key or button went down. `letter` is what a key types with no modifier. */
  down(time: number, control: string, pad = 0, letter?: string): boolean {
    this.#write(time, EVENT.down, this.#code(control), pad).setUint32(
      20,
      letter?.codePointAt(0) ?? 0,
      true,
    );
    return this.#send(time, control);
  }

  /** A key or button went up. */
  up(time: number, control: string, pad = 0): boolean {
    this.#write(time, EVENT.up, this.#code(control), pad);
    return this.#send(time);
  }

  /** A stick is at `x`, `y`, or a trigger at `x`. */
  set(time: number, control: string, x: number, y = 0, pad = 0): boolean {
    return this.#sendPair(time, EVENT.set, this.#code(control), x, y, pad);
  }

  /** `Mouse.Move`, `Mouse.Wheel` or `Pad.Gyro` moved this far. */
  move(time: number, control: string, x: number, y: number, pad = 0): boolean {
    return this.#sendPair(time, EVENT.move, this.#code(control), x, y, pad);
  }

  /** A joystick's axis, such as `Joy.Axis2`, reads this. A pedal is known by where it first rests. */
  rawAxis(time: number, control: string, value: number, pad = 0): boolean {
    return this.#sendPair(time, EVENT.rawAxis, this.#code(control), value, 0, pad);
  }

  /** This key types this letter in the player's layout. It only affects prompts. */
  layout(time: number, key: string, letter: string): void {
    this.#write(time, EVENT.layout, this.#code(key), 0).setUint32(
      20,
      letter.codePointAt(0) ?? 0,
      true,
    );
    this.#send(time);
  }

  /** The game gained or lost focus. Losing it cancels what is held. */
  focus(time: number, focused: boolean): void {
    this.#write(time, focused ? EVENT.focus : EVENT.blur, 0, 0);
    this.#send(time);
  }

  /** A pad arrived. */
  plug(time: number, pad: number, { family, vendor = 0, product = 0 }: PadInfo = {}): void {
    const event = this.#write(time, EVENT.plug, 0, pad);
    event.setUint32(32, FAMILIES.indexOf(family), true);
    event.setUint32(36, (vendor << 16) | product, true);
    event.setUint32(40, 0, true);
    this.#send(time);
  }

  /** A pad is gone, which cancels what it held. */
  unplug(time: number, pad: number): void {
    this.#write(time, EVENT.unplug, 0, pad);
    this.#send(time);
  }

  /** Fills `motors` with what a pad's should be doing, as of the last update. */
  motors(pad: number, motors: Motors): Motors {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_get_pad_output(address, pad, core.at));
    motors.strong = core.float(0);
    motors.weak = core.float(4);
    motors.lasts = core.time(8);
    return motors;
  }

  #lookUp(control: string): number {
    let code = this.#codes.get(control);
    if (code === undefined) {
      const { core, address } = this.#handle;
      const name = core.put(control);
      code = core.c.keyloom_find_control(address, name, core.at) === 0 ? core.number() : -1;
      this.#codes.set(control, code);
    }
    return code;
  }

  #code(control: string): number {
    const code = this.#lookUp(control);
    return code >= 0 ? code : this.#handle.find(this.#handle.core.c.keyloom_find_control, control);
  }

  #sendPair(time: number, type: number, code: number, x: number, y: number, pad: number): boolean {
    const event = this.#write(time, type, code, pad);
    event.setFloat32(24, x, true);
    event.setFloat32(28, y, true);
    return this.#send(time);
  }

  /** Starts a `keyloom_event`. Handlers of what came before run first, and may change its meaning. */
  #write(time: number, type: number, code: number, pad: number): DataView {
    this.#handlers.run(time);
    const event = this.#handle.core.structure;
    event.setFloat64(0, time, true);
    event.setUint32(8, type, true);
    event.setUint32(12, code, true);
    event.setUint32(16, pad, true);
    return event;
  }

  #send(time: number, pressed = ""): boolean {
    const { core, address } = this.#handle;
    const claimed = this.#handle.check(core.c.keyloom_send(address, core.at));
    this.#handlers.run(time);
    // The press that takes a seat fires nothing, but must not scroll the page either.
    return (this.#handlers.runSeats() && SCROLLS.test(pressed)) || claimed;
  }
}
