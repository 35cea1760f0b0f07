// The package in Chromium, with real key and mouse events. Pads are stand-ins for the Gamepad API's.
/* global input, seen, defaults, pad, effects, attach */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { start } from "./browser.js";

const map = `
[context.game.actions]
jump = ["Space", "Pad.South"]
save = "Ctrl+'s'"
undo = "'z'"
crouch = "Ctrl"
send = { bind = "F2", typing = true }
fire = ["Mouse.Left", "Pad.RightTrigger", "Joy.Axis1.Pos"]
aim = "Mouse.Right"
next = "Mouse.Wheel.Up"
move = { kind = "vector", bind = "Pad.LeftStick" }
look = { kind = "motion", bind = "Mouse.Move" }
`;

const browser = await start({
  "/page.html": `<!doctype html>
    <body style="margin: 0; height: 5000px">
    <div id="game" style="width: 400px; height: 300px"><input id="chat"><button id="go">Go</button></div>
    <input id="outside"><a id="link" href="/">A link to drag</a>
    <script type="module">
      import { attach } from "/dist/index.js";
      Object.assign(window, { attach, map: ${JSON.stringify(map)} });
      window.seen = [];
      window.defaults = [];
      for (const type of ["keydown", "mousedown", "wheel", "contextmenu"]) {
        addEventListener(type, (event) => event.defaultPrevented || defaults.push(event.code ?? type));
      }
      go.onclick = () => seen.push("clicked");
      const input = await attach(game, { map });
      input.onAction(({ action, change }) => {
        if (change !== "value" && change !== "move") seen.push(action.slice(5) + " " + change);
      });
      window.input = input;
    </script>`,
});
after(() => browser.stop());

async function open(t, before) {
  const page = await browser.open(t, "/page.html", before);
  await page.waitForFunction(() => window.input);
  return page;
}

/** Checks the edges since the last check, and the events that were left to the browser. */
async function check(page, edges, leftAlone) {
  const got = await page.evaluate(() => (input.update(), [seen.splice(0), defaults.splice(0)]));
  assert.deepEqual(got[0], edges);
  if (leftAlone) assert.deepEqual(got[1], leftAlone);
}

/** Sends a key event through Chromium's own input, for layouts and systems that Playwright lacks. */
async function key(page, type, code, key, more = {}) {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type, code, key, ...more });
}

test("keys fire actions, and only claimed presses and their repeats lose their default", async (t) => {
  const page = await open(t);
  await page.keyboard.down("Space");
  await page.keyboard.down("Space");
  await page.keyboard.up("Space");
  await page.keyboard.press("s");
  await check(page, ["jump start", "jump end"], ["KeyS"]);
  assert.equal(await page.evaluate(() => input.button("game.jump").idle > 0 && scrollY), 0);
  await page.keyboard.press("Control+s");
  await check(page, ["crouch start", "save start", "save end", "crouch end"], []);
});

test("letters and prompts follow the layout, and text that is being composed fires nothing", async (t) => {
  const page = await open(t);
  await key(page, "keyDown", "KeyW", "z");
  await key(page, "keyUp", "KeyW", "z");
  await key(page, "keyDown", "KeyW", "Z", { modifiers: 8 });
  await key(page, "keyUp", "KeyW", "Z", { modifiers: 8 });
  await key(page, "keyDown", "KeyZ", "w");
  await key(page, "keyDown", "Space", "Process");
  await key(page, "keyDown", "F2", "F2", { windowsVirtualKeyCode: 229 });
  await check(page, ["undo start", "undo end", "undo start", "undo end"], ["KeyZ", "Space", "F2"]);
  const prompt = () => (
    (input.button("game.jump").bindings = "W"),
    input.button("game.jump").prompt().text
  );
  assert.equal(await page.evaluate(prompt), "Z");
});

