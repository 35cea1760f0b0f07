// Typed views of actions. Reading one looks up no name and makes no garbage.
//
// A fraction that a function returns is put on the heap unless the engine inlines that function.
// So the getters are tiny, and the helpers that they call return objects. `?? 0` would put
// one there too.

import { type Core, type Handle, KeyloomError } from "./core.js";
import type { Handlers } from "./handlers.js";
import type { States } from "./states.js";

/** What an action's value is. */
export type Kind = "button" | "axis" | "vector" | "motion";
/** The keyboard with its mouse, or pads. Players bind the two separately. */
export type DeviceClass = "keyboard" | "pad";
/**
 * What happened to an action. Every `start` is followed by one `end`, when the player lets go, or
 * one `cancel`, when it is taken from them. `value` is a new position or speed, and `move` a distance.
 */
export type Change = "start" | "end" | "cancel" | "repeat" | "value" | "move";

/** Something that happened to an action. */
export interface ActionEvent {
  /** The action's full name. */
  readonly action: string;
  readonly change: Change;
  /** Whose action, from 0. */
  readonly player: number;
  /** The time of the device's event, or the exact time at which a timer was due. */
  readonly time: number;
  /** For `value` and `move`. +Y is up. */
  readonly x: number;
  readonly y: number;
}

/** A binding in the player's own terms: their keyboard layout and their pad's labels. */
export interface Prompt {
  /** All of it in English, such as `Hold Ctrl+Z`. */
  readonly text: string;
  /** `Hold`, `Double-tap`, `Release` or nothing. */
  readonly verb: string;
  /** Its pictures and the marks between them, such as `["key/ctrl", "+", "key/z"]`. */
  readonly glyphs: readonly string[];
}

/** @internal What a view needs of its reader. */
export interface Source {
  readonly handle: Handle;
  readonly handlers: Handlers;
  readonly player: number;
  readonly reader: number;
  readonly states: States;
}

const KINDS: readonly Kind[] = ["button", "axis", "vector", "motion"];
/** @internal By `KEYLOOM_CLASS_` constant. */
export const CLASSES = [undefined, "keyboard", "pad"] as const;

// Offsets in a `keyloom_state`.
const PRESSED = 4;
const JUST_PRESSED = 5;
const JUST_RELEASED = 6;
const VALUE = 8;

/** @internal The `keyloom_action_info` of an action. */
export function describe(
  handle: Handle,
  player: number,
  id: number,
): { name: string; label: string; bindings: string; kind: Kind } {
  const { core } = handle;
  handle.check(core.c.keyloom_describe_action(handle.address, player, id, core.at));
  const kind = KINDS[core.number(16)] ?? "button";
  return { name: core.text(0), label: core.text(4), bindings: core.text(8), kind };
}

/** @internal The `keyloom_prompt` that a call has just given. */
export function readPrompt(core: Core): Prompt {
  return { text: core.text(0), verb: core.text(4), glyphs: core.text(8).split(" ") };
}

/** What actions of every kind have. */
export abstract class Action {
  /** Its full name, such as `game.jump`. */
  readonly name: string;
  /** @internal */
  protected readonly source: Source;
  /** @internal */
  protected readonly id: number;
  /** @internal */
  protected readonly states: States;
  /** @internal Where its own state is among those. */
  protected readonly at: number;
  /** @internal Where its value is among their floats. */
  protected readonly float: number;
  /** By the address of their glyphs and then of their text, which name them for good. */
  readonly #prompts = new Map<number, Map<number, Prompt>>();

  /** @internal */
  constructor(source: Source, name: string, kind: Kind) {
    this.source = source;
    this.id = source.handle.find(source.handle.core.c.keyloom_find_action, name);
    const found = describe(source.handle, source.player, this.id);
    if (found.kind !== kind)
      throw new KeyloomError(`\`${name}\` is of kind ${found.kind}, not ${kind}`);
    this.name = found.name;
    this.states = source.states;
    this.at = source.states.add(this.id);
    this.float = (this.at + VALUE) / 4;
  }

  /** Its name for players. */
  get label(): string {
    return describe(this.source.handle, this.source.player, this.id).label;
  }

  /**
   * Its bindings in force, such as `Space, Pad.South`. Setting them is the game's doing and not the
   * player's: it is not saved, and lasts until the map or a profile next changes.
   */
  get bindings(): string {
    return describe(this.source.handle, this.source.player, this.id).bindings;
  }

  set bindings(list: string) {
    const { handle, player } = this.source;
    handle.check(
      handle.core.c.keyloom_bind(handle.address, player, this.id, handle.core.put(list)),
    );
  }

