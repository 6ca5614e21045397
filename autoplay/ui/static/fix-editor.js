// A draft's tools, and its picture.

import { button, card, field, fill, h, notice, segments, tick } from "./dom.js";
import { makeResult } from "./fix-result.js";
import { makePad } from "./pad.js";
import { doubts, shapes } from "./stage.js";
import { capital, say, sentence, t } from "./words.js";

const TOOL = "tool";

/** The field for a tool that takes text. `submit` gets what was typed. */
function makeEntry(submit, close) {
  const input = h("input", { type: "text", inputmode: "numeric", autocomplete: "off", maxlength: 20 });
  const labelled = field("", input);
  function onsubmit(event) {
    event.preventDefault();
    const text = input.value;
    input.value = ""; // at once, since the next may be typed before the answer comes
    submit(text);
  }
  const onkeydown = ({ key, isComposing }) => key === "Escape" && !isComposing && close();
  const buttons = [h("button", { class: "primary" }, t("Set")), button(t("Cancel"), close)];
  const element = h("form", { class: "row entry", hidden: true, onsubmit, onkeydown }, labelled, buttons);
  return {
    element,
    open({ label, text }, keepsTyping) {
      labelled.firstChild.textContent = capital(say(label));
      element.hidden = false;
      input.focus();
      if (keepsTyping && input.value) return;
      input.value = text;
      input.select();
    },
  };
}

export function makeEditor(desk) {
  const pad = makePad(t("The picture, with the reading to fix"), desk.inTurn);
  const entry = makeEntry((text) => desk.inTurn(() => write(text)), closeEntry);
  const result = makeResult(desk);
  const [toolbar, switches, guess] = [h("div"), h("div", { class: "row" }), h("div")];
  const help = h("p", { class: "muted help" });
  const title = h("h2", { class: "name" });
  const undo = h("button", { onclick: () => desk.inTurn(() => desk.change("undo")) }, t("Undo"));
  const redo = h("button", { onclick: () => desk.inTurn(() => desk.change("redo")) }, t("Redo"));
  const zoom = tick(t("Zoom in"), { checked: true, onchange: showPicture });
  const overlay = tick(t("Show the reading"), { checked: true, onchange: showPicture });
  const startOver = button(t("Start from nothing"), () => desk.startOver(true), { class: "link" });
  let shown;
  let work;
  let tool;
  let writingAt; // the spot that the field is open for
  let isWriting = false; // any other change closes the field

  const spots = () => shown.draft.spots[tool.among] ?? [];
  const edit = (name, picks) => desk.change("edit", { tool: name, picks });

  function openEntry(index, keepsTyping) {
    writingAt = index;
    pad.moveTo(index);
    entry.open(spots()[index], keepsTyping);
  }

  function closeEntry() {
    if (entry.element.contains(document.activeElement)) pad.focus();
    entry.element.hidden = true;
    writingAt = undefined;
  }

  async function write(text) {
    const index = writingAt;
    if (index === undefined) return;
    isWriting = true;
    const wasTaken = await edit(tool.name, [index, text]);
    isWriting = false;
    if (wasTaken && tool.goesOn) openEntry((index + 1) % spots().length, true);
    else if (wasTaken) closeEntry();
  }

  function choose(name) {
    const pickable = shown.draft.tools.filter(({ takes }) => takes.length);
    tool = pickable.find((one) => one.name === name) ?? pickable[0];
    sessionStorage.setItem(TOOL, JSON.stringify([work.number, tool.name]));
    help.textContent = say(tool.help);
    if (!isWriting) closeEntry();
    const done = (picks) => (tool.takes.includes("text") ? openEntry(picks[0]) : edit(tool.name, picks));
    pad.ask({ takes: tool.takes.filter((one) => one !== "text"), spots: spots(), done });
  }

  /** Only what differs is made anew, so that the focus stays. */
  function showTools() {
    const [number, name] = JSON.parse(sessionStorage.getItem(TOOL)) ?? [];
    choose(tool?.name ?? (number === work.number && name));
    const { tools } = shown.draft;
    const labels = Object.fromEntries(
      tools.filter(({ takes }) => takes.length).map((one) => [one.name, say(one.label)]),
    );
    const radios = segments("tool", t("Tools"), labels, tool.name, (chosen) => desk.inTurn(() => choose(chosen)));
    if (toolbar.textContent !== radios.textContent) fill(toolbar, radios);
    const buttons = tools
      .filter(({ takes }) => !takes.length)
      .map((one) =>
        button(say(one.label), () => desk.inTurn(() => edit(one.name, [])), { class: "link", title: say(one.help) }),
      );
    if (switches.textContent === buttons.map((one) => one.textContent).join("")) return;
    const hadFocus = switches.contains(document.activeElement);
    fill(switches, buttons);
    if (hadFocus) (buttons[0] ?? pad).focus();
  }

  function showPicture() {
    const { outline, closeView } = shown.draft;
    const isOn = (box) => box.querySelector("input").checked;
    const view = (work.source && isOn(zoom) && closeView) || outline.view;
    const drawn = isOn(overlay) || !work.source ? [shapes(outline.shapes), shown.isGuess && doubts(work.doubts)] : [];
    pad.show({ source: work.source, size: work.size, view }, drawn);
  }

  const heading = h("div", { class: "heading" }, title, undo, redo);
  const options = h("div", { class: "row options" }, zoom, overlay, startOver);
  return {
    element: h(
      "div",
      { class: "columns fixing" },
      card(t("Tools"), toolbar, help, switches),
      card(null, heading, pad.element, entry.element, desk.complaint, guess, options),
      result.element,
    ),
    focus: pad.focus,
    show(fresh, itsWork) {
      const isNew = fresh.version !== shown?.version;
      [shown, work] = [fresh, itsWork];
      if (!isNew) return;
      title.textContent = capital(say(shown.draft.what));
      [undo.disabled, redo.disabled] = [!shown.canUndo, !shown.canRedo];
      [options.hidden, zoom.hidden] = [!work.source, !shown.draft.closeView];
      fill(
        guess,
        shown.isGuess && notice("warning", h("strong", null, t("This is only a guess.")), " ", sentence(work.error)),
      );
      showTools();
      showPicture();
      result.show(shown.version, work.isLive);
    },
  };
}