test("no key sticks when a system leaves out its release", async (t) => {
  const page = await open(t, () =>
    Object.defineProperty(navigator, "userAgent", { value: "Macintosh" }),
  );
  await key(page, "keyDown", "MetaLeft", "Meta", { modifiers: 4 });
  await key(page, "keyDown", "Space", " ", { modifiers: 4 });
  await key(page, "keyDown", "Space", " ", { modifiers: 4 });
  await key(page, "keyUp", "MetaLeft", "Meta");
  await check(page, ["jump start", "jump end", "jump start", "jump end"]);
  await key(page, "keyDown", "ControlLeft", "Control", { modifiers: 2 });
  await key(page, "keyDown", "KeyS", "s");
  await check(page, ["crouch start", "crouch end"]);
});

test("text fields and buttons are left alone", async (t) => {
  const page = await open(t);
  await page.click("#chat");
  await page.keyboard.type("z z");
  await page.keyboard.press("F2");
  await page.evaluate(() => document.activeElement.dispatchEvent(new Event("keyup")));
  assert.equal(await page.inputValue("#chat"), "z z");
  await check(page, ["send start", "send end"], ["mousedown", "KeyZ", "Space", "KeyZ"]);
  await page.click("#go");
  await page.keyboard.press("Space");
  await page.keyboard.press("z");
  await check(page, ["clicked", "clicked", "undo start", "undo end"]);
  await page.click("#outside");
  await page.keyboard.press("z");
  await page.keyboard.press("F2");
  await check(page, [], ["mousedown", "KeyZ", "F2"]);
});

test("losing focus, hiding the tab and detaching cancel what is held", async (t) => {
  const page = await open(t);
  await page.keyboard.down("Space");
  await page.focus("#outside");
  await page.focus("#game");
  await page.keyboard.down("Space");
  await page.keyboard.up("Space");
  await check(page, ["jump start", "jump cancel"]);

  // A headless page is never hidden or behind another, so these two are acted.
  await page.keyboard.down("z");
  await page.evaluate(() => dispatchEvent(new FocusEvent("blur")));
  await check(page, ["undo start", "undo cancel"]);
  const hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return seen.splice(0);
  };
  await page.keyboard.down("F2");
  assert.deepEqual(await page.evaluate(hide, true), ["send start", "send cancel"]);
  await page.evaluate(hide, false);

  await page.keyboard.down("Space");
  await page.evaluate(() => (input.detach(), defaults.splice(0)));
  await page.keyboard.press("Control");
  await check(page, ["jump start", "jump cancel"], ["ControlLeft"]);
});

test("the browser's menu and drags, which swallow releases, cancel what is held", async (t) => {
  const page = await open(t);
  const settle = () => page.evaluate(() => new Promise((done) => setTimeout(done, 50)));
  await page.evaluate(() =>
    document.querySelector("#game").append(document.querySelector("#link")),
  );
  await page.keyboard.down("F2");
  await page.mouse.click(200, 200, { button: "right" });
  await settle();
  await check(page, ["send start", "aim start", "aim end"]);
  await page.evaluate(() => (input.button("game.aim").bindings = ""));
  await page.mouse.click(200, 200, { button: "right" });
  await settle();
  await check(page, ["send cancel"]);

  await page.keyboard.down("z");
  await page.hover("#link");
  await page.mouse.down();
  await page.mouse.move(300, 200, { steps: 3 });
  await settle();
  await check(page, ["undo start", "undo cancel"]);
});

// Playwright's mouse goes to the frame under it whatever is captured, so it cannot show the release.
test("a claimed press captures the pointer, so that a frame hears of a release outside it", async (t) => {
  const page = await open(t);
  const captured = () => page.evaluate(() => document.querySelector("#game").hasPointerCapture(1));
  await page.mouse.move(200, 200);
  await page.mouse.down();
  assert.equal(await captured(), true);
  await page.mouse.up();
  await page.mouse.down({ button: "middle" });
  assert.equal(await captured(), false);
});

