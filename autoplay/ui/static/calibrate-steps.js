// The steps of a calibration, beside its picture: the box, what is read, examples, and saving.

import { button, card, complaints, field, fill, h, notice, svg } from "./dom.js";
import { makePad } from "./pad.js";
import { post, Refused, state } from "./server.js";
import { doubts, shapes } from "./stage.js";
import { say, sentence, t } from "./words.js";

const KEYS = { " ": "space", Escape: "esc" }; // those that an action names otherwise than a browser does
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

let draft = {}; // what has been typed since the server's last answer. It outlasts a change of view or language

const boxOf = ([[ax, ay], [bx, by]]) => [Math.min(ax, bx), Math.min(ay, by), Math.abs(bx - ax), Math.abs(by - ay)];
const typed = (numbers) => numbers.map(Math.floor).join(",");

/** Null unless the text has so many. */
function numbersIn(text, count) {
  const numbers = text
    .trim()
    .split(/[\s,，]+/)
    .map(Number);
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : null;
}

const outlined = ([x, y, width, height]) =>
  ["halo", "cross"].map((part) => svg("rect", { class: part, x, y, width, height }));

function pin([x, y], number, size) {
  const [cx, cy] = [x + 1.6 * size, y - 1.6 * size];
  const tag = svg(
    "g",
    { class: "number" },
    svg("circle", { cx, cy, r: size }),
    svg("text", { x: cx, y: cy, "font-size": 1.3 * size, stroke: "none" }, `${number}`),
  );
  return [["halo", "cross"].map((part) => svg("circle", { class: part, cx: x, cy: y, r: size / 2 })), tag];
}

function keyOf({ key, ctrlKey, altKey }) {
  const name = KEYS[key] ?? key.replace("Arrow", "").toLowerCase();
  return [ctrlKey && "ctrl", altKey && "alt", name].filter(Boolean).join("+");
}

