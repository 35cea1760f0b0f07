import { type ActionEvent, Axis, Button, Motion, type Source, Vector } from "./actions.js";
import type { Handle } from "./core.js";
import { Handlers } from "./handlers.js";
import { States } from "./states.js";

/** Where views of actions come from. Make each view once, and keep it. */
export abstract class Actions {
  /** @internal */
  protected readonly source: Source;

  /** @internal */
  constructor(handle: Handle, handlers: Handlers, player: number, reader = player) {
    this.source = { handle, handlers, player, reader, states: new States(handle, reader) };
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

  /** Calls `handler` for all that happens to this player's actions, until the function that this gives is called. */
  onAction(handler: (event: ActionEvent) => void): () => void {
    const { handlers, player } = this.source;
    return handlers.actions.add((event) => {
      if (event.player === player) handler(event);
    });
  }
}

/** Another view of the actions, as for a fixed tick. It sees every edge and all motion once. */
export class Reader extends Actions {
  #isDisposed = false;

  /** Catches up with all that has taken effect. */
  update(): void {
    const { handle, reader, states } = this.source;
    handle.check(handle.core.c.keyloom_update_reader(handle.address, reader));
    states.update();
  }

  /** Frees it. Do not read its views afterwards. */
  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    const { handle, reader, states } = this.source;
    handle.check(handle.core.c.keyloom_destroy_reader(handle.address, reader));
    states.dispose();
  }
}

/** A recording that is being played. Read it in place of the live input, which goes on working. */
export class Replay extends Actions {
  /** What was left out, such as a last line that a crash cut off. */
  readonly warnings: readonly string[];

  /** @internal */
  constructor(handle: Handle, warnings: readonly string[]) {
    super(handle, new Handlers(handle), 0);
    this.warnings = warnings;
  }

  /** Plays up to this many milliseconds from its start. False once it has ended. */
  update(elapsed: number): boolean {
    const { handle, handlers, states } = this.source;
    handlers.run(elapsed);
    const playing = handle.check(handle.core.c.keyloom_update(handle.address, elapsed));
    states.update();
    return playing;
  }

  /** Frees it. Do not read its views afterwards. */
  dispose(): void {
    const { handle, states } = this.source;
    states.dispose();
    handle.core.c.keyloom_destroy(handle.address);
    handle.address = 0;
  }
}
