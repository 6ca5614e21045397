// The page's own words are looked up here. The server sends each of its messages in every language.

const LANGUAGE = "language";
let catalogs = {};

function preferred() {
  const known = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code === "zh" || code === "en");
  return localStorage.getItem(LANGUAGE) ?? known ?? "en";
}

export let language = preferred();

export function setCatalogs(all) {
  catalogs = all;
}

export function setLanguage(code) {
  language = code;
  localStorage.setItem(LANGUAGE, code);
}

/** One of the page's texts. The template must be a literal, since the catalog is checked against these calls. */
export const t = (template, values = {}) =>
  (catalogs[language]?.[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** A message from the server, or other people's text, which stays as it is. */
export const say = (message) => (typeof message === "string" ? message : (message?.[language] ?? ""));

/** The same, as a whole sentence. */
export function sentence(message) {
  const text = say(message);
  const stop = language === "zh" && typeof message !== "string" ? "。" : ".";
  const isClosed = /[.。!?！？]$|\n/.test(text);
  return text && capital(text) + (isClosed ? "" : stop);
}

export const capital = (text) => text.replace(/^(?!autoplay|adb)[a-z]/, (letter) => letter.toUpperCase());
