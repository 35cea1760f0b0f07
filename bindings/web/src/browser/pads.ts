import type { Devices, Motors, PadInfo } from "../devices.js";

/** By position in the Gamepad API's standard mapping. */
const BUTTONS = [
  "South",
  "East",
  "West",
  "North",
  "LeftShoulder",
  "RightShoulder",
  "LeftTrigger",
  "RightTrigger",
  "Select",
  "Start",
  "LeftThumb",
  "RightThumb",
  "Dpad.Up",
  "Dpad.Down",
  "Dpad.Left",
  "Dpad.Right",
  "Guide",
].map((name) => `Pad.${name}`);
const JOY_BUTTONS = Array.from({ length: 128 }, (_, n) => `Joy.Button${n}`);
const JOY_AXES = Array.from({ length: 32 }, (_, n) => `Joy.Axis${n}`);

/** A motor is told to run for at most this long, so that it stops if the page hangs or is hidden. */
const BURST = 250;

/** One connected pad: what it last read, and what its motors were last told. */
class Pad {
  readonly #devices: Devices;
  readonly #number: number;
  readonly #buttons: number[] = [];
  readonly #axes: number[] = [];
  readonly #wanted: Motors = { strong: 0, weak: 0, lasts: 0 };
  readonly #told = { strong: 0, weak: 0, time: 0 };
  gamepad: Gamepad;

  constructor(devices: Devices, gamepad: Gamepad, now: number) {
    this.#devices = devices;
    this.#number = gamepad.index + 1;
    this.gamepad = gamepad;
    devices.plug(now, this.#number, identify(gamepad));
  }

  read(now: number): void {
    const standard = this.gamepad.mapping === "standard";
    this.#readButtons(now, standard ? BUTTONS : JOY_BUTTONS);
    if (standard) this.#readSticks(now);
    else this.#readRawAxes(now);
  }

  #readButtons(now: number, names: readonly string[]): void {
    const { buttons } = this.gamepad;
    for (let n = 0; n < buttons.length; n++) {
      const name = names[n];
      if (name === undefined) break;
      const analog = name.endsWith("Trigger");
      const level = analog ? (buttons[n]?.value ?? 0) : Number(buttons[n]?.pressed);
      if (level === (this.#buttons[n] ?? 0)) continue;
      this.#buttons[n] = level;
      if (analog) this.#devices.set(now, name, level, 0, this.#number);
      else if (level > 0) this.#devices.down(now, name, this.#number);
      else this.#devices.up(now, name, this.#number);
    }
  }

  #readSticks(now: number): void {
    const { axes } = this.gamepad;
    for (let n = 0; n < 4; n += 2) {
      const x = axes[n] ?? 0;
      const y = axes[n + 1] ?? 0;
      if (x === this.#axes[n] && y === this.#axes[n + 1]) continue;
      this.#axes[n] = x;
      this.#axes[n + 1] = y;
      this.#devices.set(now, n === 0 ? "Pad.LeftStick" : "Pad.RightStick", x, -y, this.#number);
    }
  }

  #readRawAxes(now: number): void {
    const { axes } = this.gamepad;
    for (let n = 0; n < axes.length; n++) {
      const name = JOY_AXES[n];
      const value = axes[n] ?? 0;
      if (name === undefined || value === this.#axes[n]) continue;
      this.#axes[n] = value;
      this.#devices.rawAxis(now, name, value, this.#number);
    }
  }

  rumble(now: number): void {
    const { strong, weak, lasts } = this.#devices.motors(this.#number, this.#wanted);
    const told = this.#told;
    const fresh = lasts === 0 || now - told.time < BURST / 2;
    if (strong === told.strong && weak === told.weak && fresh) return;
    Object.assign(told, { strong, weak, time: now });
    // Firefox has no actuator, whatever the types say.
    const actuator = this.gamepad.vibrationActuator as GamepadHapticActuator | null | undefined;
    const effect = {
      duration: Math.min(lasts, BURST),
      strongMagnitude: strong,
      weakMagnitude: weak,
    };
    const playing =
      strong + weak > 0 ? actuator?.playEffect("dual-rumble", effect) : actuator?.reset();
    // A pad may have no motors, and a hidden page may not use them.
    playing?.catch(() => undefined);
  }

  unplug(now: number): void {
    this.#devices.unplug(now, this.#number);
    this.rumble(now);
  }
}

/** Polls the Gamepad API, which has no events but for connections. */
export class Pads {
  readonly #devices: Devices;
  /** By the browser's index. */
  readonly #pads: (Pad | undefined)[] = [];
  /** Polling makes garbage, so it is done only while there may be a pad. */
  #any = true;

  constructor(devices: Devices) {
    this.#devices = devices;
  }

  /** A pad has been connected. */
  wake(): void {
    this.#any = true;
  }

  read(now: number): void {
    if (!this.#any) return;
    const gamepads = connected();
    this.#any = gamepads.some(Boolean);
    for (let n = 0; n < Math.max(gamepads.length, this.#pads.length); n++) {
      const gamepad = gamepads[n];
      if (this.#pads[n]?.gamepad.id !== gamepad?.id) {
        this.#pads[n]?.unplug(now);
        this.#pads[n] = gamepad ? new Pad(this.#devices, gamepad, now) : undefined;
      }
      const pad = this.#pads[n];
      if (pad && gamepad) {
        pad.gamepad = gamepad;
        pad.read(now);
      }
    }
  }

  rumble(now: number): void {
    for (let n = 0; n < this.#pads.length; n++) this.#pads[n]?.rumble(now);
  }
}

function connected(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // A page that is not secure, or a frame without permission, has no pads and must still play.
    return [];
  }
}

/** Chromium writes "Vendor: 054c Product: 0ce6" in the id, and Firefox starts it "054c-0ce6-". */
function identify({ id, mapping }: Gamepad): PadInfo {
  const ids =
    /Vendor: (\w{4}) Product: (\w{4})/.exec(id) ?? /^([\da-f]{1,4})-([\da-f]{1,4})-/.exec(id);
  const [vendor, product] = [ids?.[1], ids?.[2]].map((digits) => parseInt(digits ?? "0", 16));
  if (mapping !== "standard") return { family: "joystick", vendor, product };
  if (ids) return { vendor, product };
  // Safari, and XInput on Windows, give only a name.
  if (/xbox|xinput/i.test(id)) return { family: "xbox" };
  if (/dual(sense|shock)/i.test(id)) return { family: "playstation" };
  return { family: /pro controller|joy-con/i.test(id) ? "switch" : "generic" };
}
