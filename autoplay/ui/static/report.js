// The view that shows what a problem's archive would hold, and then saves it.

import { button, card, complaints, download, fill, h, tick, waiting } from "./dom.js";
import { post, posting, request } from "./server.js";
import { capital, say, t } from "./words.js";

const size = (bytes) => (bytes < 1000 ? `${bytes} B` : `${Math.round(bytes / 1000)} kB`);

function item(listing, { name, about, bytes }, attempt) {
  const path = `problem/part?${new URLSearchParams({ listing, name })}`;
  const heading = h(
    "div",
    { class: "heading" },
    tick(capital(say(about)), { checked: true, value: name }),
    h("span", { class: "muted" }, `${name}, ${size(bytes)}`),
  );
  if (name.endsWith(".png")) return h("li", null, heading, h("img", { src: `api/${path}`, alt: say(about) }));
  const text = h("pre", { tabindex: 0 });
  const ontoggle = () => attempt(async () => fill(text, await (await request(path)).text()));
  return h("li", null, heading, h("details", { ontoggle }, h("summary", null, t("Show")), text));
}

export function mountReport(root) {
  const { element: complaint, attempt } = complaints();
  const list = h("ul", { class: "parts" });
  let listing;

  async function refresh() {
    fill(list, h("li", null, waiting(t("Gathering…"))));
    const answer = await post("problem").finally(() => fill(list));
    listing = answer.listing;
    const items = answer.parts.map((part) => item(listing, part, attempt));
    fill(list, items);
    save.disabled = false;
  }

  async function saveArchive() {
    const names = [...list.querySelectorAll("input:checked")].map(({ value }) => value);
    download(await (await request("problem/archive", posting({ listing, names }))).blob(), "autoplay-problem.zip");
  }

  const save = button(t("Save the archive"), () => attempt(saveArchive), {
    iconName: "save",
    class: "primary",
    disabled: true,
  });
  const side = card(
    t("Report a problem"),
    h("p", null, t("This saves one archive, which you can attach to a report. Nothing is sent anywhere.")),
    h("p", { class: "muted" }, t("Look through it first, and untick what you would rather keep to yourself.")),
    save,
    button(t("Refresh the list"), () => attempt(refresh), { iconName: "refresh", class: "quiet" }),
    complaint,
  );
  fill(root, h("div", { class: "columns" }, side, h("div", { class: "wide" }, card(t("What is in it"), list))));
  attempt(refresh);
  return () => {};
}
