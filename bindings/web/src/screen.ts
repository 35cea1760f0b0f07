import { CLASSES, describe, type DeviceClass, type Prompt, readPrompt } from "./actions.js";
import { type Core, type Handle, KeyloomError } from "./core.js";

/** A part of a binding such as `W/A/S/D`. An axis has `left` and `right`. */
export type Direction = "up" | "left" | "down" | "right";
/** The other actions get this one's old control, or lose theirs, or all keep it. */
export type Answer = "swap" | "replace" | "share";

/** One action in a Controls screen. Rows of one context are together, and within it of one group. */
export interface Row {
  /** The action's full name. */
  readonly action: string;
  /** Its name for players. */
  readonly label: string;
  /** Its context's name for players. */
  readonly context: string;
  readonly group: string;
  /** Whether it differs from its defaults. */
  readonly changed: boolean;
  readonly bindings: readonly Binding[];
}

/** One binding, as edited. */
export interface Binding extends Prompt {
  /** Its action's full name. */
  readonly action: string;
  /** Its position among that action's. */
  readonly index: number;
  readonly on: DeviceClass;
  /** The labels of the actions that it conflicts with, with commas, or else as "player 2". */
  readonly conflicts: string;
}

/** What a Controls screen is waiting for. `action` is a full name, and `label` is for players. */
export type ScreenState =
  | {
      readonly is: "idle";
      /** Why the player's last press was refused, if it was. */ readonly refusal: string;
    }
  | {
      readonly is: "listening";
      readonly action: string;
      readonly label: string;
      readonly direction?: Direction;
      readonly timeLeft: number;
    }
  | {
      readonly is: "asking";
      readonly action: string;
      readonly label: string;
      readonly pressed: string;
      readonly conflicts: string;
      readonly answers: readonly Answer[];
    };

const DIRECTIONS = [undefined, "up", "left", "down", "right"] as const;
const ANSWERS: readonly Answer[] = ["swap", "replace", "share"];
/** The `KEYLOOM_EDIT_` constants. */
const EDIT = {
  swap: 1,
  replace: 2,
  share: 4,
  cancel: 8,
  remove: 9,
  reset: 10,
  undo: 11,
  apply: 12,
  discard: 13,
};
const LISTENING = 1;
const ASKING = 2;
const PLAYER_LAYER = 2;

/**
 * The logic of a Controls screen, which you draw. It edits a draft of the player's profile.
 *
 * It fires `change` whenever there may be something new to show. An edit that would leave a
 * `required` action out of reach throws a `KeyloomError` with the reason, and changes nothing.
 */
export class Screen extends EventTarget {
  readonly #handle: Handle;
  readonly #player: number;
  readonly #applied: () => void;
  #revision = -1;
  #isOpen = true;

  /** @internal */
  constructor(handle: Handle, player: number, applied: () => void) {
    super();
    this.#handle = handle;
    this.#player = player;
    this.#applied = applied;
    this.search("");
  }

  /** False once it has been closed. */
  get isOpen(): boolean {
    return this.#isOpen;
  }