test("fields in a closed shadow root, and slotted ones, are left alone", async (t) => {
  const page = await open(t);
  await page.evaluate(async () => {
    const host = document.body.appendChild(document.createElement("div"));
    const root = host.attachShadow({ mode: "closed" });
    root.innerHTML = "<div><input><slot></slot></div>";
    host.innerHTML = "<input>";
    window.fields = [root.querySelector("input"), host.querySelector("input")];
    (await attach(root.firstChild, { map })).onAction(({ action }) => seen.push(action));
  });
  for (const n of [0, 1]) {
    await page.evaluate((n) => window.fields[n].focus(), n);
    await page.keyboard.type("z z");
    await page.keyboard.press("F2");
    assert.equal(await page.evaluate((n) => window.fields[n].value, n), "z z");
    await check(page, ["game.send", "game.send"]);
  }
});

test("mistakes in setting up say what to do", async (t) => {
  const page = await open(t);
  const [nothing, elsewhere, wasm] = await page.evaluate(() => {
    const frame = document.body.appendChild(document.createElement("iframe"));
    const tries = [
      attach(null, { map }),
      attach(frame.contentDocument.body, { map }),
      attach(document.body, { map, wasm: "/page.html" }),
    ];
    return Promise.all(tries.map((attempt) => attempt.catch(String)));
  });
  assert.match(nothing, /^KeyloomError: `attach` needs an element/);
  assert.equal(elsewhere, nothing);
  assert.match(wasm, /^KeyloomError: .*page.html is not WebAssembly.*pass it as `wasm`/);
});

test("mouse buttons and the wheel", async (t) => {
  const page = await open(t);
  await page.mouse.move(200, 200);
  await page.mouse.down();
  await page.mouse.move(600, 400);
  await page.mouse.up();
  await page.mouse.click(200, 200, { button: "right" });
  await check(page, ["fire start", "fire end", "aim start", "aim end"], []);
  for (const pixels of [-120, -40, -40, -40, 100]) await page.mouse.wheel(0, pixels);
  await page.waitForFunction(() => defaults.length > 0);
  await check(page, ["next start", "next end", "next start", "next end"], ["wheel"]);
});

test("losing pointer lock cancels, the click that locks fires nothing, and only locked motion counts", async (t) => {
  const page = await open(t);
  const look = () => {
    input.update();
    return [input.motion("game.look").x, input.motion("game.look").y];
  };
  await page.mouse.move(200, 200);
  await page.focus("#link");
  await page.evaluate(() => (input.pointerLock = true));
  await page.waitForFunction(() => input.isPointerLocked);
  await page.mouse.down();
  await page.evaluate(() => document.exitPointerLock());
  await page.waitForFunction(() => seen.length === 2);
  await page.mouse.up();
  await check(page, ["fire start", "fire cancel"]);
  await page.evaluate(look);
  await page.mouse.move(100, 100);
  await page.mouse.move(200, 200);
  assert.deepEqual(await page.evaluate(look), [0, 0]);
  await page.mouse.click(200, 200);
  await page.waitForFunction(() => input.isPointerLocked);
  await page.mouse.down();
  await check(page, ["fire start"]);
  await page.evaluate(() => (input.pointerLock = false));
  await page.waitForFunction(() => !input.isPointerLocked);
  await page.mouse.move(200, 200);
  await page.evaluate(look);
  await page.mouse.move(230, 210);
  assert.deepEqual(await page.evaluate(look), [30, -10]);
});

test("a button whose release was never reported is let go at the next move", async (t) => {
  const page = await open(t);
  const session = await page.context().newCDPSession(page);
  await page.mouse.move(200, 200);
  await page.mouse.down();
  await page.mouse.move(205, 200);
  await check(page, ["fire start"]);
  await session.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: 210, y: 200 });
  await check(page, ["fire end"]);
});

