import {
  type ActionEvent,
  Axis,
  Button,
  type Change,
  describe,
  Motion,
  type Source,
  Vector,
} from "./actions.js";
import type { Handle } from "./core.js";

/** By `KEYLOOM_ACTION_` constant, from 1. */
const CHANGES: readonly Change[] = ["start", "end", "cancel", "repeat", "value", "move"];

/** @internal The handlers of one input's or replay's action events. */
export class Handlers {
  readonly #handle: Handle;
  readonly #all = new Set<(event: ActionEvent) => void>();
  readonly #names: string[] = [];

  constructor(handle: Handle) {
    this.#handle = handle;
  }

  readonly subscribe = (handler: (event: ActionEvent) => void): (() => void) => {
    // Wrapped, so that adding one function twice makes two subscriptions.
    const own = (event: ActionEvent): void => handler(event);
    this.#all.add(own);
    return () => void this.#all.delete(own);
  };

  /** Calls them for all that happens up to `now`. */
  run(now: number): void {
    const handle = this.#handle;
    const { core } = handle;
    while (
      this.#all.size > 0 &&
      handle.check(core.c.keyloom_next_event(handle.address, now, core.at))
    ) {
      const [time, id, change] = [
        core.time(0),
        core.number(12),
        CHANGES[core.number(16) - 1] ?? "move",
      ];
      const [x, y] = [core.float(20), core.float(24)];
      const action = (this.#names[id] ??= describe(handle, id).name);
      const event = { action, change, time, x, y };
      // A copy, so that a handler that is added now does not get this event.
      for (const handler of [...this.#all]) {
        try {
          if (this.#all.has(handler)) handler(event);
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
}

/** Where views of actions come from. Make each view once, and keep it. */
export abstract class Actions {
  /** @internal */
  protected readonly source: Source;

  /** @internal */
  constructor(source: Source) {
    this.source = source;
  }

  /** The button with this full name, such as `game.jump`. */
  button(name: string): Button {
    return new Button(this.source, name, "button");
  }

  /** The axis with this full name. */
  axis(name: string): Axis {
    return new Axis(this.source, name, "axis");
  }

  /** The vector with this full name. */
  vector(name: string): Vector {
    return new Vector(this.source, name, "vector");
  }

  /** The motion with this full name. */
  motion(name: string): Motion {
    return new Motion(this.source, name, "motion");
  }

  /** Calls `handler` for all that happens to every action, until the function that this gives is called. */
  onAction(handler: (event: ActionEvent) => void): () => void {
    return this.source.subscribe(handler);
  }
}

/** Another view of the actions, as for a fixed tick. It sees every edge and all motion once. */
export class Reader extends Actions {
  /** Catches up with all that has taken effect. */
  update(): void {
    const { handle, reader } = this.source;
    handle.check(handle.core.c.keyloom_update_reader(handle.address, reader));
  }

  /** Frees it. */
  dispose(): void {
    const { handle, reader } = this.source;
    handle.check(handle.core.c.keyloom_destroy_reader(handle.address, reader));
  }
}

/** A recording that is being played. Read it in place of the live input, which goes on working. */
export class Replay extends Actions {
  /** What was left out, such as a last line that a crash cut off. */
  readonly warnings: readonly string[];
  readonly #handlers: Handlers;

  /** @internal */
  constructor(handle: Handle, warnings: readonly string[]) {
    const handlers = new Handlers(handle);
    super({ handle, reader: 0, subscribe: handlers.subscribe });
    this.#handlers = handlers;
    this.warnings = warnings;
  }

  /** Plays up to this many milliseconds from its start. False once it has ended. */
  update(elapsed: number): boolean {
    const { handle } = this.source;
    this.#handlers.run(elapsed);
    return handle.check(handle.core.c.keyloom_update(handle.address, elapsed));
  }

  /** Frees it. */
  dispose(): void {
    const { handle } = this.source;
    handle.core.c.keyloom_destroy(handle.address);
    handle.address = 0;
  }
}
