import { type ActionEvent, type Change, describe } from "./actions.js";
import { type Handle, KeyloomError } from "./core.js";

/** The keyboard with its mouse, or a pad's number. */
export type Device = "keyboard" | number;

/**
 * Something that happened to a seat. A press `joined` a free one; its pad was `lost`, and the seat
 * is kept for it, or has `returned`. A device that could take no seat `asked` for one.
 */
export type SeatEvent =
  | {
      readonly change: "joined" | "lost" | "returned";
      readonly player: number;
      readonly device: Device;
    }
  | { readonly change: "asked"; readonly player?: undefined; readonly device: Device };

/** By `KEYLOOM_ACTION_` constant, from 1. */
const CHANGES: readonly Change[] = ["start", "end", "cancel", "repeat", "value", "move"];
/** By `KEYLOOM_SEAT_` constant, from 1. */
const SEAT_CHANGES = ["joined", "lost", "returned"] as const;

/** The functions that wait for one kind of event. */
class Subscribers<Event> {
  readonly all = new Set<(event: Event) => void>();

  add(handler: (event: Event) => void): () => void {
    // Wrapped, so that adding one function twice makes two subscriptions.
    const own = (event: Event): void => handler(event);
    this.all.add(own);
    return () => void this.all.delete(own);
  }

  tell(event: Event): void {
    // A copy, so that a handler that is added now does not get this event.
    for (const handler of [...this.all]) {
      try {
        if (this.all.has(handler)) handler(event);
      } catch (error) {
        // As with the DOM's listeners, it is reported and the others still run. Passing it up
        // would lose the device's event, and a lost release is a stuck key.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/** @internal The handlers of one input's or replay's events. */
export class Handlers {
  readonly actions = new Subscribers<ActionEvent>();
  readonly seats = new Subscribers<SeatEvent>();
  readonly #handle: Handle;
  readonly #hasSeats: boolean;
  readonly #names: string[] = [];

  constructor(handle: Handle, hasSeats = false) {
    this.#handle = handle;
    this.#hasSeats = hasSeats;
  }

  /** Calls those of actions for all that happens up to `now`. */
  run(now: number): void {
    const handle = this.#handle;
    const { core } = handle;
    while (
      this.actions.all.size > 0 &&
      handle.check(core.c.keyloom_next_event(handle.address, now, core.at))
    ) {
      this.actions.tell(this.#actionEvent());
    }
  }

  /** Throws if there are no seats. The module's own message would name a C function. */
  needSeats(): void {
    if (!this.#hasSeats) throw new KeyloomError("there are no seats; set the `players` option");
  }

  /** Calls those of seats, and says whether a player joined. */
  runSeats(): boolean {
    const handle = this.#handle;
    const { core } = handle;
    let joined = false;
    while (
      this.#hasSeats &&
      handle.check(core.c.keyloom_next_seat_event(handle.address, core.at))
    ) {
      const change = SEAT_CHANGES[core.number(0) - 1];
      const device = core.number(8) || "keyboard";
      joined ||= change === "joined";
      this.seats.tell(
        change ? { change, player: core.number(4), device } : { change: "asked", device },
      );
    }
    return joined;
  }

  /** The `keyloom_action_event` that a call has just given. */
  #actionEvent(): ActionEvent {
    const { core } = this.#handle;
    const [time, player, id] = [core.time(0), core.number(8), core.number(12)];
    const change = CHANGES[core.number(16) - 1] ?? "move";
    const [x, y] = [core.float(20), core.float(24)];
    const action = (this.#names[id] ??= describe(this.#handle, 0, id).name);
    return { action, change, player, time, x, y };
  }
}
