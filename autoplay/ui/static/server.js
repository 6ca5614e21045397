// Requests, and the state that all tabs share.

import { t } from "./words.js";

const RETRY = 1500; // milliseconds

/** Its `said` is a message for `say` or `sentence`. */
export class Refused extends Error {
  constructor(said) {
    super("refused");
    this.said = said;
  }
}

/** What `api/about` gives, and the parts that the server publishes: `run`, `levels`, `live`, `work` and others. */
export const state = { isConnected: true };

export async function request(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch {
    throw new Refused(t("autoplay does not answer."));
  }
  if (response.ok) return response;
  const body = await response.json().catch(() => ({ error: t("autoplay does not answer.") }));
  throw new Refused(body.error);
}

export const posting = (body) => ({ method: "POST", body: JSON.stringify(body ?? {}) });
export const get = async (path, query) => (await request(`${path}?${new URLSearchParams(query)}`)).json();
export const post = async (path, body) => (await request(path, posting(body))).json();

/** Puts a picture or a text on the desk. `readAs` may hold a `kind` or a `profile`. */
export async function upload(blob, name, readAs) {
  if (blob.size > state.mostBytes) {
    throw new Refused(t("It is larger than {megabytes} MB.", { megabytes: state.mostBytes / 1e6 }));
  }
  try {
    await blob.slice(0, 1).arrayBuffer();
  } catch {
    throw new Refused(t("It is a folder, or a file that cannot be opened."));
  }
  await request(`work?${new URLSearchParams({ name, ...readAs })}`, { method: "POST", body: blob });
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const visibilityChange = () =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

/** Calls `changed` with the names of the parts that are new. A hidden tab waits, as a browser has few connections. */
export async function follow(changed) {
  let version = -1;
  let asking;
  document.addEventListener("visibilitychange", () => document.hidden && version >= 0 && asking?.abort());
  while (!state.closed) {
    if (document.hidden && version >= 0) await visibilityChange();
    asking = new AbortController();
    let parts;
    try {
      const news = await (await request(`state?since=${version}`, { signal: asking.signal })).json();
      version = news.version;
      parts = { ...news.parts, isConnected: true };
    } catch {
      parts = { isConnected: asking.signal.aborted };
    }
    Object.assign(state, parts);
    changed(new Set(Object.keys(parts)));
    if (!state.isConnected) await pause(RETRY);
  }
}
