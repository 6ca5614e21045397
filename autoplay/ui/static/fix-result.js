// How a draft stands, and what can be done with it.

import { button, card, complaints, download, fill, go, h, notice, waiting } from "./dom.js";
import { get, post, request } from "./server.js";
import { sentence, t } from "./words.js";

function inWords({ state, reason }) {
  const [tone, headline, more] = {
    solvable: ["good", t("It has a solution.")],
    unsolvable: ["warning", t("No solution."), sentence(reason)],
    faulty: ["bad", t("Not a valid puzzle yet."), sentence(reason)],
    unknown: ["plain", t("A quick search could not tell whether it has a solution.")],
  }[state];
  return notice(tone, h("strong", null, headline), more && " ", more);
}

export function makeResult(desk) {
  const { element: complaint, attempt } = complaints();
  const status = h("div", { role: "status" }, waiting(t("Checking…")));
  let version;
  let isChecking = false;

  const action = (label, act, attributes) => button(label, () => desk.inTurn(() => attempt(act)), attributes);
  const then = (view, path, body) => () => post(path, { version, ...body }).then(() => go(view));
  const saveFile = async () => download(await (await request(`fix/json?version=${version}`)).blob(), "puzzle.json");
  const solve = action(t("Solve this"), then("solve", "fix/solve"), { iconName: "solve", class: "primary" });
  const save = action(t("Save as JSON"), saveFile, { iconName: "save" });
  const play = action(t("Play this"), then("play", "fix/run", { mode: "play" }), { iconName: "play" });
  const hint = action(t("Hint"), then("hint", "fix/run", { mode: "hint" }), { iconName: "hint" });
  const live = h("div", { class: "row even" }, play, hint);

  /** One search at a time, and only the latest draft's answer is shown. */
  async function check() {
    isChecking = true;
    status.ariaBusy = "true";
    let answer;
    for (let asked; asked !== version; ) {
      asked = version;
      answer = await get("fix/check", { version }).catch(() => ({ state: "unknown" }));
    }
    isChecking = false;
    status.ariaBusy = null;
    fill(status, inWords(answer));
    solve.disabled = save.disabled = answer.state === "faulty";
    play.disabled = hint.disabled = ["faulty", "unsolvable"].includes(answer.state);
  }

  return {
    element: card(null, status, h("div", { class: "row even" }, solve, save), live, complaint),
    show(latest, isLive) {
      version = latest;
      live.hidden = !isLive;
      fill(complaint);
      if (!isChecking) check();
    },
  };
}
