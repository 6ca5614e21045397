// Starting from nothing, for a picture that was refused or wholly misread: the kind, its box, its rows and columns.

import { button, card, field, fill, h, notice, svg } from "./dom.js";
import { makePad } from "./pad.js";
import { state } from "./server.js";
import { doubts } from "./stage.js";
import { say, sentence, t } from "./words.js";

const USUAL_SIDE = 4;

const boxOf = ([[ax, ay], [bx, by]]) => [Math.min(ax, bx), Math.min(ay, by), Math.abs(bx - ax), Math.abs(by - ay)];

function ruled([x, y, width, height], rows, columns) {
  const across = Array.from({ length: rows + 1 }, (_, row) => `M${x} ${y + (height * row) / rows}h${width}`);
  const down = Array.from({ length: columns + 1 }, (_, column) => `M${x + (width * column) / columns} ${y}v${height}`);
  return ["halo", "cross"].map((part) => svg("path", { class: part, d: [...across, ...down].join("") }));
}

export function makeSetup(desk) {
  const pad = makePad(t("The picture, on which to mark the board"), desk.inTurn);
  const options = state.kinds.map(({ name, label }) => h("option", { value: name }, say(label)));
  const kind = h("select", { onchange: showKind }, options);
  const [rows, columns] = [h("select", { onchange: askForBox }), h("select", { onchange: askForBox })];
  const sides = h("div", { class: "row even" }, field(t("Rows"), rows), field(t("Columns"), columns));
  const help = h("p", { class: "muted" });
  const why = h("div");
  const back = button(t("Cancel"), () => desk.startOver(false));
  let shown;
  let box = null;

  const counts = () => ({ rows: Number(rows.value), columns: Number(columns.value) });

  async function begin() {
    if (await desk.change("begin", { kind: kind.value, box, ...counts() })) desk.startOver(false);
  }

  function askForBox() {
    if (sides.hidden) return pad.ask({ takes: ["spot"] }); // of which there are none
    function done(corners) {
      box = boxOf(corners);
      fill(desk.complaint);
      askForBox();
    }
    const preview = (corners) =>
      (corners || box) && ruled(corners ? boxOf(corners) : box, counts().rows, counts().columns);
    pad.ask({ takes: ["point", "point"], done, preview });
  }

  function showKind() {
    const allowed = shown.sides[kind.value];
    sides.hidden = !allowed;
    help.textContent = allowed
      ? t("Drag a box round the cells, or choose two opposite corners. Its lines should run between the cells.")
      : t("You will draw its parts on the picture.");
    for (const select of allowed ? [rows, columns] : []) {
      const chosen = allowed.includes(Number(select.value)) ? Number(select.value) : USUAL_SIDE;
      fill(
        select,
        allowed.map((side) => h("option", { selected: side === chosen }, `${side}`)),
      );
    }
    askForBox();
  }

  const actions = h(
    "div",
    { class: "row even" },
    button(t("Begin"), () => desk.inTurn(begin), { class: "primary" }),
    back,
  );
  return {
    element: h(
      "div",
      { class: "columns fixing" },
      card(t("Start from nothing"), why, field(t("Kind of puzzle"), kind), sides, help),
      card(null, pad.element),
      card(null, desk.complaint, actions),
    ),
    focus: () => kind.focus(),
    show(fresh, work) {
      shown = fresh;
      const cause = !shown.draft && (shown.error ?? work.error);
      back.hidden = !shown.draft;
      fill(why, cause && notice("warning", h("strong", null, t("Not read.")), " ", sentence(cause)));
      pad.show({ source: work.source, size: work.size, view: [0, 0, ...work.size] }, doubts(work.doubts));
      showKind();
    },
  };
}
