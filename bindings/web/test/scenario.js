// `keyloom run`, with a call to the package for each line of the script.
//
//   node scenario.js MAP SCRIPT [PROFILE]

import { readFileSync } from "node:fs";
import { createInput, KeyloomError } from "keyloom";

const [map, script, profile] = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));

/** Three decimals, with a tie going to the even one and the sign of zero kept, as Rust prints them. */
const { format } = new Intl.NumberFormat("en", {
  minimumFractionDigits: 3,
  roundingMode: "halfEven",
  useGrouping: false,
});

function view(actions, name) {
  for (const kind of ["axis", "vector", "motion"]) {
    try {
      return Object.assign(actions[kind](name), { kind });
    } catch {
      // It is of another kind.
    }
  }
  return actions.button(name);
}

function state(action) {
  if (action.kind === "axis") return `x=${format(action.value)}`;
  if (action.kind) return `x=${format(action.x)} y=${format(action.y)}`;
  const { pressed, presses, releases, cancels, pressure, held, idle, taps } = action;
  return (
    `down=${+pressed} presses=${presses} releases=${releases} cancels=${cancels} ` +
    `pressure=${format(pressure)} held=${held} idle=${idle} taps=${taps}`
  );
}

/** Sets each `key=value` as a Controls screen does. */
function edit(input, words, set) {
  const screen = input.openScreen();
  for (const [key, value = true] of words.map((word) => word.split("="))) set(screen, key, value);
  screen.apply();
  screen.close();
}

function run(input) {
  const { devices } = input;
  const lines = script.split("\n").map((line) => line.replace(/#.*/, "").trim().split(/ +/));
  // A script's reader follows each action on its own, so each pair has a reader here.
  const reads = lines.filter(([, verb]) => verb === "read");
  const readers = new Map(reads.map(([, , ...pair]) => [`${pair}`.toLowerCase(), input.reader()]));
  input.onAction(({ time, action, change }) => {
    if (change !== "value" && change !== "move") console.log(`${time} ${action} ${change}`);
  });

  for (const [when, verb, what, ...rest] of lines.filter(([when]) => when)) {
    const time = Number(when);
    const after = (word) => (rest.includes(word) ? rest[rest.indexOf(word) + 1] : undefined);
    const pad = Number(after("on")?.slice(3) ?? 0);
    const [x, y] = rest.map(Number);
    // One deadline at a time, or a long wait would count as a stalled game.
    while (input.nextDeadline <= time) input.update(input.nextDeadline);
    input.update(time);
    ({
      down: () => devices.down(time, what, pad, after("types")?.replace(/^'(.)'$/, "$1")),
      up: () => devices.up(time, what, pad),
      set: () => devices.set(time, what, x, y, pad),
      move: () => devices.move(time, what, x, y, pad),
      focus: () => devices.focus(time, true),
      blur: () => devices.focus(time, false),
      unplug: () => devices.unplug(time, Number(what.slice(3))),
      typing: () => (input.typing = what === "on"),
      activate: () => (input.context(what).active = true),
      deactivate: () => (input.context(what).active = false),
      bind: () => (view(input, what).bindings = rest.join(" ").replace(/^none$/, "")),
      inject: () =>
        input.button(what).inject(parseFloat(rest[0] ?? 0) * (rest[0]?.endsWith("ms") ? 1 : 1000)),
      plug: () => devices.plug(time, Number(what.slice(3)), { family: rest[0] }),
      assists: () => edit(input, [what, ...rest], (screen, ...pair) => screen.setAssist(...pair)),
      options: () => edit(input, rest, (screen, ...pair) => screen.setOption(what, ...pair)),
      wait: () => {},
      read: () => {
        const reader = readers.get(`${[what, ...rest]}`.toLowerCase());
        const action = view(reader, rest[0]);
        reader.update();
        console.log(`${time} read ${what} ${action.name} ${state(action)}`);
      },
    })[verb]();
    input.update(time);
  }
}

try {
  const input = await createInput({ map });
  // Making a replay is how the package checks a script.
  input.replay(script).dispose();
  for (const warning of input.setProfile(profile ?? "")) console.error(`warning: ${warning}`);
  run(input);
} catch (error) {
  if (!(error instanceof KeyloomError)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
