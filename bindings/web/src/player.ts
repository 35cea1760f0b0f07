import { type Core, type Handle, KeyloomError } from "./core.js";
import type { Device, Handlers } from "./handlers.js";
import { Actions, Reader } from "./reader.js";
import { Screen } from "./screen.js";

/** A rumble effect. Times are in milliseconds. */
export interface Rumble {
  /** The strong, low motor, from 0 to 1. */
  readonly strong?: number;
  /** The weak, high motor, from 0 to 1. */
  readonly weak?: number;
  readonly length: number;
  /** It rises from nothing over this first part of its length. */
  readonly attack?: number;
  /** It falls to nothing over this last part. */
  readonly fade?: number;
  /** It starts this much later. */
  readonly delay?: number;
}

/** A profile that lies over the map's defaults. Later ones win. */
export type Layer = "device" | "global" | "player";
const LAYERS: readonly Layer[] = ["device", "global", "player"];

/** A set of actions that is switched on and off as one. */
export class Context {
  readonly #handle: Handle;
  readonly #player: number;
  readonly #id: number;

  /** @internal */
  constructor(handle: Handle, player: number, name: string) {
    this.#handle = handle;
    this.#player = player;
    this.#id = handle.find(handle.core.c.keyloom_find_context, name);
  }

  /** Whether it is switched on. A change takes effect at once, and cancels what loses its controls. */
  get active(): boolean {
    return this.#read().flag(0);
  }

  set active(active: boolean) {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_set_active(address, this.#player, this.#id, Number(active)));
  }

  /** Whether its actions can fire: it is active, no modal context outranks it, and the game has focus. */
  get visible(): boolean {
    return this.#read().flag(1);
  }

  #read(): Core {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_get_context(address, this.#player, this.#id, core.at));
    return core;
  }
}

const KEYBOARD = 0;
const ALL_DEVICES = 0x10000;

function numberOf(device: Device): number {
  if (device === "keyboard") return KEYBOARD;
  if (Number.isInteger(device) && device > 0 && device < ALL_DEVICES) return device;
  throw new KeyloomError(`a device is "keyboard" or a pad's number, not ${String(device)}`);
}

/** One player's actions, contexts, profiles and rumble. */
export class Player extends Actions {
  /** Their place in `input.players`. */
  readonly number: number;
  /** @internal Keeps their own profile, where there is storage. */
  store: ((toml: string) => void) | undefined;
  readonly #handle: Handle;
  #screen: Screen | undefined;

  /** @internal */
  constructor(handle: Handle, handlers: Handlers, number: number) {
    super(handle, handlers, number);
    this.#handle = handle;
    this.number = number;
  }

  /** Whether they have a seat, as the only player always does. */
  get seated(): boolean {
    return this.#info().flag(16);
  }

  /** Whether their pad is gone and they have nothing in its place: a reason to pause. */
  get waiting(): boolean {
    return this.#info().flag(17);
  }

  /** Whether they have the keyboard and mouse. A Controls screen hears only its player's devices. */
  get hasKeyboard(): boolean {
    return this.#info().flag(18);
  }

  /** Gives them a device. A pad leaves its last player, and the keyboard can be shared. */
  assign(device: Device): void {
    this.#assign(numberOf(device), true);
  }

  /** Takes a device from them, and cancels what it held. */
  unassign(device: Device): void {
    this.#assign(numberOf(device), false);
  }

  /** Frees their seat. */
  leave(): void {
    this.#assign(ALL_DEVICES, false);
  }

  /** The context with this name. */
  context(name: string): Context {
    return new Context(this.#handle, this.number, name);
  }

  /** Another view of the actions, which will see what happens from now on. */
  reader(): Reader {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_create_reader(address, this.number, core.at));
    return new Reader(this.#handle, this.source.handlers, this.number, core.number());
  }

  /** A profile in TOML, with the comments and unknown entries that it came with. */
  getProfile(layer: Layer = "player"): string {
    const { core, address } = this.#handle;
    this.#handle.check(
      core.c.keyloom_get_profile(address, this.number, LAYERS.indexOf(layer), core.at),
    );
    return core.text();
  }

  /**
   * Replaces a profile. What can be read is used, and this gives a warning for each other part. In
   * a page the `player` layer is stored; if that fails it throws, and is still in force.
   */
  setProfile(toml: string, layer: Layer = "player"): string[] {
    const warnings = this.useProfile(toml, layer);
    if (layer === "player") this.store?.(toml);
    return warnings;
  }

  /** Opens the logic of a Controls screen, or gives the one that is open. */
  openScreen(): Screen {
    if (!this.#screen?.isOpen) {
      this.#screen = new Screen(this.#handle, this.number, () => this.store?.(this.getProfile()));
    }
    return this.#screen;
  }

  /** Starts an effect on the pad that the player is using, and gives a function that ends it early. */
  rumble({ strong = 0, weak = 0, length, attack = 0, fade = 0, delay = 0 }: Rumble): () => void {
    const { core, address } = this.#handle;
    [strong, weak].forEach((level, n) => core.structure.setFloat32(4 * n, level, true));
    [length, attack, fade, delay].forEach((time, n) =>
      core.structure.setFloat64(8 + 8 * n, time, true),
    );
    this.#handle.check(core.c.keyloom_start_rumble(address, this.number, core.at, core.at + 40));
    const id = core.number(40);
    return () => void this.#handle.check(core.c.keyloom_stop_rumble(address, this.number, id));
  }

  /** Ends every effect. */
  stopRumble(): void {
    this.#handle.check(
      this.#handle.core.c.keyloom_stop_rumble(this.#handle.address, this.number, 0),
    );
  }

  /** Starts a recording, which Keyloom in any language can replay. It holds no typed text. */
  startRecording(): void {
    this.#handle.check(
      this.#handle.core.c.keyloom_start_recording(this.#handle.address, this.number),
    );
  }

  /** Gives what has been recorded since it was last taken. The recording goes on. */
  takeRecording(): string {
    return this.#take(false);
  }

  /** Ends the recording, and gives what has not been taken yet. */
  stopRecording(): string {
    return this.#take(true);
  }

  /** @internal As `setProfile`, and stores nothing. */
  useProfile(toml: string, layer: Layer): string[] {
    const { core, address } = this.#handle;
    this.#handle.check(
      core.c.keyloom_set_profile(address, this.number, LAYERS.indexOf(layer), core.put(toml)),
    );
    return this.#handle.warnings();
  }

  /** @internal */
  get isListening(): boolean {
    return (this.#screen?.isListening ?? false) && this.hasKeyboard;
  }

  /** @internal The input has been updated. */
  beginFrame(): void {
    this.source.states.update();
  }

  /** @internal */
  noticeEdits(): void {
    this.#screen?.notice();
  }

  #assign(device: number, has: boolean): void {
    const { core, address } = this.#handle;
    this.source.handlers.needSeats();
    this.#handle.check(core.c.keyloom_assign(address, this.number, device, Number(has)));
  }

  /** Has the core give their `keyloom_player_info`. */
  #info(): Core {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_get_player(address, this.number, core.at));
    return core;
  }

  #take(stop: boolean): string {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_take_recording(address, this.number, Number(stop), core.at));
    return core.text();
  }
}
