// The typical workload through the built package. benches/src/bindings.rs drives it, and says what
// it reads and prints.

import { readFileSync } from "node:fs";
import { createInput } from "keyloom";

const FRAMES = 1024;

const [map, script] = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));
const input = await createInput({ map });
const buttons = Array.from({ length: 28 }, (_, n) => input.button(`game.b${n}`));
const [a0, a1] = [input.axis("game.a0"), input.axis("game.a1")];
const [walk, look] = [input.vector("game.walk"), input.motion("game.look")];
const frames = Array.from({ length: FRAMES }, () => []);
for (const line of script.trim().split("\n")) {
  const [n, verb, control, x = 0, y = 0] = line.split(" ");
  frames[n].push({ down: verb === "down", up: verb === "up", control, x: +x, y: +y });
}

const answer = new Float64Array(8);
let now = 0;

function frame(n) {
  for (const { down, up, control, x, y } of frames[n]) {
    if (down) input.devices.down(now, control);
    else if (up) input.devices.up(now, control);
    else input.devices.set(now, control, x, y);
  }
  input.update((now += 16));
  let [held, justPressed] = [0, 0];
  for (let at = 0; at < buttons.length; at++) {
    held |= buttons[at].pressed << at;
    justPressed |= buttons[at].justPressed << at;
  }
  answer[0] = held;
  answer[1] = justPressed;
  answer[2] = a0.value;
  answer[3] = a1.value;
  answer[4] = walk.x;
  answer[5] = walk.y;
  answer[6] = look.x;
  answer[7] = look.y;
}

for (let n = 0; n < FRAMES; n++) {
  frame(n);
  console.log(answer.join(" "));
}
process.stdin.on("data", () => {
  // The processor's time, since a round here is too long to go uninterrupted on a busy machine.
  const start = process.cpuUsage();
  for (let n = 0; n < FRAMES; n++) frame(n);
  const { user, system } = process.cpuUsage(start);
  console.log(String(((user + system) * 1e3) / FRAMES));
});
