// The package with no page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { createInput, KeyloomError } from "keyloom";

const map = `
[context.game.actions]
jump = { bind = ["Space", "Pad.South"], required = true }
duck = "C"
open = { bind = "W hold", label = "Öffnen ✨" }
move = { kind = "vector", bind = "I/J/K/L" }

[context.menu]
priority = 1
modal = true
active = false
actions = { accept = "Space" }
`;

function tap(input, time, control) {
  input.devices.down(time, control);
  input.devices.up(time, control);
  input.update(time);
}

test("mistakes throw with their cause", async () => {
  const bad = createInput({ map: "[context.game.actions]\njump = 'Spcae'" });
  await assert.rejects(bad, { name: "KeyloomError", message: /line 2, column 9.*`Space`/ });
  await assert.rejects(createInput({ map: "\0[context.a]" }), /line 1/);
  const input = await createInput({ map });
  assert.throws(() => input.button("game.jmup"), /did you mean `game.jump`/);
  assert.throws(() => input.vector("game.jump"), /of kind button, not vector/);
  assert.throws(() => input.devices.down(0, "Spcae"), /did you mean `Space`/);
  assert.throws(() => input.update(NaN), KeyloomError);
  const reader = input.reader();
  const jump = reader.button("game.jump");
  reader.dispose();
  reader.dispose();
  assert.throws(() => jump.presses, /no reader/);
  assert.throws(() => reader.vector("game.move"), /no reader/);
});

test("a handler's context changes what the very next event means", async () => {
  const input = await createInput({ map });
  const seen = [];
  const stop = input.onAction(({ action, change }) => seen.push(`${action} ${change}`));
  input.button("game.open").on("start", () => (input.context("menu").active = true));
  input.devices.down(0, "W");
  input.devices.down(400, "Space");
  assert.deepEqual(seen, ["game.open start", "game.open cancel", "menu.accept start"]);
  assert.equal(input.context("game").visible, false);
  stop();
  input.devices.up(500, "Space");
  assert.equal(seen.length, 3);
});

test("views outlive a reload of the map, and growth of the memory", async () => {
  const input = await createInput({ map });
  const [move, open] = [input.vector("game.move"), input.button("game.open")];
  input.setMap(
    map +
      "[context.more.actions]\n" +
      Array.from({ length: 5000 }, (_, n) => `a${n} = "F1"`).join("\n"),
  );
  input.devices.down(0, "L");
  input.update(1);
  assert.deepEqual([move.x, move.y, open.label], [1, 0, "Öffnen ✨"]);
});

test("prompts follow the layout and the pad", async () => {
  const input = await createInput({ map });
  const [jump, open] = [input.button("game.jump"), input.button("game.open")];
  input.devices.layout(0, "KeyW", "z");
  assert.deepEqual(open.prompt(), { text: "Hold Z", verb: "Hold", glyphs: ["key/z"] });
  assert.equal(open.prompt(), open.prompt());
  assert.equal(open.prompt("pad"), undefined);
  input.devices.plug(0, 1, { vendor: 0x054c });
  tap(input, 1, "Pad.North");
  assert.equal(jump.prompt().text, "Cross");
});

test("a screen asks about conflicts, refuses to strand an action, and applies", async () => {
  const input = await createInput({ map });
  const screen = input.openScreen();
  let changes = 0;
  screen.addEventListener("change", () => changes++);
  const [jump, , , move] = screen.rows();
  assert.throws(() => screen.remove(jump.bindings[0]), KeyloomError);
  screen.rebind(jump.bindings[0]);
  assert.deepEqual([screen.state.is, screen.state.timeLeft], ["listening", 5000]);
  changes = 0;
  tap(input, 1, "C");
  const { is, pressed, conflicts, answers } = screen.state;
  assert.deepEqual(
    [is, pressed, conflicts, answers, changes],
    ["asking", "C", "Duck", ["swap", "replace", "share"], 1],
  );
  screen.answer("share");
  assert.equal(screen.rows()[0].bindings[0].conflicts, "Duck");
  screen.undo();
  screen.rebind(move.bindings[0], "left");
  tap(input, 2, "H");
  screen.setOption("game.duck", "toggle", true);
  screen.search("move");
  assert.deepEqual([screen.rows().length, screen.dirty, screen.canUndo], [1, true, true]);
  screen.apply();
  screen.close();
  assert.match(input.getProfile(), /move = \["I\/H\/K\/L"\][^]*toggle = true/);
  assert.throws(() => screen.rows(), /closed/);
});