test("two players share a keyboard, and each one's rebind survives a reload", async (t) => {
  const page = await open(t);
  const begin = async () => {
    input.detach();
    window.input = await attach(document.querySelector("#game"), { map, players: 2 });
    input.players[1].setProfile('keyboard.game.jump = ["Up"]', "device");
    input.onSeat(({ change, player }) => seen.push(`${player} ${change}`));
    for (const player of input.players) {
      player.button("game.jump").on("start", () => seen.push(`${player.number} jumps`));
    }
  };
  await page.evaluate(begin);
  for (const key of ["Space", "ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await check(page, ["0 joined", "1 joined", "1 jumps", "0 jumps"], []);
  await page.evaluate(() => {
    const screen = input.players[1].openScreen();
    screen.rebind(screen.rows()[0].bindings[0]);
  });
  await page.keyboard.press("k");
  await page.evaluate(() => input.players[1].openScreen().apply());

  await page.reload();
  await page.waitForFunction(() => window.input);
  await page.evaluate(begin);
  await page.evaluate(() => input.players.forEach((player) => player.assign("keyboard")));
  for (const key of ["ArrowUp", "k", "Space"]) await page.keyboard.press(key);
  await check(page, ["1 jumps", "0 jumps"], ["ArrowUp"]);
});

test("seats leave the page to those who are not rebinding on it", async (t) => {
  const page = await open(t);
  await page.evaluate(async () => {
    input.detach();
    window.input = await attach(document.querySelector("#game"), { map, players: 2 });
    input.onSeat(({ change, player }) => seen.push(`${player} ${change}`));
  });
  await page.click("#chat");
  await page.keyboard.type("hi");
  await page.evaluate(() => {
    input.players[0].assign("keyboard");
    input.players[1].assign(1);
    input.players[1].openScreen().add("game.jump", "pad");
  });
  await page.keyboard.type("ya");
  await page.click("#go");
  assert.equal(await page.inputValue("#chat"), "hiya");
  assert.deepEqual(await page.evaluate(() => seen), ["clicked"]);
  await assert.rejects(
    page.evaluate(() => input.assign("pad1")),
    /a pad's number, not pad1/,
  );
});

function fakePad() {
  window.effects = [];
  window.pad = {
    id: "DualSense (STANDARD GAMEPAD Vendor: 054c Product: 0ce6)",
    index: 0,
    mapping: "standard",
    axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 18 }, () => ({ pressed: false, value: 0 })),
    vibrationActuator: {
      playEffect: async (_, effect) => effects.push(effect),
      reset: async () => effects.push("reset"),
    },
  };
  navigator.getGamepads = () => [window.pad, null];
}

test("a pad's buttons, stick, labels, rumble and removal", async (t) => {
  const page = await open(t, fakePad);
  const state = await page.evaluate(() => {
    pad.buttons[0].pressed = true;
    pad.buttons[7].value = 0.75;
    pad.axes[1] = -1;
    input.update();
    input.rumble({ strong: 0.5, length: 60_000 });
    input.update();
    document.querySelector("#outside").focus();
    document.querySelector("#game").focus();
    input.update();
    return [input.vector("game.move").y, input.button("game.jump").prompt().text, effects];
  });
  assert.deepEqual(state, [
    1,
    "Cross",
    [{ duration: 250, strongMagnitude: 0.5, weakMagnitude: 0 }, "reset"],
  ]);
  await check(page, ["jump start", "fire start", "jump cancel", "fire cancel"]);
  await page.evaluate(() => {
    pad.buttons[0].pressed = false;
    input.update();
    pad.buttons[0].pressed = true;
    input.update();
    window.pad = null;
  });
  await check(page, ["jump start", "jump cancel"]);
});

