// Choosing the game: a window, a web address or a phone.

import { button, field, fill, h, icon, notice, segments, tick, waiting } from "./dom.js";
import { get, Refused } from "./server.js";
import { sentence, t } from "./words.js";

const CHOICE = "choice";
const stored = JSON.parse(sessionStorage.getItem(CHOICE));
const choice = stored ?? { place: "window", url: "", headless: false, phone: false };

function choose(changes) {
  sessionStorage.setItem(CHOICE, JSON.stringify(Object.assign(choice, changes)));
}

/** Radio buttons for what the server lists, with a way to list again. */
function listing(path, render) {
  const list = h("div");
  async function refresh() {
    fill(list, waiting(t("Looking…")));
    try {
      fill(list, render(await get(path)));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(list, notice("warning", sentence(error.said)));
    }
  }
  refresh();
  return [list, button(t("Look again"), refresh, { iconName: "refresh", class: "quiet" })];
}

function option(name, isChosen, changes, ...children) {
  const radio = h("input", { type: "radio", name, checked: isChosen, onchange: () => choose(changes) });
  return h("label", { class: "option" }, radio, ...children);
}

function windows({ isShared, windows }) {
  const chosen = windows.find(({ handle }) => handle === choice.handle);
  choose({ isShared, handle: chosen?.handle, window: chosen?.title });
  if (isShared) return notice("plain", t("Your desktop will ask which screen to share. The puzzle is found on it."));
  if (!windows.length) return notice("plain", t("No window was found. Open the game in a window of its own."));
  const options = windows.map(({ handle, title, thumbnail }) =>
    option(
      "window",
      handle === choice.handle,
      { handle, window: title },
      h("span", { class: "thumbnail" }, thumbnail ? h("img", { src: thumbnail, alt: "" }) : icon("window")),
      h("span", { class: "name", title }, title),
    ),
  );
  return h("div", { class: "windows", role: "radiogroup", "aria-label": t("Window") }, options);
}

function phones(all) {
  const ready = all.filter(({ isReady }) => isReady);
  const chosen = ready.find(({ serial }) => serial === choice.serial) ?? ready[0];
  choose({ serial: chosen?.serial });
  return [
    !all.length && notice("plain", t("No phone was found. Connect it by USB, and switch on USB debugging.")),
    ready.length < all.length && notice("warning", t("A phone is not ready. Unlock it, and allow USB debugging.")),
    ready.map(({ serial }) =>
      option("serial", serial === choice.serial, { serial }, h("span", { class: "name" }, serial)),
    ),
  ];
}

function address() {
  const oninput = ({ target }) => choose({ url: target.value });
  const input = h("input", { type: "text", inputmode: "url", spellcheck: "false", value: choice.url, oninput });
  const switchOf = (name, label) =>
    tick(label, { checked: choice[name], onchange: ({ target }) => choose({ [name]: target.checked }) });
  return [
    field(t("The game's address, or its file"), input),
    switchOf("headless", t("Show it only on this page")),
    switchOf("phone", t("Open it as a phone would")),
    h("p", { class: "muted" }, t("It opens in a browser of its own, so you keep your mouse.")),
  ];
}

/** It shows only once there is a game to offer. */
function calibrations() {
  const holder = h("div");
  function offer(names) {
    choose({ profile: names.includes(choice.profile) ? choice.profile : "" });
    const options = names.map((name) => h("option", { value: name, selected: name === choice.profile }, name));
    const onchange = ({ target }) => choose({ profile: target.value });
    const list = h("select", { onchange }, h("option", { value: "" }, t("Whichever fits its title")), options);
    fill(holder, names.length > 0 && field(t("Games that you calibrated"), list));
  }
  get("calibrated").then(offer, () => null); // if the server has gone, the banner says so
  return holder;
}

/** The chosen game, as `api/run` takes it. */
export const target = () => ({ ...chosenPlace(), profile: choice.profile });

function chosenPlace() {
  const { place, isShared, window, handle, url, headless, phone, serial } = choice;
  if (place === "window" && isShared) return { name: t("The shared screen") };
  if (place === "window" && window !== undefined) return { name: window, window, handle };
  if (place === "address" && url.trim()) return { name: url.trim(), url, headless, phone };
  if (place === "phone" && serial) return { name: serial, android: true, serial };
  throw new Refused(t("Choose a game first."));
}

export function makePicker() {
  const body = h("div", { class: "stack" });
  const bodies = { window: () => listing("windows", windows), address, phone: () => listing("phones", phones) };
  function show(place) {
    choose({ place });
    fill(body, bodies[place]());
  }
  show(choice.place);
  const places = { window: t("Window"), address: t("Address"), phone: t("Phone") };
  const where = segments("place", t("Where the game is"), places, choice.place, show);
  return h("fieldset", { class: "stack" }, where, body, calibrations());
}
