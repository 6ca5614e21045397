// The two views of a live game: having it played, and getting hints.

import { button, card, complaints, empty, field, fill, h } from "./dom.js";
import { makePicker, target } from "./picker.js";
import { isRunning, makeRun } from "./run.js";
import { post, Refused, state } from "./server.js";
import { t } from "./words.js";

/** `controls` is given `start`, and returns what starts a run. */
function mountLive(root, welcome, controls) {
  const { element: complaint, attempt } = complaints();
  const run = makeRun();
  const picker = makePicker();
  const start = (mode, more = () => ({})) => attempt(() => post("run", { mode, ...target(), ...more() }));
  const starters = h("fieldset", { class: "stack" }, controls(start));
  const shown = h("div", { class: "wide" });
  const columns = h("div", { class: "columns" }, card(t("The game"), picker, starters, complaint), shown);
  fill(root, columns);

  return function update(changed) {
    const hasRun = Boolean(state.run);
    const content = hasRun ? run.element : welcome;
    if (shown.firstChild !== content) fill(shown, content);
    if (hasRun) run.update(changed);
    const hadFocus = starters.contains(document.activeElement);
    picker.disabled = isRunning();
    starters.disabled = isRunning();
    columns.classList.toggle("has-result", hasRun);
    if (hadFocus && isRunning()) run.element.querySelector(".danger")?.focus();
  };
}

export function mountPlay(root) {
  const welcome = empty(
    "play",
    t("Have a game played"),
    h("p", null, t("Choose the game, and press Play. It finds its way in, and clears level after level.")),
    h("p", null, t("In a window it takes your mouse. Move the mouse to stop it.")),
  );
  return mountLive(root, card(null, welcome), (start) => {
    const count = h("input", { type: "number", min: 1, placeholder: t("All") });
    function levels() {
      if (!count.validity.valid) throw new Refused(t("The number of levels must be a whole number, from 1."));
      return { levels: count.valueAsNumber || null };
    }
    const play = button(t("Play"), () => start("play", levels), { iconName: "play", class: "primary" });
    const collect = button(t("Collect"), () => start("collect", levels), { iconName: "collect" });
    const help = h("p", { class: "muted" }, t("Collect presses nothing. It saves each level that you show it."));
    return [field(t("How many levels"), count), h("div", { class: "row even" }, play, collect), help];
  });
}

export function mountHint(root) {
  const welcome = empty(
    "hint",
    t("Get a hint"),
    h("p", null, t("You play, and the next move is drawn here. Nothing is pressed for you.")),
    h("p", null, t("Keep the game in view, beside this page.")),
  );
  const controls = (start) => button(t("Show hints"), () => start("hint"), { iconName: "hint", class: "primary" });
  return mountLive(root, card(null, welcome), controls);
}
