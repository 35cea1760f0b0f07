import type { Handle } from "./core.js";

/** The bytes of a `keyloom_state`. */
const SIZE = 16;

/**
 * @internal The `keyloom_state` of each action that a reader has a view of. A call into the module
 * costs far more than a read of an array, so they are all polled at once, at each update.
 */
export class States {
  /** A copy, since growth of the module's memory empties every array over it. */
  bytes = new Uint8Array(0);
  floats = new Float32Array(0);
  readonly #handle: Handle;
  readonly #reader: number;
  /** By action. */
  readonly #offsets = new Map<number, number>();
  /** The block that the module writes in, as large as the copy. */
  #address = 0;
  #size = 0;
  #block = new Uint8Array(0);

  constructor(handle: Handle, reader: number) {
    this.#handle = handle;
    this.#reader = reader;
  }

  /** Follows an action from this frame on, and gives the offset of its state in bytes. */
  add(action: number): number {
    const offset = this.#offsets.get(action) ?? this.#offsets.size * SIZE;
    if (offset === this.#size) this.#grow(2 * this.bytes.length + SIZE);
    const state = new Uint8Array(this.#handle.core.c.memory.buffer, this.#address + offset, SIZE);
    new DataView(state.buffer).setUint32(state.byteOffset, action, true);
    this.#poll(offset, 1);
    this.bytes.set(state, offset);
    this.#offsets.set(action, offset);
    return offset;
  }

  /** Takes in the reader's new frame. */
  update(): void {
    if (this.#offsets.size === 0) return;
    this.#poll(0, this.#offsets.size);
    if (this.#block.length === 0) this.#look();
    this.bytes.set(this.#block);
  }

  /** Frees the block, and leaves every action at rest. */
  dispose(): void {
    this.#offsets.clear();
    this.#resize(0);
    this.bytes.fill(0);
  }

  #poll(offset: number, count: number): void {
    const { core, address } = this.#handle;
    this.#handle.check(core.c.keyloom_poll(address, this.#reader, this.#address + offset, count));
  }

  #grow(size: number): void {
    const bytes = new Uint8Array(size);
    bytes.set(this.bytes);
    [this.bytes, this.floats] = [bytes, new Float32Array(bytes.buffer)];
    this.#resize(size);
    this.#block.set(bytes);
  }

  #resize(size: number): void {
    this.#address = this.#handle.core.c.keyloom_resize(this.#address, this.#size, size);
    this.#size = size;
    this.#look();
  }

  #look(): void {
    const { buffer } = this.#handle.core.c.memory;
    this.#block = new Uint8Array(buffer, this.#address, this.#size);
  }
}
