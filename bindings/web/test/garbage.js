// Prints the bytes that a warm frame leaves on JavaScript's heap.

import { createInput } from "keyloom";

const FRAMES = 100_000;
const input = await createInput({
  map: `[context.game.actions]
    jump = "Pad.RightTrigger"
    steer = { kind = "axis", bind = "Pad.LeftStick.X" }
    move = { kind = "vector", bind = "Pad.LeftStick" }`,
});
const [jump, steer, move] = [
  input.button("game.jump"),
  input.axis("game.steer"),
  input.vector("game.move"),
];
jump.on("start", () => {});
input.devices.set(0, "Pad.LeftStick", 0.4, 0.7);
input.devices.set(0, "Pad.RightTrigger", 0.8);
const sums = new Float64Array(3);
let now = 0;

// One long function, since the engine inlines only so much in each.
function frame() {
  sums[0] += jump.pressed + jump.justPressed + jump.justReleased + jump.presses;
  sums[0] += jump.prompt().text.length;
  sums[1] += move.x + move.y + move.x * move.x + move.y * move.y + move.x * move.y;
  sums[2] += steer.value + jump.pressure + jump.holdProgress + jump.held;
}

function play() {
  for (let n = 0; n < FRAMES; n++) {
    input.update(++now);
    frame();
  }
}

play();
const before = process.memoryUsage().heapUsed;
play();
const grown = process.memoryUsage().heapUsed - before;
if (!sums.every((sum) => sum > 0)) throw new Error("nothing was read");
console.log(String(grown / FRAMES));
