// Elements and the page's components. Text only ever becomes text nodes, so nobody's words can become markup.

import { Refused } from "./server.js";
import { sentence } from "./words.js";

const SVG = "http://www.w3.org/2000/svg";

const isGiven = (value) => value !== undefined && value !== null && value !== false && value !== "";

/** Replaces the children. Those that are false, null or empty are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Number.POSITIVE_INFINITY).filter(isGiven));
  return element;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes || {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** As in h("p", { class: "note", onclick: act }, "text", child). */
export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) => build(document.createElementNS(SVG, tag), attributes, children);

const ICONS = {
  play: "M8 5v14l11-7z",
  stop: "M7 7h10v10H7z",
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3z",
  solve: "M4 5h16v14H4zM4 16l5-5 4 4 3-3 4 4M15.5 8.5h.01",
  fix: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  calibrate: "M12 2v5M12 17v5M2 12h5M17 12h5M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14z",
  report: "M6 21V4h12l-3 4 3 4H6",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  refresh: "M19 12a7 7 0 1 1-2.2-5.1M19 4v4h-4",
  theme: "M20 14A8 8 0 0 1 10 4a8 8 0 1 0 10 10z",
  window: "M3 5h18v14H3zM3 9h18",
  collect: "M4 8h12v12H4zM8 4h12v12",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export const card = (title, ...children) => h("section", { class: "card" }, title && h("h2", null, title), ...children);

/** `tone` is plain, good, warning or bad. */
export const notice = (tone, ...children) => h("div", { class: `notice ${tone}` }, ...children);

export const waiting = (text) => h("p", { class: "waiting" }, h("span", { class: "spinner" }), text);

export const empty = (iconName, title, ...children) =>
  h("div", { class: "empty" }, icon(iconName), h("h2", null, title), ...children);

export const field = (label, control) => h("label", { class: "field" }, h("span", null, label), control);

export const tick = (label, attributes) =>
  h("label", { class: "tick" }, h("input", { type: "checkbox", ...attributes }), label);

/** Radio buttons in a row. `options` maps each value to its label. */
export function segments(name, label, options, chosen, choose) {
  const radios = Object.entries(options).map(([value, text]) => {
    const radio = h("input", { type: "radio", name, value, checked: value === chosen, onchange: () => choose(value) });
    return h("label", null, radio, h("span", null, text));
  });
  return h("div", { class: "segments", role: "radiogroup", "aria-label": label }, radios);
}

/** A place where what went wrong is said. `attempt` runs an action, and shows there why it was refused. */
export function complaints() {
  const element = h("div", { role: "alert" });
  async function attempt(action) {
    fill(element);
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(element, notice("bad", sentence(error.said)));
    }
  }
  return { element, attempt };
}

/** It shows that it is busy, and takes no second press, until `action` has settled. */
export function button(label, action, { iconName, ...attributes } = {}) {
  async function press() {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await action();
    } finally {
      element.ariaBusy = null;
    }
  }
  const element = h("button", { type: "button", onclick: press, ...attributes }, iconName && icon(iconName), label);
  return element;
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows the view of that name. */
export function go(view) {
  location.hash = view;
}
