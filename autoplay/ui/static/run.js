// The run as it stands: its picture, its progress, and each level's outcome.

import { arrows } from "./arrows.js";
import { button, card, complaints, download, fill, go, h, notice, segments, waiting } from "./dom.js";
import { get, post, request, state } from "./server.js";
import { doubts, makeStage, shapes } from "./stage.js";
import { capital, say, sentence, t } from "./words.js";

const ADVICE_TONES = { move: "accent", done: "good", dead_end: "bad", unseen: "plain" };
const ROUTE = "route";

const isWhole = () => sessionStorage.getItem(ROUTE) === "whole";
export const isRunning = () => Boolean(state.run && !state.run.ending);

function tally({ mode, saved }, levels) {
  if (mode === "collect") return t("Levels collected: {saved}.", { saved });
  const all = levels.filter(({ number, status }) => number && status).length;
  const cleared = levels.filter(({ tone }) => tone === "good").length;
  return mode === "play" && all > 0 && t("Cleared {cleared} of {all}.", { cleared, all });
}

function progress(run, levels, hint) {
  const count = tally(run, levels);
  if (run.ending) {
    const ending = sentence(run.ending.text);
    return (count || ending) && notice(run.ending.tone, count && h("strong", null, count), " ", ending);
  }
  if (run.isStopping) return waiting(t("Stopping…"));
  if (hint) {
    const left =
      hint.route.length > 0 && h("span", { class: "muted" }, t("Moves left: {left}", { left: hint.route.length }));
    return notice(`advice ${ADVICE_TONES[hint.advice]}`, h("strong", null, sentence(hint.text)), left);
  }
  if (run.mode === "collect" && state.live) return waiting([count, " ", t("Go from level to level in the game.")]);
  const idle = levels.length ? t("Playing…") : t("Starting…");
  return waiting([count, " ", run.working ? sentence(run.working.what) : idle]);
}

function row(level, show) {
  const { number, what, status, tone, detail, moves, seconds } = level;
  const name = number ? t("Level {number}", { number }) : t("No level");
  const figures = moves !== undefined && t("Moves: {moves}, in {seconds} s", { moves, seconds: seconds.toFixed(2) });
  return h(
    "li",
    null,
    h("button", { type: "button", class: "link", "data-level": number, onclick: () => show(number) }, name),
    status && h("span", { class: `pill ${tone}` }, capital(say(status))),
    what && h("span", { class: "what" }, capital(say(what))),
    figures && h("span", { class: "muted figures" }, figures),
    detail && ["bad", "warning"].includes(tone) && h("p", { class: "muted" }, sentence(detail)),
  );
}

export function makeRun() {
  const stage = makeStage(t("The game, with what was read drawn on it"));
  const { element: complaint, attempt } = complaints();
  const title = h("h2", { class: "name" });
  const caption = h("span", { class: "pill" });
  const status = h("div", { role: "status" });
  const looking = h("div");
  const list = h("ol", { class: "levels" });
  const notes = h("ul", { class: "notes" });
  const folder = h("p", { class: "muted" });
  let shownLevel = null; // its number, while the live picture is not shown
  let number; // of the run

  const stop = button(t("Stop"), () => attempt(() => post("run/stop")), { iconName: "stop", class: "danger" });
  const back = button(t("Back to the game"), showLive, { class: "quiet" });
  const fix = button(t("Fix the reading"), () => attempt(lookAgain), { iconName: "fix" });
  const report = button(t("Report a problem"), () => go("report"), { iconName: "report" });
  const save = button(t("Save as JSON"), () => attempt(saveLevels), { iconName: "save" });
  const levels = card(t("Levels"), list, folder, h("div", { class: "row" }, save));
  const details = h("details", null, h("summary", null, t("What it noticed")), notes);
  const heading = h("div", { class: "heading" }, title, caption, back, stop);
  const amounts = { next: t("Next move"), whole: t("Whole route") };
  const amount = segments(ROUTE, t("How much to show"), amounts, isWhole() ? "whole" : "next", chooseAmount);
  const leftOut = h("span", { class: "muted" });
  const actions = h("div", { class: "row" }, amount, fix, report, looking, leftOut);
  const main = card(null, heading, status, stage.element, complaint, actions, details);

  async function lookAgain() {
    fill(looking, waiting(t("Looking…")));
    await post("run/look").finally(() => fill(looking));
    go("fix");
  }

  async function saveLevels() {
    download(await (await request("run/levels")).blob(), "levels.jsonl");
  }

  function showLive() {
    const { live } = state;
    shownLevel = null;
    back.hidden = true;
    stage.element.toggleAttribute("hidden", !live);
    caption.hidden = !live;
    fill(caption, isRunning() ? t("Live") : t("Last seen"));
    if (!live) return;
    const { drawn, count } = arrows(live.hint ?? { route: [] }, live.size, isWhole());
    const showsRoute = isWhole() && count > 0;
    fill(leftOut, showsRoute && count < live.hint.route.length && t("The first {count} moves fit.", { count }));
    stage.show(live, !showsRoute && shapes(live.shapes), drawn);
  }

  function chooseAmount(value) {
    sessionStorage.setItem(ROUTE, value);
    showLive();
  }

  function showLevel(level) {
    return attempt(async () => {
      const dealt = await get("run/level", { run: number, number: level });
      shownLevel = level;
      back.hidden = !state.live;
      fill(caption, level ? t("Level {number}", { number: level }) : t("No level"));
      stage.show(dealt, shapes(dealt.shapes), doubts(dealt.doubts));
    });
  }

  function listLevels() {
    const focused = list.contains(document.activeElement) && document.activeElement.dataset.level;
    const rows = state.levels.toReversed().map((level) => row(level, showLevel));
    fill(list, rows);
    if (focused) list.querySelector(`[data-level="${focused}"]`)?.focus();
  }

  function showProgress() {
    const fresh = h("div", null, progress(state.run, state.levels, state.live?.hint));
    if (!fresh.isEqualNode(status.firstChild)) fill(status, fresh); // or a screen reader would say it again
  }

  function update(changed) {
    const { run } = state;
    const isAnother = run.number !== number;
    number = run.number;
    if (isAnother || shownLevel === null) showLive();
    if (isAnother || changed.has("levels")) listLevels();
    showProgress();
    fix.hidden = !state.live;
    if (!isAnother && !changed.has("run")) return;
    fill(title, run.name);
    const items = run.notes.map((note) => h("li", null, sentence(note)));
    fill(notes, items);
    fill(
      folder,
      run.folder && run.saved > 0 && t("Each is saved with its picture in {folder}", { folder: run.folder }),
    );
    amount.hidden = !isRunning() || run.mode !== "hint";
    stop.hidden = !isRunning();
    report.hidden = run.ending?.tone !== "bad";
    save.hidden = !run.saved;
    details.hidden = !run.notes.length;
    levels.hidden = !state.levels.length || run.mode === "hint";
  }

  return { element: h("div", { class: "run" }, main, levels), update };
}
