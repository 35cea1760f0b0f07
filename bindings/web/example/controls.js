// A Controls screen, drawn over Keyloom's logic for one.

import { find, make } from "./page.js";

const ANSWERS = { swap: "Swap", replace: "Take it", share: "Keep both" };

/**
 * @param {HTMLDialogElement} dialog
 * @param {import("keyloom").Screen} screen
 * @param {() => void} closed
 */
export function showControls(dialog, screen, closed) {
  const status = find("#status", HTMLElement);

  /** @param {() => void} edit A refused edit throws its reason. */
  const attempt = (edit) => () => {
    try {
      edit();
    } catch (error) {
      status.textContent = error instanceof Error ? error.message : String(error);
    }
  };

  /**
   * @param {string} text
   * @param {() => void} edit
   * @param {Partial<HTMLButtonElement>} properties
   */
  const button = (text, edit, properties = {}) =>
    make("button", { ...properties, onclick: attempt(edit) }, text);

  /**
   * @param {import("keyloom").Row} row
   * @param {import("keyloom").DeviceClass} on
   */
  function cell({ action, label, bindings }, on) {
    const buttons = bindings
      .filter((binding) => binding.on === on)
      .flatMap((binding) => [
        button(binding.text, () => screen.rebind(binding), {
          className: binding.conflicts && "conflict",
          title: binding.conflicts && `Also: ${binding.conflicts}`,
          ariaLabel: `${label}: ${binding.text}`,
        }),
        button("×", () => screen.remove(binding), {
          className: "remove",
          ariaLabel: `Remove ${binding.text} from ${label}`,
        }),
      ]);
    return make(
      "td",
      {},
      ...buttons,
      button("+", () => screen.add(action, on), { ariaLabel: `Add to ${label}, ${on}` }),
    );
  }

  /** @returns {(Node | string)[]} */
  function message() {
    const { state } = screen;
    if (state.is === "idle") return [state.refusal];
    if (state.is === "listening")
      return [`Press ${state.direction ?? "a control"} for ${state.label}. Esc cancels.`];
    return [
      `${state.conflicts} already has ${state.pressed}.`,
      ...state.answers.map((answer) => button(ANSWERS[answer], () => screen.answer(answer))),
      button("Never mind", () => screen.cancel()),
    ];
  }

  function draw() {
    const buttons = () => [...dialog.querySelectorAll("button")];
    const focus = buttons().findIndex((other) => other === document.activeElement);
    const rows = screen.rows().map((row) => {
      const heading = make("th", { scope: "row" }, row.label);
      return make(
        "tr",
        { className: row.changed ? "changed" : "" },
        heading,
        cell(row, "keyboard"),
        cell(row, "pad"),
      );
    });
    find("tbody", HTMLElement).replaceChildren(...rows);
    status.replaceChildren(...message());
    find("#undo", HTMLButtonElement).disabled = !screen.canUndo;
    // The buttons are new, and a player who has only a keyboard must not lose their place.
    (status.querySelector("button") ?? buttons()[focus])?.focus();
  }

  find("#reset", HTMLButtonElement).onclick = () => screen.reset();
  find("#undo", HTMLButtonElement).onclick = () => screen.undo();
  find("#discard", HTMLButtonElement).onclick = () => dialog.close();
  find("#save", HTMLButtonElement).onclick = attempt(() => {
    screen.apply();
    dialog.close();
  });
  dialog.onclose = () => {
    screen.close();
    // Or Space would press the button that opened it.
    find("#open", HTMLButtonElement).blur();
    closed();
  };
  screen.addEventListener("change", draw);
  draw();
  dialog.showModal();
}
