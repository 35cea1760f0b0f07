// Keyloom for the web: keys, mouse and pads to actions.

export { attach } from "./browser/attach.js";
export { createInput } from "./input.js";
export { KeyloomError } from "./core.js";

export type {
  Action,
  ActionEvent,
  Axis,
  Button,
  Change,
  DeviceClass,
  Kind,
  Motion,
  Prompt,
  Vector,
} from "./actions.js";
export type { AttachedInput, AttachOptions } from "./browser/attach.js";
export type { WasmSource } from "./core.js";
export type { Devices, Family, Motors, PadInfo } from "./devices.js";
export type { Device, SeatEvent } from "./handlers.js";
export type { Input, Options } from "./input.js";
export type { Context, Layer, Player, Rumble } from "./player.js";
export type { Actions, Reader, Replay } from "./reader.js";
export type { Answer, Binding, Direction, Row, Screen, ScreenState } from "./screen.js";
