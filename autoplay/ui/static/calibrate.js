// The view in which a game is taught. It knows no kind of puzzle: the server says what to ask.

import { makeSteps } from "./calibrate-steps.js";
import { button, card, complaints, empty, fill, h, waiting } from "./dom.js";
import { dropZone } from "./intake.js";
import { makePicker, target } from "./picker.js";
import { isRunning } from "./run.js";
import { post, state } from "./server.js";
import { t } from "./words.js";

let wantsAnotherPicture = null; // than the work of this number

function makeSources() {
  const { element: complaint, attempt } = complaints();
  const status = h("div", { role: "status" });
  async function look() {
    const game = target();
    fill(status, waiting(t("Looking…")));
    await post("look", game).finally(() => fill(status));
  }
  const take = button(t("Take its picture"), () => attempt(look), { iconName: "window", class: "primary" });
  const welcome = empty(
    "calibrate",
    t("Teach it a game"),
    h("p", null, t("For a game that is not read on sight. Show it one level, and it learns how the game looks.")),
    h("p", null, t("With a picture of the live game, what it learns is used whenever that game is played.")),
    dropZone(),
  );
  return {
    element: h(
      "div",
      { class: "columns" },
      card(t("The game"), makePicker(), take, status, complaint),
      card(null, welcome),
    ),
    update() {
      take.disabled = isRunning();
    },
  };
}

export function mountCalibrate(root, leaving) {
  const { element: complaint, attempt } = complaints();
  const pending = card(null, waiting(t("Reading…")), complaint);
  let sources;
  let steps;
  let openedFor; // the work's version

  const put = (element) => root.firstChild === element || fill(root, element);

  function takeAnother() {
    wantsAnotherPicture = state.work.number;
    update();
  }

  async function open() {
    try {
      const about = await post("calibration");
      steps ??= makeSteps(about, takeAnother);
    } finally {
      pending.firstChild.hidden = !steps; // it has been refused, so there is nothing to wait for
    }
    if (!leaving.aborted) update();
  }

  function update() {
    const { work, calibration } = state;
    const hasPicture = work && (work.source || work.stage === "reading") && work.number !== wantsAnotherPicture;
    if (!hasPicture) {
      sources ??= makeSources();
      put(sources.element);
      return sources.update();
    }
    if (work.source && openedFor !== work.version) {
      openedFor = work.version;
      pending.firstChild.hidden = false;
      attempt(open);
    }
    if (!steps || calibration?.number !== work.number) return put(pending);
    put(steps.element);
    steps.show(calibration, work);
  }

  leaving.addEventListener("abort", () => {
    wantsAnotherPicture = null;
  });
  return update;
}
