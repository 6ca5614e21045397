// How a picture or a text gets to the desk: pasted, dropped, chosen or typed.

import { button, complaints, field, go, h, icon } from "./dom.js";
import { get, post, Refused, state, upload } from "./server.js";
import { say, t } from "./words.js";

const TYPED = "typed";
const MOST_KEPT = 100_000; // characters
const DESK_VIEWS = ["#solve", "#fix", "#calibrate"];
const { element: complaint, attempt } = complaints();
let readAs = "{}"; // as the list's values have it
let latest = Promise.resolve();

/** Or a request could overtake an earlier one, and then be undone by it. */
function inTurn(action) {
  latest = latest.then(() => attempt(action));
  return latest;
}

function take(blob, name) {
  if (!DESK_VIEWS.includes(location.hash)) go("solve");
  return inTurn(() => upload(blob, name, JSON.parse(readAs))).then(() => {
    if (complaint.firstChild) go("solve"); // that is where it shows
  });
}

const takeText = (text) => take(new Blob([text]), "");

/** For a reload. Whole or not at all, since the start of a puzzle may be another puzzle. */
const keep = (text) => sessionStorage.setItem(TYPED, text.length <= MOST_KEPT ? text : "");

function takeTransfer(event, transfer) {
  const [file, another] = transfer.files;
  const text = transfer.getData("text/plain");
  const isForAField = event.target.closest?.("input, textarea");
  // A spreadsheet's cells come both as text and as a picture of them.
  const isTable = text.includes("\t");
  if (file && !isTable) {
    event.preventDefault();
    if (another) refuse(t("Give one file at a time."));
    else take(file, file.name);
  } else if (text.trim() && !isForAField) {
    event.preventDefault();
    takeText(text);
  }
}

function refuse(text) {
  go("solve");
  attempt(() => Promise.reject(new Refused(text)));
}

/** Anywhere on the page. */
export function acceptPastesAndDrops() {
  const showDropping = (is) => document.body.classList.toggle("dropping", is);
  addEventListener("paste", (event) => takeTransfer(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showDropping(true);
  });
  addEventListener("dragleave", () => showDropping(false));
  addEventListener("drop", (event) => {
    showDropping(false);
    takeTransfer(event, event.dataTransfer);
  });
}

export function dropZone() {
  function onchange({ target }) {
    const [file] = target.files;
    if (file) take(file, file.name);
    target.value = ""; // so that the same file can be chosen again
  }
  return h(
    "label",
    { class: "drop" },
    h("input", { type: "file", onchange }),
    icon("solve"),
    h("strong", null, t("Choose a file")),
    h("span", { class: "muted" }, t("or paste or drop a screenshot anywhere")),
  );
}

export function makeIntake() {
  const text = h("textarea", {
    rows: 4,
    spellcheck: "false",
    placeholder: "1 2 3\n4 _ 6\n7 5 8",
    oninput: () => keep(text.value),
    onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && solve.click(),
  });
  text.value = sessionStorage.getItem(TYPED) ?? "";
  const solve = button(t("Solve the text"), () => takeText(text.value), { class: "primary" });
  return [dropZone(), field(t("Or type the puzzle"), text), field(t("Kind of puzzle"), kindList()), solve, complaint];
}

/** The kinds, and then the games that have been calibrated. */
function kindList() {
  function option(label, choice) {
    const value = JSON.stringify(choice);
    return h("option", { value, selected: value === readAs }, label);
  }
  function onchange() {
    readAs = list.value;
    inTurn(() => post("work/again", JSON.parse(readAs)));
  }
  function addGames(names) {
    const options = names.map((profile) => option(profile, { profile }));
    if (names.length) list.append(h("optgroup", { label: t("Games that you calibrated") }, options));
  }
  const kinds = state.kinds.map(({ name, label }) => option(say(label), { kind: name }));
  const list = h("select", { onchange }, option(t("Any"), {}), kinds);
  get("calibrated").then(addGames, () => null); // if the server has gone, the banner says so
  return list;
}