test("a recording replays", async () => {
  const input = await createInput({ map });
  input.startRecording();
  tap(input, 20, "Space");
  const replay = input.replay(input.stopRecording());
  const jump = replay.button("game.jump");
  assert.deepEqual([replay.update(19), jump.justPressed], [true, false]);
  assert.deepEqual([replay.update(30), jump.justPressed], [false, true]);
  replay.dispose();
  replay.dispose();
  assert.equal(jump.justPressed, false);
  assert.throws(() => replay.update(40), /disposed/);
});

test("a frame's state stands until the next update, for views old and new", async () => {
  const input = await createInput({ map });
  const reader = input.reader();
  const [jump, ticked] = [input.button("game.jump"), reader.button("game.jump")];
  input.devices.down(0, "Space");
  input.devices.down(0, "L");
  assert.equal(jump.pressed, false);
  input.update(1);
  assert.deepEqual([jump.justPressed, ticked.pressed], [true, false]);
  input.devices.up(2, "L");
  assert.equal(input.vector("game.move").x, 1);
  input.setProfile(`# ${"long enough to grow the memory ".repeat(100_000)}`);
  reader.update();
  assert.deepEqual([jump.justPressed, ticked.justPressed], [true, true]);
  input.update(3);
  assert.deepEqual([jump.pressed, jump.justPressed, ticked.justPressed], [true, false, true]);
});

test("players join, lose their pads and have them back", async () => {
  const input = await createInput({ map, players: 2 });
  const [one, two] = input.players;
  const [seats, jumps] = [[], []];
  input.onSeat(({ change, player, device }) => seats.push([change, player, device]));
  two.button("game.jump").on("start", ({ player, time }) => jumps.push([player, time]));
  one.onAction(({ player, time, change }) => change === "start" && jumps.push([player, time]));
  assert.deepEqual([one === input, one.seated, two.seated], [true, false, false]);
  tap(input, 1, "Space");
  tap(input, 2, "Pad.South");
  tap(input, 3, "Space");
  tap(input, 4, "Pad.South");
  assert.deepEqual(jumps, [
    [0, 3],
    [1, 4],
  ]);
  assert.deepEqual(
    input.players.map((player) => player.button("game.jump").justPressed),
    [false, true],
  );
  two.rumble({ strong: 1, length: 100 });
  input.update(5);
  assert.equal(input.devices.motors(1, {}).strong, 1);
  two.context("menu").active = true;
  assert.deepEqual([one.context("menu").active, two.context("menu").active], [false, true]);

  input.devices.unplug(6, 1);
  assert.deepEqual([one.waiting, two.waiting], [false, true]);
  input.devices.plug(7, 2, { family: "generic" });
  two.leave();
  input.joining = false;
  input.devices.down(8, "Pad.South", 2);
  assert.deepEqual(seats, [
    ["joined", 0, "keyboard"],
    ["joined", 1, 1],
    ["lost", 1, 1],
    ["returned", 1, 2],
    ["asked", undefined, 2],
  ]);
  two.assign(2);
  assert.equal(two.seated, true);
  two.unassign(2);
  assert.equal(two.seated, false);

  const alone = await createInput({ map });
  assert.throws(() => alone.assign("keyboard"), /set the `players` option/);
  await assert.rejects(createInput({ map, players: 0 }), /1 to 64/);
});

test("a frame's time that is before its events' does not shift timers", async () => {
  const input = await createInput({ map });
  const starts = [];
  input.button("game.open").on("start", ({ time }) => starts.push(time));
  input.devices.down(0, "W");
  for (let frame = 16; frame < 600; frame += 16) {
    input.devices.move(frame + 3, "Mouse.Move", 1, 0);
    input.update(frame);
  }
  assert.deepEqual(starts, [400]);
});

test("a warm frame makes no garbage", () => {
  // A young heap that is never collected in the run, and a compiler that is done before it.
  const flags = [
    "--min-semi-space-size=256",
    "--no-concurrent-recompilation",
    "--no-concurrent-osr",
  ];
  const bytes = Number(
    execFileSync(process.execPath, [...flags, `${import.meta.dirname}/garbage.js`]),
  );
  assert.ok(bytes >= 0 && bytes < 1, `${bytes} bytes a frame`);
});