test("a raw pedal's rest is no press", async (t) => {
  const page = await open(t, fakePad);
  await page.evaluate(() => Object.assign(pad, { id: "Pedals", mapping: "", axes: [0, -1] }));
  await check(page, []);
  await page.evaluate(() => (pad.axes[1] = 0.2));
  await check(page, ["fire start"]);
});

test("a damaged profile is used as far as it goes, and copied before it is replaced", async (t) => {
  const damaged = '[keyboard.game]\njump = ["J"]\nundo = ["';
  const page = await open(t);
  await page.evaluate((text) => localStorage.setItem("keyloom:/page.html", text), damaged);
  await page.reload();
  await page.waitForFunction(() => window.input);
  await page.keyboard.press("j");
  await check(page, ["jump start", "jump end"]);
  const copy = () => (
    input.openScreen().apply(),
    localStorage.getItem("keyloom:/page.html:backup")
  );
  assert.equal(await page.evaluate(copy), damaged);
});

test("two inputs in a page keep each other's edits", async (t) => {
  const page = await open(t);
  const stored = await page.evaluate(async () => {
    const other = await attach(document.createElement("div"), { map });
    const screens = [input.openScreen(), other.openScreen()];
    screens[0].setOption("game.aim", "toggle", true);
    screens[1].setOption("game.crouch", "toggle", true);
    for (const screen of screens) screen.apply();
    return [localStorage.getItem("keyloom:/page.html"), input.getProfile()];
  });
  assert.match(stored[0], /aim.*true[^]*crouch.*true/);
  assert.equal(stored[1], stored[0]);
});

test("a page follows another tab's changes, and full storage keeps the profile before", async (t) => {
  const page = await open(t);
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await tab.waitForFunction(() => window.input);
  await tab.evaluate(() => input.setProfile('keyboard.game.jump = ["J"]'));
  const bound = (text) => input.button("game.jump").prompt("keyboard").text === text;
  await page.waitForFunction(bound, "J");
  const saving = tab.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.filler ?? "") + "x".repeat(size));
      } catch {
        // Less may fit.
      }
    }
    input.setProfile('keyboard.game.jump = ["K", "L"]');
  });
  await assert.rejects(saving, /in use but were not saved/);
  assert.match(await tab.evaluate(() => localStorage["keyloom:/page.html"]), /"J"/);
  await tab.evaluate(() => localStorage.clear());
  await page.waitForFunction(bound, "Space");
});

test("with storage blocked the game plays, and saving says that it failed", async (t) => {
  const page = await open(t, () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  const saving = page.evaluate(() => input.setProfile('keyboard.game.jump = ["J"]'));
  await assert.rejects(saving, /KeyloomError: the controls are in use but were not saved/);
  await page.keyboard.press("j");
  await check(page, ["jump start", "jump end"]);
});

test("in the example, a rebind survives a reload", async (t) => {
  const page = await browser.open(t, "/example/index.html");
  const button = (name) => page.getByRole("button", { name, exact: true });
  const picture = (name) =>
    process.env.KEYLOOM_SCREENSHOTS &&
    page.screenshot({ path: `${process.env.KEYLOOM_SCREENSHOTS}/${name}.png` });
  await page.getByText("Fire: Space").waitFor();
  await page.keyboard.press("m");
  await button("Fire: Space").click();
  await page.keyboard.press("j");
  // The click that is captured must not work the button that it lands on.
  await button("Boost: Shift").click();
  await button("Cancel").click();
  await page.getByText("Fire already has Left Click").waitFor();
  await picture("controls");
  await button("Never mind").click();
  // Nor may the Esc that ends a capture close the dialog.
  await button("Boost: Shift").click();
  await page.keyboard.press("Escape");
  await button("Save").click();

  await page.reload();
  await page.getByText("Fire: J").waitFor();
  await page.fill("#pilot", "<b>Ada</b>");
  await page.click("canvas");
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
  await page.keyboard.down("j");
  await page.waitForFunction(() => document.querySelector("#score").value > 0);
  await picture("game");
});
