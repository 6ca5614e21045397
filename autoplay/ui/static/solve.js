// The view that solves a picture or a text, and steps through the solution.

import { button, card, complaints, download, empty, field, fill, go, h, notice, waiting } from "./dom.js";
import { makeIntake } from "./intake.js";
import { get, post, state } from "./server.js";
import { doubts, makeStage, shapes } from "./stage.js";
import { mountStepper } from "./stepper/stepper.js";
import { capital, language, say, sentence, t } from "./words.js";

let place = {}; // the step last shown, and of which work, so that it outlasts a change of view or language

function chooser({ count, index }, attempt) {
  const onchange = ({ target }) => attempt(() => post("work/choose", { index: target.selectedIndex }));
  const options = Array.from({ length: count }, (_, at) => h("option", { selected: at === index }, `${at + 1}`));
  return count > 1 && field(t("Which puzzle"), h("select", { onchange }, options));
}

function verdict(work) {
  if (work.stage === "reading") return waiting(t("Reading…"));
  if (work.stage === "solving")
    return waiting(state.search?.version === work.version ? sentence(state.search.what) : t("Solving…"));
  if (work.error)
    return notice("bad", h("strong", null, work.what ? t("Not solved.") : t("Not read.")), " ", sentence(work.error));
  return !work.solvable && notice("warning", h("strong", null, t("No solution.")), " ", sentence(work.reason));
}

export function mountSolve(root, leaving) {
  const { element: complaint, attempt } = complaints();
  const shown = h("div", { class: "wide" });
  const status = h("div", { role: "status", class: "stack" });
  const columns = h("div", { class: "columns" }, card(t("The puzzle"), makeIntake()), shown);
  let version = -1;
  let stepper;
  fill(root, columns);

  function putAway() {
    if (!stepper) return;
    place = { version, step: stepper.step };
    stepper.destroy();
    stepper = null;
  }
  leaving.addEventListener("abort", putAway);

  async function save(suffix) {
    const { base64, leftOut } = await get("work/save", { suffix, language, speed: stepper.speed });
    download(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]), `solution${suffix}`);
    if (leftOut) fill(status, notice("warning", sentence(leftOut)));
  }

  async function showSolution(work, holder, savers) {
    const { data, words, instructions } = await get("work/steps", { language });
    if (work.version !== version || leaving.aborted) return;
    const element = h("div");
    const steps = h("details", null, h("summary", null, t("The steps in words")), h("pre", null, instructions));
    fill(holder, element, steps);
    stepper = mountStepper(element, data, words);
    if (place.version === version) stepper.goTo(place.step);
    savers.prepend(
      button(t("Save the animation"), () => attempt(() => save(".gif")), { iconName: "save" }),
      button(t("Save as one HTML file"), () => attempt(() => save(".html")), { iconName: "save" }),
    );
  }

  async function showReading(work, holder) {
    const outline = work.what ? await get("work/outline") : null;
    const stage = makeStage(t("The picture, with what was read drawn on it"));
    stage.show(work.source ? work : { view: outline.view }, shapes(outline?.shapes ?? []), doubts(work.doubts));
    fill(holder, stage.element);
  }

  function show(work) {
    const isDone = work.stage === "done";
    const holder = h("div", { class: "stack" }, work.solvable && waiting(t("Drawing…")));
    const canBeFixed = isDone && (work.source || work.what);
    const aim = (goal) =>
      button(t("Try the goal “{goal}”", { goal }), () => attempt(() => post("work/goal", { goal })));
    const actions = h(
      "div",
      { class: "row" },
      work.otherGoals.map(aim),
      work.longer &&
        button(t("Search for {seconds} s", { seconds: work.longer }), () => attempt(() => post("work/longer"))),
      canBeFixed && button(t("Fix the reading"), () => go("fix"), { iconName: "fix" }),
      work.error && work.source && button(t("Report a problem"), () => go("report"), { iconName: "report" }),
    );
    const heading = h(
      "div",
      { class: "heading" },
      h("h2", !work.what && { class: "name" }, capital(say(work.what)) || work.name || t("Your text")),
      work.what && h("span", { class: "muted name" }, work.name),
      button(t("Clear"), () => attempt(() => post("work/clear")), { class: "quiet" }),
    );
    const notes = work.notes.map((note) => notice("plain", sentence(note)));
    fill(status, verdict(work), notes);
    fill(shown, card(null, heading, chooser(work, attempt), status, holder, complaint, actions));
    if (work.solvable) attempt(() => showSolution(work, holder, actions));
    else if (canBeFixed) attempt(() => showReading(work, holder));
  }

  function welcome() {
    const kinds = h("p", null, t("It reads one-stroke figures, sliding tiles, Klotski and grids to fill."));
    const privacy = h("p", null, t("Nothing leaves this computer."));
    fill(shown, card(null, empty("solve", t("Solve a picture or a text"), kinds, privacy)));
  }

  return function update(changed) {
    const { work } = state;
    if (work?.stage === "solving" && changed.has("search")) fill(status, verdict(work));
    if (work?.version === version) return;
    const wasChoosing = shown.contains(document.activeElement) && document.activeElement.matches("select");
    putAway();
    version = work?.version;
    columns.classList.toggle("has-result", Boolean(work));
    if (work) show(work);
    else welcome();
    if (wasChoosing) shown.querySelector("select")?.focus();
  };
}
