// The frame around the views: tabs, language, theme, and the news from the server.

import { mountCalibrate } from "./calibrate.js";
import { button, fill, h, icon, notice } from "./dom.js";
import { mountFix } from "./fix.js";
import { acceptPastesAndDrops } from "./intake.js";
import { mountHint, mountPlay } from "./live.js";
import { mountReport } from "./report.js";
import { isRunning } from "./run.js";
import { follow, get, post, state } from "./server.js";
import { mountSolve } from "./solve.js";
import { language, setCatalogs, setLanguage, t } from "./words.js";

const THEME = "theme";

// A view is mounted with its root, and a signal that is aborted when it is left. It returns its `update`, which is
// called at once, and then with the names of the parts of the state that have changed.
const views = () => ({
  play: { label: t("Auto-play"), mount: mountPlay },
  hint: { label: t("Hint"), mount: mountHint },
  solve: { label: t("Solve"), mount: mountSolve },
  fix: { label: t("Fix"), mount: mountFix },
  calibrate: { label: t("Calibrate"), mount: mountCalibrate },
  report: { label: t("Report"), mount: mountReport },
});

const [header, banner, main] = ["header", "#banner", "main"].map((selector) => document.querySelector(selector));
let current;

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem(THEME, dataset.theme);
}

function switchLanguage() {
  setLanguage(language === "zh" ? "en" : "zh");
  show();
  header.querySelector("#language").focus();
}

function showHeader(name) {
  const tabs = Object.entries(views()).map(([view, { label }]) =>
    h("a", { href: `#${view}`, "aria-current": view === name && "page" }, icon(view), label),
  );
  const [other, code] = language === "zh" ? ["English", "en"] : ["中文", "zh-CN"];
  const theme = t("Light or dark");
  fill(
    header,
    h("h1", null, h("img", { src: "logo.svg", alt: "" }), "autoplay"),
    h("nav", null, tabs),
    button(other, switchLanguage, { id: "language", class: "quiet", lang: code }),
    button("", switchTheme, { iconName: "theme", class: "quiet", "aria-label": theme, title: theme }),
  );
}

function news() {
  if (state.closed) return notice("good", t("That is done, and autoplay has ended. You can close this page."));
  if (!state.isConnected) return notice("bad", t("autoplay has ended. Start it again with “autoplay ui”."));
  const isOutOfSight = isRunning() && !["play", "hint"].includes(current.name);
  if (!isOutOfSight) return null;
  const link = h("a", { href: state.run.mode === "hint" ? "#hint" : "#play" }, t("A run is going on."));
  return notice("advice accent", link, button(t("Stop"), stop, { iconName: "stop", class: "danger" }));
}

const stop = () => post("run/stop").catch(() => null); // if the server has gone, so has the run

function showNews() {
  const fresh = h("div", null, news());
  if (!fresh.isEqualNode(banner.firstChild)) fill(banner, fresh);
}

function wantedView() {
  const name = location.hash.slice(1);
  if (Object.hasOwn(views(), name)) return name;
  return state.run?.mode === "hint" ? "hint" : "play";
}

function show() {
  const name = wantedView();
  const { label, mount } = views()[name];
  current?.leaving.abort();
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  document.title = `${label} · autoplay`; // by this ending the list of windows leaves the page out
  showHeader(name);
  const leaving = new AbortController();
  current = { name, leaving, update: mount(fill(main), leaving.signal) };
  current.update(new Set(Object.keys(state)));
  showNews();
}

function changed(parts) {
  if (!current) return show();
  current.update(parts);
  showNews();
}

if (localStorage.getItem(THEME)) document.documentElement.dataset.theme = localStorage.getItem(THEME);
Object.assign(state, await get("about"));
setCatalogs(state.catalogs);
acceptPastesAndDrops();
addEventListener("hashchange", () => {
  show();
  main.focus({ preventScroll: true });
});
follow(changed);
