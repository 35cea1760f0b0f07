import { Core, Handle, type WasmSource } from "./core.js";
import { Devices } from "./devices.js";
import { Actions, Handlers, Reader, Replay } from "./reader.js";
import { Screen } from "./screen.js";

/** What an input needs to start. */
export interface Options {
  /** The game's contexts and actions with their default bindings, in TOML. */
  readonly map: string;
  /** Where to get `keyloom.wasm`. By default it is fetched from beside the package's scripts. */
  readonly wasm?: WasmSource;
}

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
  readonly #id: number;

  /** @internal */
  constructor(handle: Handle, name: string) {
    this.#handle = handle;
    this.#id = handle.find(handle.core.c.keyloom_find_context, name);
  }

  /** Whether it is switched on. A change takes effect at once, and cancels what loses its controls. */
  get active(): boolean {
    return this.#read().flag(0);
  }

  set active(active: boolean) {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_set_active(address, 0, this.#id, Number(active)));
  }

  /** Whether its actions can fire: it is active, no modal context outranks it, and the game has focus. */
  get visible(): boolean {
    return this.#read().flag(1);
  }

  #read(): Core {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_get_context(address, 0, this.#id, core.at));
    return core;
  }
}

/** @internal A handle with this map, in an instance of its own. */
export async function load({ map, wasm }: Options): Promise<Handle> {
  const core = await Core.load(wasm);
  const handle = new Handle(core, core.create());
  handle.check(core.c.keyloom_load_map(handle.address, core.put(map)));
  return handle;
}

/** Makes an input that is attached to nothing, for tests, workers and servers. Feed its `devices`. */
export async function createInput(options: Options): Promise<Input> {
  return new Input(await load(options));
}

/** One player's input. Times are milliseconds, on the clock of `performance.now()` in a page. */
export class Input extends Actions {
  /** The way in for device events. */
  readonly devices: Devices;
  readonly #handle: Handle;
  readonly #handlers: Handlers;
  #screen: Screen | undefined;
  #typing = false;

  /** @internal */
  constructor(handle: Handle) {
    const handlers = new Handlers(handle);
    super({ handle, reader: 0, subscribe: handlers.subscribe });
    this.#handle = handle;
    this.#handlers = handlers;
    this.devices = new Devices(handle, handlers);
  }

  /** Makes everything up to `now` take effect, and begins a new frame for polling. */
  update(now: number = performance.now()): void {
    this.#handlers.run(now);
    this.#handle.check(this.#handle.core.c.keyloom_update(this.#handle.address, now));
    this.#screen?.notice();
  }

  /** When something will next happen with no new input, so that an idle page can sleep. */
  get nextDeadline(): number | undefined {
    const { core, address } = this.#handle;
    return this.#handle.check(core.c.keyloom_next_deadline(address, core.at))
      ? core.time()
      : undefined;
  }

  /** The context with this name. */
  context(name: string): Context {
    return new Context(this.#handle, name);
  }

  /** Another view of the actions, which will see what happens from now on. */
  reader(): Reader {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_create_reader(address, 0, core.at));
    return new Reader({ ...this.source, reader: core.number() });
  }

  /** Whether text is being typed. Then keys reach only actions with `typing = true`. */
  get typing(): boolean {
    return this.#typing;
  }

  set typing(typing: boolean) {
    this.#handle.check(
      this.#handle.core.c.keyloom_set_typing(this.#handle.address, Number(typing)),
    );
    this.#typing = typing;
  }

  /** Sets how fast the clock of combos runs: 1 as a rule, and 0 in a pause. */
  setGameSpeed(speed: number): void {
    this.#handle.check(this.#handle.core.c.keyloom_set_game_speed(this.#handle.address, speed));
  }

  /** Goes over to another version of the map, and gives the profiles' warnings. Views stay valid. */
  setMap(toml: string): string[] {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_load_map(address, core.put(toml)));
    return this.#handle.warnings();
  }

  /** A profile in TOML, with the comments and unknown entries that it came with. */
  getProfile(layer: Layer = "player"): string {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_get_profile(address, 0, LAYERS.indexOf(layer), core.at));
    return core.text();
  }

  /** Replaces a profile. What can be read is used, and this gives a warning for each other part. */
  setProfile(toml: string, layer: Layer = "player"): string[] {
    const { core, address } = this.#handle;
    this.#handle.check(
      core.c.keyloom_set_profile(address, 0, LAYERS.indexOf(layer), core.put(toml)),
    );
    return this.#handle.warnings();
  }

  /** Opens the logic of a Controls screen, or gives the one that is open. */
  openScreen(): Screen {
    if (!this.#screen?.isOpen) this.#screen = new Screen(this.#handle, () => this.store());
    return this.#screen;
  }

  /** Whether a Controls screen is listening for a press. */
  get capturing(): boolean {
    return this.#screen?.isListening ?? false;
  }

  /** Starts an effect on the pad that the player is using, and gives a function that ends it early. */
  rumble({ strong = 0, weak = 0, length, attack = 0, fade = 0, delay = 0 }: Rumble): () => void {
    const { core, address } = this.#handle;
    [strong, weak].forEach((level, n) => core.structure.setFloat32(4 * n, level, true));
    [length, attack, fade, delay].forEach((time, n) =>
      core.structure.setFloat64(8 + 8 * n, time, true),
    );
    this.#handle.check(core.c.keyloom_start_rumble(address, 0, core.at, core.at + 40));
    const id = core.number(40);
    return () => void this.#handle.check(core.c.keyloom_stop_rumble(address, 0, id));
  }

  /** Ends every effect. */
  stopRumble(): void {
    this.#handle.check(this.#handle.core.c.keyloom_stop_rumble(this.#handle.address, 0, 0));
  }

  /** Starts a recording, which Keyloom in any language can replay. It holds no typed text. */
  startRecording(): void {
    this.#handle.check(this.#handle.core.c.keyloom_start_recording(this.#handle.address, 0));
  }

  /** Gives what has been recorded since it was last taken. The recording goes on. */
  takeRecording(): string {
    return this.#take(false);
  }

  /** Ends the recording, and gives what has not been taken yet. */
  stopRecording(): string {
    return this.#take(true);
  }

  /** A replay of a recording or script, standing at its start. */
  replay(recording: string): Replay {
    const { core, address } = this.#handle;
    const text = core.put(recording);
    this.#handle.check(core.c.keyloom_create_replay(address, text, core.at));
    return new Replay(new Handle(core, core.number()), this.#handle.warnings());
  }

  /** @internal The player's profile has been edited. */
  protected store(): void {
    // An input with no page has no storage.
  }

  #take(stop: boolean): string {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_take_recording(address, 0, Number(stop), core.at));
    return core.text();
  }
}