export function makeSteps({ examples, profiles }, takeAnother) {
  const { element: complaint, attempt } = complaints();
  const pad = makePad(t("The picture, on which to mark the board"), (action) => action());
  const prompt = h("p", { class: "prompt", role: "status" });
  const trail = h("ol", { class: "trail" });
  const body = h("fieldset", { class: "stack" });
  const name = h("span", { class: "muted name" });
  const another = button(t("Another picture"), takeAnother, { class: "quiet" });
  let shown;
  let work;
  let isOurChange = false;
  let redraw; // the marks, with the same question
  let pins = () => []; // the points that this step marks

  async function change(path, more) {
    body.ariaBusy = "true";
    isOurChange = true;
    await attempt(() => post(`calibration/${path}`, { version: shown.version, ...more() }));
    body.ariaBusy = null;
  }

  const goTo = (step) => change("go", () => ({ step }));
  const back = () => button(t("Back to the box"), () => goTo("box"), { class: "quiet" });

  function box() {
    const numbers = numbersIn(draft.box, 4);
    if (!numbers) throw new Refused(t("Drag a box round the board, or type its four numbers."));
    return numbers;
  }

  function marks(corners) {
    const place = corners ? boxOf(corners) : numbersIn(draft.box, 4);
    const size = Math.max(...work.size) / 50;
    const isOfUse = place && Math.min(...place.slice(2)) >= 0 && ["box", "teach"].includes(shown.step);
    return [isOfUse && outlined(place), pins().map((point, index) => point && pin(point, index + 1, size))];
  }

  /** Says what the picture is for now. `done` gets so many points. */
  function ask(text, count = 0, done = null) {
    fill(prompt, text);
    prompt.classList.toggle("asks", count > 0);
    pad.ask({ takes: count ? Array(count).fill("point") : ["spot"], done, preview: marks }); // there are no spots
    redraw = () => ask(text, count, done);
  }

  /** A control for `holder[key]`, in which Enter does `submit`. */
  function entry(holder, key, submit, attributes) {
    const isLong = Boolean(attributes?.rows);
    const control = h(isLong ? "textarea" : "input", {
      type: !isLong && "text",
      spellcheck: "false",
      autocomplete: "off",
      oninput() {
        holder[key] = control.value;
        fill(complaint);
        redraw();
      },
      onkeydown: (event) =>
        event.key === "Enter" && !event.isComposing && (!isLong || event.ctrlKey || event.metaKey) && submit.click(),
      ...attributes,
    });
    control.value = holder[key] ?? "";
    return control;
  }

  function write(control, text) {
    control.value = text;
    control.dispatchEvent(new Event("input"));
  }

  function boxStep() {
    const read = button(t("Read it"), () => change("read", () => ({ box: box() })), { class: "primary" });
    const control = entry(draft, "box", read, { placeholder: "50,120,420,420" });
    ask(t("Drag a box round the board, or choose two opposite corners."), 2, (corners) => {
      write(control, typed(boxOf(corners)));
      read.click();
    });
    const help = h(
      "p",
      { class: "muted" },
      t("For tiles, blocks and cells, make it fit the outer edges of the cells."),
    );
    return [help, field(t("The box: left, top, width, height"), control), read];
  }

  function reading() {
    const title = shown.isTaught ? t("The new profile reads:") : t("It reads:");
    const doubt = !shown.solvable && notice("warning", t("That has no solution, so it may be misread."));
    return [notice("accent", h("strong", null, title), " ", sentence(shown.what)), doubt];
  }

  function checkStep() {
    ask(t("Compare what is drawn with the game. Is it right?"));
    const yes = button(t("It is right"), () => goTo("finish"), { class: "primary" });
    return [
      reading(),
      h(
        "div",
        { class: "row even" },
        yes,
        button(t("It is wrong"), () => goTo("teach")),
      ),
      back(),
    ];
  }

  /** The picture is asked for one point after another. */
  function questions(submit) {
    const asked = examples[draft.kind];
    const points = asked.filter((example) => example.is_point);
    const controls = new Map();
    function askFor(example) {
      if (!example) return ask(t("When the examples are given, press “Try it”."));
      ask(sentence(example.question), 1, ([point]) => {
        write(controls.get(example), typed(point));
        askFor(points.slice(points.indexOf(example) + 1).find(isOpen));
      });
    }
    const isOpen = (example) => !draft.answers[example.name];
    pins = () => points.map((example) => numbersIn(draft.answers[example.name] ?? "", 2));
    askFor(points.find(isOpen));
    return asked.map((example) => {
      const attributes = example.is_point
        ? { placeholder: "X,Y", onfocus: () => askFor(example) }
        : { rows: 6, wrap: "off" };
      const number = example.is_point ? `${points.indexOf(example) + 1}. ` : "";
      controls.set(example, entry(draft.answers, example.name, submit, attributes));
      return field(number + say(example.question), controls.get(example));
    });
  }

  function teachStep() {
    const told = () => ({ box: box(), kind: draft.kind, answers: draft.answers });
    const submit = button(t("Try it"), () => change("teach", told), { class: "primary" });
    const asked = h("div", { class: "stack" }, questions(submit));
    function onchange({ target }) {
      draft.kind = target.value;
      fill(asked, questions(submit));
    }
    const options = state.kinds.map(({ name, label }) =>
      h("option", { value: name, selected: name === draft.kind }, say(label)),
    );
    const title = shown.isTaught ? t("Still not read.") : t("Not read.");
    const refusal = shown.refusal && notice("warning", h("strong", null, title), " ", sentence(shown.refusal));
    return [refusal, field(t("Kind of puzzle"), h("select", { onchange }, options)), asked, submit, back()];
  }

  function action(key, label, submit) {
    const control = entry(draft, key, submit, { placeholder: t("Optional") });
    const rest = () => ask(t("Give it a name, and save it."));
    function add(step) {
      rest();
      write(control, `${control.value} ${step}`.trim());
      control.focus();
    }
    function point() {
      ask(t("Click the place in the picture."), 1, ([place]) => add(`click:${typed(place)}`));
      pad.focus();
    }
    let listens = false;
    function listen(is) {
      listens = is;
      press.ariaPressed = `${is}`;
      if (is) ask(t("Press the key now. Tab cancels."));
      else rest();
    }
    function onkeydown(event) {
      if (!listens || event.key === "Tab" || MODIFIERS.includes(event.key)) return;
      event.preventDefault();
      add(`key:${keyOf(event)}`);
    }
    const press = button(t("Add a key"), () => [press.focus(), listen(true)], {
      onkeydown,
      onblur: () => listens && listen(false),
    });
    rest();
    const buttons = h("div", { class: "row even" }, button(t("Add a click"), point), press);
    return h("div", { class: "stack tight", role: "group", "aria-label": label }, field(label, control), buttons);
  }

  function finishStep() {
    const told = () => ({ name: draft.name, next: draft.next, reset: draft.reset });
    const save = button(t("Save"), () => change("save", told), { iconName: "save", class: "primary" });
    const clicks = () => `${draft.next} ${draft.reset}`.match(/(?<=click:)\S+/g) ?? [];
    pins = () => clicks().map((text) => numbersIn(text, 2));
    const list = h(
      "datalist",
      { id: "profiles" },
      profiles.map((value) => h("option", { value })),
    );
    return [
      h("p", { class: "muted" }, t("It finds the usual buttons by itself. Fill these in only if the game needs it.")),
      action("next", t("To start the next level"), save),
      action("reset", t("To restart a level"), save),
      field(t("The profile's name"), entry(draft, "name", save, { list: "profiles" })),
      list,
      h("p", { class: "muted" }, t("A profile that has this name already is updated, and keeps its other settings.")),
      save,
      back(),
    ];
  }

  function savedStep() {
    ask(t("This is what the profile reads."));
    const use = shown.hasTitle
      ? h("p", null, t("It will be used whenever this game is played."))
      : [
          h(
            "p",
            null,
            t(
              "A picture has no window's title to know the game by. Choose this name when you play or solve, or give it:",
            ),
          ),
          h("pre", null, `autoplay play --profile ${shown.name}`),
        ];
    const again = !state.closed && button(t("Calibrate it again"), () => goTo("box"));
    return [notice("good", h("strong", null, t("Saved as {name}.", { name: shown.name }))), use, again];
  }

  function showTrail() {
    const labels = { box: t("Box"), teach: t("Examples"), check: t("Check"), finish: t("Save") };
    const current = shown.step === "saved" ? "finish" : shown.step;
    fill(
      trail,
      Object.entries(labels).map(([step, label]) => h("li", { "aria-current": step === current && "step" }, label)),
    );
  }

  function newDraft({ version, box, kind, answers, actions, name }) {
    const [next, reset] = [actions.next.join(" "), actions.reset.join(" ")];
    return {
      version,
      box: box?.join(",") ?? "",
      kind: kind ?? state.kinds[0].name,
      answers: { ...answers },
      next,
      reset,
      name,
    };
  }

  const picture = card(null, h("div", { class: "heading" }, name, another), prompt, pad.element);
  picture.classList.add("wide");
  return {
    element: h("div", { class: "columns has-result calibrating" }, card(null, trail, body, complaint), picture),
    show(fresh, freshWork) {
      const hasClosed = state.closed && !another.hidden;
      if (fresh.version === shown?.version && !hasClosed) return;
      [shown, work] = [fresh, freshWork];
      if (draft.version !== shown.version) draft = newDraft(shown);
      another.hidden = Boolean(state.closed);
      pins = () => [];
      fill(name, work.name);
      fill(complaint);
      showTrail();
      const drawn = shown.step === "teach" ? [] : shown.shapes; // they would hide what is to be pointed at
      pad.show(
        { source: work.source, size: work.size, view: [0, 0, ...work.size] },
        shapes(drawn),
        doubts(shown.doubts),
      );
      fill(
        body,
        { box: boxStep, check: checkStep, teach: teachStep, finish: finishStep, saved: savedStep }[shown.step](),
      );
      if (isOurChange) body.querySelector("input, select, button")?.focus({ preventScroll: true });
      isOurChange = false;
    },
  };
}
