// The view in which a reading is fixed. It knows no kind of puzzle: the server says what the tools are.

import { card, complaints, empty, fill, h, waiting } from "./dom.js";
import { makeEditor } from "./fix-editor.js";
import { makeSetup } from "./fix-setup.js";
import { dropZone } from "./intake.js";
import { get, post, state } from "./server.js";
import { sentence, t } from "./words.js";

export function mountFix(root, leaving) {
  const { element: complaint, attempt } = complaints();
  let shown = null; // the drafts, as the server last gave them
  let isStartingOver = false;
  let part = null; // the editor or the set-up
  let queue = Promise.resolve();

  /** What the parts share. */
  const desk = {
    complaint,
    attempt,
    inTurn(action) {
      const result = queue.then(action);
      queue = result.catch(() => null); // a fault still reaches the console, through the result
      return result.then(() => null);
    },
    /** Returns whether the server took it. */
    async change(path, body) {
      let fresh;
      await attempt(async () => {
        fresh = await post(`fix/${path}`, { version: shown.version, ...body });
      });
      if (fresh) adopt(fresh);
      return Boolean(fresh);
    },
    startOver(is) {
      isStartingOver = is;
      fill(complaint);
      render();
      part?.focus();
    },
  };

  function adopt(fresh) {
    if (fresh.workNumber !== shown?.workNumber) fill(complaint);
    if (fresh.version !== shown?.version) isStartingOver = false;
    shown = fresh;
    render();
  }

  function showOnly(...children) {
    part = null;
    fill(root, card(null, ...children));
  }

  function welcome(text, wayOn = dropZone()) {
    showOnly(empty("fix", t("Fix a reading"), h("p", null, text), wayOn), complaint);
  }

  function render() {
    const { work } = state;
    if (leaving.aborted) return;
    if (!work) return welcome(t("Give a screenshot that was misread, or choose “Fix the reading” beside a live game."));
    if (work.stage === "reading" || shown?.workNumber !== work.number)
      return showOnly(waiting(t("Reading…")), complaint);
    if (!shown.draft && !work.source) {
      return welcome(sentence(shown.error ?? work.error), h("a", { href: "#solve" }, t("Change the text")));
    }
    const make = shown.draft && !isStartingOver ? makeEditor : makeSetup;
    if (part?.make !== make || part.workNumber !== work.number) {
      part = { ...make(desk), make, workNumber: work.number };
      fill(root, part.element);
    }
    part.show(shown, work);
  }

  function onkeydown(event) {
    const key = event.key.toLowerCase();
    const isOurs = (event.ctrlKey || event.metaKey) && ["z", "y"].includes(key) && part?.make === makeEditor;
    if (!isOurs || event.target.matches("input[type=text]")) return;
    event.preventDefault();
    desk.inTurn(() => desk.change(key === "y" || event.shiftKey ? "redo" : "undo"));
  }
  addEventListener("keydown", onkeydown, { signal: leaving });

  async function catchUp(isNewWork) {
    const isBehind = isNewWork || !shown || state.drafts > shown.version;
    if (!state.work || state.work.stage === "reading") return render();
    if (!isBehind) return;
    const fresh = await get("fix").catch(() => null); // the desk was cleared meanwhile, or the server has gone
    if (fresh) adopt(fresh);
  }

  render();
  return function update(parts) {
    if (parts.has("work") || parts.has("drafts")) desk.inTurn(() => catchUp(parts.has("work")));
  };
}
