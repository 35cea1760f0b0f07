// The WebAssembly module, which is Keyloom's C library. `keyloom.h` documents its functions and
// gives the order of its structures' fields.

/** A call that Keyloom refused. For a fault in a map, the message has its line and column. */
export class KeyloomError extends Error {
  override name = "KeyloomError";
}

/** Where to get `keyloom.wasm`, if not from beside this module. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

type Call = (...numbers: number[]) => number;
type Name =
  | "create"
  | "error"
  | "resize"
  | "next_warning"
  | "load_map"
  | "find_action"
  | "find_context"
  | "describe_action"
  | "bind"
  | "find_control"
  | "send"
  | "update"
  | "next_event"
  | "next_deadline"
  | "poll"
  | "get_button"
  | "take_press"
  | "create_reader"
  | "update_reader"
  | "destroy_reader"
  | "set_active"
  | "get_context"
  | "set_typing"
  | "inject"
  | "set_profile"
  | "get_profile"
  | "start_recording"
  | "take_recording"
  | "create_replay"
  | "destroy"
  | "set_facing"
  | "set_game_speed"
  | "get_prompt"
  | "start_rumble"
  | "stop_rumble"
  | "get_pad_output"
  | "open_screen"
  | "close_screen"
  | "get_screen"
  | "get_row"
  | "get_binding"
  | "listen"
  | "edit"
  | "set_option"
  | "create_seats"
  | "get_player"
  | "set_joining"
  | "assign"
  | "next_seat_event";
type Exports = Record<`keyloom_${Name}`, Call> & { memory: WebAssembly.Memory };

const VERSION = 1000;
/** The bytes kept for one structure, in or out. Text follows them. */
const STRUCTURE = 128;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One instance of the module. The garbage collector frees it, with all that it holds. */
export class Core {
  readonly c: Exports;
  /** The address of the structure that calls take and give. */
  at = 0;
  #size = 0;
  #view = new DataView(new ArrayBuffer(0));
  #bytes = new Uint8Array(0);

  static async load(source: WasmSource = besideThis()): Promise<Core> {
    const module = source instanceof WebAssembly.Module ? source : await compile(source);
    return new Core(await WebAssembly.instantiate(module));
  }

  private constructor(instance: WebAssembly.Instance) {
    this.c = instance.exports as Exports;
    this.#reserve(1024);
  }

  create(): number {
    const handle = this.c.keyloom_create(VERSION);
    if (handle === 0) throw new KeyloomError("keyloom.wasm is from another version of the package");
    return handle;
  }

  /** The structure at {@link Core.at}. Take it again after each call, which may move the memory. */
  get structure(): DataView {
    if (this.#bytes.length === 0) this.#look();
    return this.#view;
  }

  /** The unsigned 32-bit field at this offset in the structure. */
  number(offset = 0): number {
    return this.structure.getUint32(offset, true);
  }

  /** The text that the field at this offset points to. */
  text(offset = 0): string {
    return this.textAt(this.number(offset));
  }

  textAt(address: number): string {
    if (this.#bytes.length === 0) this.#look();
    return decoder.decode(this.#bytes.subarray(address, this.#bytes.indexOf(0, address)));
  }

  /** The number in the 32-bit floating-point field at this offset. */
  float(offset = 0): number {
    return this.structure.getFloat32(offset, true);
  }

  /** The time in the field at this offset. */
  time(offset = 0): number {
    return this.structure.getFloat64(offset, true);
  }

  /** The `bool` at this offset. */
  flag(offset = 0): boolean {
    return this.structure.getUint8(offset) !== 0;
  }

  /**
   * Copies text in for the next call, and gives its address. A second text follows the first one's
   * zero. This may change {@link Core.at}.
   */
  put(...texts: string[]): number {
    // C would stop reading at a zero. In its place the parser finds a fault, and says where.
    const bytes = encoder.encode(
      texts.map((text) => `${text.replaceAll("\0", "\ufffd")}\0`).join(""),
    );
    this.#reserve(STRUCTURE + bytes.length);
    this.#bytes.set(bytes, this.at + STRUCTURE);
    return this.at + STRUCTURE;
  }

  /** The address of the text that follows the one at this address. */
  after(address: number): number {
    return this.#bytes.indexOf(0, address) + 1;
  }

  #reserve(size: number): void {
    if (size > this.#size) {
      this.at = this.c.keyloom_resize(this.at, this.#size, size);
      this.#size = size;
    }
    this.#look();
  }

  #look(): void {
    this.#bytes = new Uint8Array(this.c.memory.buffer);
    this.#view = new DataView(this.c.memory.buffer, this.at, STRUCTURE);
  }
}

/** A `keyloom_input` in an instance. */
export class Handle {
  constructor(
    readonly core: Core,
    public address: number,
  ) {}

  /** Throws for an error, and says whether the status is `KEYLOOM_OK` and not `KEYLOOM_NONE`. */
  check(status: number): boolean {
    if (status < 0) this.fail();
    return status === 0;
  }

  fail(): never {
    if (this.address === 0) throw new KeyloomError("this replay has been disposed of");
    throw new KeyloomError(this.core.textAt(this.core.c.keyloom_error(this.address)));
  }

  /** The id that one of the `keyloom_find_` functions gives for a name. */
  find(find: Call, name: string): number {
    const text = this.core.put(name);
    this.check(find(this.address, text, this.core.at));
    return this.core.number();
  }

  /** The warnings of the last call that can give some. */
  warnings(): string[] {
    const { core } = this;
    const warnings = [];
    while (this.check(core.c.keyloom_next_warning(this.address, core.at)))
      warnings.push(core.text());
    return warnings;
  }
}

/** The part of Node's `process` that is used. Bundlers would try to follow an `import`. */
interface WithProcess {
  process?: { getBuiltinModule?(name: "fs"): { readFileSync(file: URL): BufferSource } };
}

const ADVICE = "have your bundler give a URL for `keyloom/keyloom.wasm`, and pass it as `wasm`";

function besideThis(): URL {
  // A bundle that is not a module has no address of its own.
  if (!import.meta.url) throw new KeyloomError(`keyloom.wasm cannot be found; ${ADVICE}`);
  return new URL("./keyloom.wasm", import.meta.url);
}

async function compile(source: string | URL | BufferSource): Promise<WebAssembly.Module> {
  if (source instanceof URL && source.protocol === "file:") {
    const files = (globalThis as WithProcess).process?.getBuiltinModule?.("fs");
    if (files) return WebAssembly.compile(files.readFileSync(source));
  }
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  const response = await fetch(source);
  const bytes = await response.arrayBuffer();
  // Many servers answer for a missing file with their front page, and no error.
  if (!response.ok || decoder.decode(bytes.slice(0, 4)) !== "\0asm") {
    throw new KeyloomError(
      `${response.url} is not WebAssembly (status ${response.status}); ${ADVICE}`,
    );
  }
  // Not `compileStreaming`, which fails on the many servers that do not know the file's type.
  return WebAssembly.compile(bytes);
}
