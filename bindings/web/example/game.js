// A small game: shoot the comets. Its Controls screen is in controls.js.

import { attach } from "keyloom";
import { showControls } from "./controls.js";
import { find } from "./page.js";

const map = `
[context.game.actions]
move  = { kind = "vector", bind = ["W/A/S/D", "Pad.LeftStick"] }
fire  = { bind = ["Space", "Mouse.Left", "Pad.South"], repeat = "200ms/150ms" }
boost = { bind = ["Shift", "Pad.RightTrigger"], resume = true }
bomb  = { bind = ["B hold", "Pad.North hold"], label = "Bomb" }
menu  = { bind = ["M", "Pad.Start"], required = true, label = "Controls" }

[context.dialog]
priority = 1
modal = true
active = false
actions.close = { bind = ["Pad.Start", "Pad.Cancel"], hidden = true }
`;

const input = await attach(document.body, { map, storage: "comets-controls" });
const move = input.vector("game.move");
const [fire, boost, bomb, menu] = ["fire", "boost", "bomb", "menu"].map((name) =>
  input.button(`game.${name}`),
);

const canvas = find("canvas", HTMLCanvasElement);
const dialog = find("dialog", HTMLDialogElement);
const pilot = find("#pilot", HTMLInputElement);
const paint = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const { width, height } = canvas;

/** @typedef {{ x: number, y: number }} Point */
const ship = { x: width / 2, y: height - 60 };
/** @type {Point[]} */
let shots = [];
/** @type {Point[]} */
const comets = Array.from({ length: 9 }, (_, n) => ({ x: 60 + 85 * n, y: (n * 97) % 260 }));
let score = 0;

/** @param {Point} comet */
function destroy(comet) {
  Object.assign(comet, { x: 20 + Math.random() * (width - 40), y: -20 });
  find("#score", HTMLOutputElement).value = String(++score);
}

function pause() {
  input.context("dialog").active = true;
  showControls(dialog, input.openScreen(), () => (input.context("dialog").active = false));
}

find("#open", HTMLButtonElement).onclick = pause;
// Handlers run as the event arrives, so the very next key already finds the game paused.
menu.on("start", pause);
input.button("dialog.close").on("start", () => dialog.close());
bomb.on("start", () => {
  comets.forEach(destroy);
  input.rumble({ strong: 1, length: 500, fade: 400 });
});

/** @param {number} seconds */
function step(seconds) {
  const distance = (boost.pressed ? 520 : 260) * seconds;
  ship.x = Math.min(Math.max(ship.x + move.x * distance, 16), width - 16);
  ship.y = Math.min(Math.max(ship.y - move.y * distance, 16), height - 32);
  if (fire.justPressed || fire.repeats > 0) shots.push({ ...ship });
  for (const shot of shots) shot.y -= 600 * seconds;
  shots = shots.filter((shot) => shot.y > 0);
  for (const comet of comets) {
    comet.y = comet.y > height + 20 ? -20 : comet.y + 40 * seconds;
    if (shots.some((shot) => Math.hypot(shot.x - comet.x, shot.y - comet.y) < 20)) {
      destroy(comet);
      input.rumble({ weak: 0.6, length: 80 });
    }
  }
}

/**
 * @param {Point} at
 * @param {number} radius
 * @param {string} colour
 */
function dot({ x, y }, radius, colour) {
  paint.fillStyle = colour;
  paint.beginPath();
  paint.arc(x, y, radius, 0, 2 * Math.PI);
  paint.fill();
}

function draw() {
  paint.clearRect(0, 0, width, height);
  for (const comet of comets) dot(comet, 16, "#b98a6a");
  for (const shot of shots) dot(shot, 4, "#fac846");
  dot(ship, 60 * bomb.holdProgress, "#fac84640");
  paint.fillStyle = boost.pressed ? "#ffffff" : "#6ec1ff";
  paint.fill(new Path2D(`M${ship.x} ${ship.y - 16} l14 28 l-14 -8 l-14 8 z`));
  paint.font = "14px system-ui";
  paint.textAlign = "center";
  paint.fillText(pilot.value, ship.x, ship.y + 28);

  const hints = [move, fire, boost, bomb, menu].map(
    (action) => `${action.label}: ${action.prompt()?.text ?? "none"}`,
  );
  const [line, text] = [find("#hints", HTMLElement), hints.join(" · ")];
  if (line.textContent !== text) line.textContent = text;
}

let last = performance.now();
requestAnimationFrame(function frame(now) {
  input.update(now);
  if (!dialog.open) step(Math.min(Math.max(now - last, 0), 50) / 1000);
  last = now;
  draw();
  requestAnimationFrame(frame);
});