  /**
   * What to press for it on the device that the player last used, or on a class of device. The same
   * prompt is always the same object.
   */
  prompt(on?: DeviceClass): Prompt | undefined {
    const { handle, player } = this.source;
    const { core } = handle;
    const status = core.c.keyloom_get_prompt(
      handle.address,
      player,
      this.id,
      CLASSES.indexOf(on),
      core.at,
    );
    if (!handle.check(status)) return undefined;
    const byText = this.#prompts.get(core.number(8)) ?? new Map<number, Prompt>();
    const prompt = byText.get(core.number(0)) ?? readPrompt(core);
    this.#prompts.set(core.number(8), byText.set(core.number(0), prompt));
    return prompt;
  }

  /** Calls `handler` for each such change, until the function that this gives is called. */
  on(change: Change, handler: (event: ActionEvent) => void): () => void {
    const { handlers, player } = this.source;
    return handlers.actions.add((event) => {
      if (event.action === this.name && event.change === change && event.player === player)
        handler(event);
    });
  }
}

/** An action that is up or down. Counts are since the update before. */
export class Button extends Action {
  /** Whether it is down. */
  get pressed(): boolean {
    return this.states.bytes[this.at + PRESSED] === 1;
  }

  /** Whether it started, even if it is up again. */
  get justPressed(): boolean {
    return this.states.bytes[this.at + JUST_PRESSED] === 1;
  }

  /** Whether the player let go of it. A cancel is not that. */
  get justReleased(): boolean {
    return this.states.bytes[this.at + JUST_RELEASED] === 1;
  }

  /** The milliseconds for which it has been down; 0 when up. */
  get held(): number {
    return this.#state().getFloat64(0, true);
  }

  /** The milliseconds for which it has been up; 0 when down. */
  get idle(): number {
    return this.#state().getFloat64(8, true);
  }

  /** From 0 to 1. A key is 1. */
  get pressure(): number {
    return this.#state().getFloat32(16, true);
  }

  /** How near a `hold` binding is to starting it, from 0 to 1. */
  get holdProgress(): number {
    return this.#state().getFloat32(20, true);
  }

  /** How many times it started. */
  get presses(): number {
    return this.#state().getUint32(24, true);
  }

  /** How many times the player let go of it. */
  get releases(): number {
    return this.#state().getUint32(28, true);
  }

  /** How many times it was cancelled. */
  get cancels(): number {
    return this.#state().getUint32(32, true);
  }

  /** How many times it repeated. */
  get repeats(): number {
    return this.#state().getUint32(36, true);
  }

  /** The presses in the current run, each sooner than 250 ms after the last. */
  get taps(): number {
    return this.#state().getUint32(40, true);
  }

  /** A press buffer: true, once for each press, if it started in the last `within` milliseconds. */
  takePress(within: number): boolean {
    const { handle, reader } = this.source;
    return handle.check(handle.core.c.keyloom_take_press(handle.address, reader, this.id, within));
  }

  /** Presses it with no device, for `length` milliseconds. False if its context is hidden. */
  inject(length = 0): boolean {
    const { handle, player } = this.source;
    return handle.check(handle.core.c.keyloom_inject(handle.address, player, this.id, length));
  }

  /** Has the core give its `keyloom_button_state`. */
  #state(): DataView {
    const { handle, reader } = this.source;
    handle.check(handle.core.c.keyloom_get_button(handle.address, reader, this.id, handle.core.at));
    return handle.core.structure;
  }
}

/** An action that is a position on a line. */
export class Axis extends Action {
  /** From -1 to 1, before any `scale`. */
  get value(): number {
    return this.states.floats[this.float] as number;
  }
}

/** An action that is a displacement since the update before, as for mouse look. */
export class Motion extends Action {
  /** Rightwards. */
  get x(): number {
    return this.states.floats[this.float] as number;
  }

  /** Upwards. */
  get y(): number {
    return this.states.floats[this.float + 1] as number;
  }
}

/** An action that is a position in a circle. */
export class Vector extends Action {
  /** Rightwards. */
  get x(): number {
    return this.states.floats[this.float] as number;
  }

  /** Upwards. */
  get y(): number {
    return this.states.floats[this.float + 1] as number;
  }

  /** Says which way the character faces, for combos' `forward` and `back`. */
  face(way: "left" | "right"): void {
    const { handle, reader } = this.source;
    handle.check(
      handle.core.c.keyloom_set_facing(handle.address, reader, this.id, Number(way === "left")),
    );
  }
}