  get state(): ScreenState {
    const core = this.#read();
    const [state, id] = [core.number(8), core.number(16)];
    if (state !== LISTENING && state !== ASKING) return { is: "idle", refusal: core.text(36) };
    const [timeLeft, direction, flags] = [
      core.time(0),
      DIRECTIONS[core.number(20)],
      core.number(24),
    ];
    const [pressed, conflicts] = [core.text(28), core.text(32)];
    const { name: action, label } = describe(this.#handle, this.#player, id);
    if (state === LISTENING) return { is: "listening", action, label, direction, timeLeft };
    const answers = ANSWERS.filter((answer) => flags & EDIT[answer]);
    return { is: "asking", action, label, pressed, conflicts, answers };
  }

  /** Whether there are edits to apply. */
  get dirty(): boolean {
    return this.#read().flag(40);
  }

  get canUndo(): boolean {
    return this.#read().flag(41);
  }

  /** The actions to list. */
  rows(): Row[] {
    const { core } = this.#handle;
    const rows: Row[] = [];
    while (
      this.#handle.check(core.c.keyloom_get_row(this.#address, this.#player, rows.length, core.at))
    ) {
      const [label, context, group] = [core.text(0), core.text(4), core.text(8)];
      const [id, changed] = [core.number(12), core.flag(16)];
      const action = describe(this.#handle, this.#player, id).name;
      rows.push({ action, label, context, group, changed, bindings: this.#bindings(action, id) });
    }
    return rows;
  }

  /** Lists only the rows that hold each of these words. */
  search(words: string): void {
    const { core } = this.#handle;
    this.#done(
      core.c.keyloom_open_screen(this.#address, this.#player, PLAYER_LAYER, core.put(words)),
    );
  }

  /** Listens for a control to replace a binding, or one direction of it. Esc or five seconds end that. */
  rebind(binding: Binding, direction?: Direction): void {
    this.#listen(binding.action, binding.index, DIRECTIONS.indexOf(direction), 0);
  }

  /** Listens for a control to add to an action. */
  add(action: string, on: DeviceClass): void {
    this.#listen(action, 0, 0, CLASSES.indexOf(on));
  }

  /** Settles the conflict that it is `asking` about. */
  answer(answer: Answer): void {
    this.#edit(EDIT[answer]);
  }

  /** Stops listening, or drops the question. */
  cancel(): void {
    this.#edit(EDIT.cancel);
  }

  remove(binding: Binding): void {
    this.#edit(EDIT.remove, this.#id(binding.action), binding.index);
  }

  /** Gives an action its defaults back, or every action. */
  reset(action?: string): void {
    this.#edit(EDIT.reset, action === undefined ? 0 : this.#id(action));
  }

  /** Edits one of an action's options, such as `toggle`, by its name in a profile. */
  setOption(action: string, key: string, value: string | number | boolean): void {
    this.#set(this.#id(action), key, String(value));
  }

  /** Edits one of the player's assists, such as `timing`, by its name in a profile. */
  setAssist(key: string, value: string | number | boolean): void {
    this.#set(0, key, String(value));
  }

  undo(): void {
    this.#edit(EDIT.undo);
  }

  /** Puts the edits in force, and stores them. If storing fails it throws, and they are still in force. */
  apply(): void {
    this.#edit(EDIT.apply);
    this.#applied();
  }

  /** Drops every edit since they were last applied. */
  discard(): void {
    this.#edit(EDIT.discard);
  }

  /** Closes it, and drops the edits that were not applied. */
  close(): void {
    if (!this.#isOpen) return;
    this.#handle.check(this.#handle.core.c.keyloom_close_screen(this.#address, this.#player));
    this.#isOpen = false;
  }

  /** @internal */
  get isListening(): boolean {
    return this.#isOpen && this.#read().number(8) === LISTENING;
  }

  /** @internal Fires `change` if there has been one. */
  notice(): void {
    if (!this.#isOpen) return;
    const revision = this.#read().number(12);
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.dispatchEvent(new Event("change"));
  }

  get #address(): number {
    if (!this.#isOpen) throw new KeyloomError("this screen is closed");
    return this.#handle.address;
  }

  /** Has the core give its `keyloom_screen`. */
  #read(): Core {
    const { core } = this.#handle;
    this.#handle.check(core.c.keyloom_get_screen(this.#address, this.#player, core.at));
    return core;
  }

  #bindings(action: string, id: number): Binding[] {
    const { core } = this.#handle;
    const list: Binding[] = [];
    while (
      this.#handle.check(
        core.c.keyloom_get_binding(this.#address, this.#player, id, list.length, core.at),
      )
    ) {
      const on = CLASSES[core.number(16)] ?? "keyboard";
      list.push({ ...readPrompt(core), action, index: list.length, on, conflicts: core.text(12) });
    }
    return list;
  }

  #id(action: string): number {
    return this.#handle.find(this.#handle.core.c.keyloom_find_action, action);
  }

  #listen(action: string, index: number, direction: number, add: number): void {
    const { core } = this.#handle;
    const place = [this.#id(action), index, direction, add];
    place.forEach((field, n) => core.structure.setUint32(4 * n, field, true));
    this.#done(core.c.keyloom_listen(this.#address, this.#player, core.at));
  }

  #edit(edit: number, id = 0, index = 0): void {
    this.#done(this.#handle.core.c.keyloom_edit(this.#address, this.#player, edit, id, index));
  }

  #set(id: number, key: string, value: string): void {
    const { core } = this.#handle;
    const texts = core.put(key, value);
    this.#done(
      core.c.keyloom_set_option(this.#address, this.#player, id, texts, core.after(texts)),
    );
  }

  #done(status: number): void {
    this.#handle.check(status);
    this.notice();
  }
}
