import { Core, Handle, type WasmSource } from "./core.js";
import { Devices } from "./devices.js";
import { Handlers, type SeatEvent } from "./handlers.js";
import { Player } from "./player.js";
import { Replay } from "./reader.js";

/** What an input needs to start. */
export interface Options {
  /** The game's contexts and actions with their default bindings, in TOML. */
  readonly map: string;
  /**
   * Makes this many free seats, up to 64, which players take by pressing a key or button. Without it
   * there is one player, who has every device.
   */
  readonly players?: number;
  /** Where to get `keyloom.wasm`. By default it is fetched from beside the package's scripts. */
  readonly wasm?: WasmSource;
}

/** @internal A handle with this map, in an instance of its own. */
export async function load({ map, players, wasm }: Options): Promise<Handle> {
  const core = await Core.load(wasm);
  const handle = new Handle(core, core.create());
  handle.check(core.c.keyloom_load_map(handle.address, core.put(map)));
  if (players !== undefined) handle.check(core.c.keyloom_create_seats(handle.address, players));
  return handle;
}

/** Makes an input that is attached to nothing, for tests, workers and servers. Feed its `devices`. */
export async function createInput(options: Options): Promise<Input> {
  return new Input(await load(options), options);
}

// Made once, since a function that is made in each frame is garbage.
const beginFrame = (player: Player): void => player.beginFrame();
const noticeEdits = (player: Player): void => player.noticeEdits();

/**
 * A game's input, which is also its first or only player. Times are milliseconds, on the clock of
 * `performance.now()` in a page.
 */
export class Input extends Player {
  /** Every player, seated or not. The first is this input itself. */
  readonly players: readonly Player[];
  /** The way in for device events. */
  readonly devices: Devices;
  readonly #handle: Handle;
  readonly #handlers: Handlers;
  #joining = true;
  #typing = false;

  /** @internal */
  constructor(handle: Handle, { players }: Options) {
    const handlers = new Handlers(handle, players !== undefined);
    super(handle, handlers, 0);
    this.players = Array.from({ length: players ?? 1 }, (_, n) =>
      n === 0 ? this : new Player(handle, handlers, n),
    );
    this.#handle = handle;
    this.#handlers = handlers;
    this.devices = new Devices(handle, handlers);
  }

  /** Makes everything up to `now` take effect, and begins a new frame for polling. */
  update(now: number = performance.now()): void {
    this.#handlers.run(now);
    this.#handle.check(this.#handle.core.c.keyloom_update(this.#handle.address, now));
    // Every player is in the new frame before any screen's listener can read one.
    this.players.forEach(beginFrame);
    this.players.forEach(noticeEdits);
  }

  /** Calls `handler` for all that happens to seats, until the function that this gives is called. */
  onSeat(handler: (event: SeatEvent) => void): () => void {
    this.#handlers.needSeats();
    return this.#handlers.seats.add(handler);
  }

  /** Whether presses take free seats, as they do at first. */
  get joining(): boolean {
    return this.#joining;
  }

  set joining(joining: boolean) {
    const { core, address } = this.#handle;
    this.#handlers.needSeats();
    this.#handle.check(core.c.keyloom_set_joining(address, Number(joining)));
    this.#joining = joining;
  }

  /** When something will next happen with no new input, so that an idle page can sleep. */
  get nextDeadline(): number | undefined {
    const { core, address } = this.#handle;
    return this.#handle.check(core.c.keyloom_next_deadline(address, core.at))
      ? core.time()
      : undefined;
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

  /** Whether the Controls screen of a player who has the keyboard is listening for a press. */
  get capturing(): boolean {
    return this.players.some((player) => player.isListening);
  }

  /** A replay of a recording or script, standing at its start. */
  replay(recording: string): Replay {
    const { core, address } = this.#handle;
    const text = core.put(recording);
    this.#handle.check(core.c.keyloom_create_replay(address, text, core.at));
    return new Replay(new Handle(core, core.number()), this.#handle.warnings());
  }
}
