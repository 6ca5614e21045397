// A stage on which spots and points are picked: by pointer, by touch or by keyboard.
// Whatever takes two picks can be dragged, or else picked one after the other.

import { fill, h, svg } from "./dom.js";
import { makeStage } from "./stage.js";
import { capital, say, t } from "./words.js";

const FINGER = 22; // screen pixels: the least reach of a spot
const DRAG = 8; // screen pixels: less is a click
const STRIDE = 12; // screen pixels that an arrow key moves a point, and with Shift
const FINE_STRIDE = 2;
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TURNS = { PageUp: -1, PageDown: 1 };

const distance = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const within = (box, point) => point.map((at, axis) => clamp(at, box[axis], box[axis] + 0.9999 * box[axis + 2]));
const courseOf = ({ course, place }) => (course.length ? course : [place, place]);

function gapToLeg(point, [ax, ay], [bx, by]) {
  const [across, down] = [bx - ax, by - ay];
  const share = clamp(((point[0] - ax) * across + (point[1] - ay) * down) / (across ** 2 + down ** 2 || 1), 0, 1);
  return distance(point, [ax + share * across, ay + share * down]);
}

function gapTo(spot, point) {
  const course = courseOf(spot);
  return Math.min(...course.slice(1).map((end, leg) => gapToLeg(point, course[leg], end)));
}

/** The index of the least cost, or -1 if none is finite. */
const cheapest = (costs) => (costs.some(Number.isFinite) ? costs.indexOf(Math.min(...costs)) : -1);

/** The next spot in that direction. One that lies straight ahead is preferred to a nearer one at the side. */
function spotTowards(spots, [x, y], [wayX, wayY]) {
  const costs = spots.map(({ place, radius }) => {
    const ahead = (place[0] - x) * wayX + (place[1] - y) * wayY;
    const aside = Math.abs((place[0] - x) * wayY - (place[1] - y) * wayX);
    return ahead > radius / 10 ? ahead + 2 * aside : Number.POSITIVE_INFINITY;
  });
  return cheapest(costs);
}

/**
 * `inTurn` runs a function once earlier edits have been answered, so that a quick second click meets the new spots.
 * A pick is a spot's index or a point. The cursor is where the next one would be: `{ point, index }`.
 */
export function makePad(label, inTurn) {
  const stage = makeStage(label);
  const marks = svg("g", { class: "marks" });
  const position = h("p", { class: "muted position", "aria-live": "polite" });
  const surface = h("div", { class: "pad", role: "application", tabindex: 0, "aria-label": label }, stage.element);
  let task = { takes: [], spots: [] };
  let view = [0, 0, 1, 1];
  let whole = view; // more than the view can be seen, where the stage is of another shape
  let picked = [];
  let cursor = null;
  let press = null;
  stage.element.append(marks);

  const pixel = () => 1 / (stage.element.getScreenCTM()?.a || 1); // of the screen, in the picture's
  const wantsSpot = (turn = picked.length) => task.takes[turn] === "spot";
  const onSpot = (index) => (task.spots[index] ? { index, point: task.spots[index].place } : null);

  function at(point, turn) {
    if (!wantsSpot(turn)) return { point: within(whole, point) };
    const least = FINGER * pixel();
    const costs = task.spots.map((spot) => {
      const gap = gapTo(spot, point);
      return gap < Math.max(Math.SQRT2 * spot.radius, least) ? gap : Number.POSITIVE_INFINITY;
    });
    return onSpot(cheapest(costs));
  }

  function mark({ index, point }, className) {
    const spot = task.spots[index];
    if (spot)
      return svg("polyline", { class: className, points: courseOf(spot).join(" "), "stroke-width": 2 * spot.radius });
    const transform = `translate(${point}) scale(${pixel()})`;
    return ["halo", "cross"].map((part) => svg("path", { class: part, d: "M-12 0h24M0 -12v24", transform }));
  }

  function draw() {
    const places = [...picked, cursor].filter(Boolean).map(({ point }) => point);
    const band = places.length === 2 && svg("polyline", { class: "band", points: places.join(" ") });
    const preview = task.preview ? task.preview(places.length === 2 ? places : null) : band;
    fill(
      marks,
      preview,
      picked.map((one) => mark(one, "picked")),
      cursor && mark(cursor, "cursor"),
    );
    const words = capital(say(task.spots[cursor?.index]?.label));
    if (position.textContent !== words) position.textContent = words;
  }

  async function pick(chosen) {
    const all = chosen ? [...picked, chosen] : [];
    const isComplete = all.length === task.takes.length;
    picked = isComplete ? [] : all;
    cursor = chosen && (wantsSpot() === Object.hasOwn(chosen, "index") ? chosen : at(chosen.point));
    draw();
    if (chosen && isComplete) await task.done(all.map(({ index, point }) => index ?? point));
  }

  function onpointerdown(event) {
    const isFirstFinger = event.isPrimary && event.button === 0;
    press = isFirstFinger ? { screen: [event.clientX, event.clientY], point: stage.pointOf(event) } : null;
    if (press) surface.setPointerCapture(event.pointerId);
  }

  function onpointermove(event) {
    const point = stage.pointOf(event);
    const from = press?.point;
    const beginsDrag = press && !press.isDrag && distance(press.screen, [event.clientX, event.clientY]) > DRAG;
    if (beginsDrag) press.isDrag = true;
    inTurn(() => {
      if (beginsDrag && task.takes.length === 2 && !picked.length) picked = [at(from, 0)].filter(Boolean);
      cursor = at(point);
      draw();
    });
  }

  function onpointerup(event) {
    const point = stage.pointOf(event);
    const released = press;
    press = null;
    if (released) inTurn(() => (!released.isDrag || picked.length || task.takes.length === 1) && pick(at(point)));
  }

  function cancel() {
    press = null;
    picked = [];
    draw();
  }

  function moveBy(key, isFine) {
    const from = cursor?.point ?? [view[0] + view[2] / 2, view[1] + view[3] / 2];
    const stride = (isFine ? FINE_STRIDE : STRIDE) * pixel();
    if (!wantsSpot())
      return {
        point: within(
          view,
          from.map((along, axis) => along + (WAYS[key]?.[axis] ?? 0) * stride),
        ),
      };
    if (cursor?.index === undefined) return onSpot(0);
    if (key in WAYS) return onSpot(spotTowards(task.spots, from, WAYS[key])) ?? cursor;
    return onSpot((cursor.index + TURNS[key] + task.spots.length) % task.spots.length);
  }

  function onkeydown(event) {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in WAYS || key in TURNS) {
      inTurn(() => {
        cursor = moveBy(key, shiftKey);
        draw();
      });
    } else if (key === "Enter" || key === " ") inTurn(() => cursor && pick(cursor));
    else if (key === "Escape") cancel();
    else return;
    event.preventDefault();
  }

  const listeners = { onpointerdown, onpointermove, onpointerup, onpointercancel: cancel, onkeydown };
  for (const [name, listener] of Object.entries(listeners)) surface.addEventListener(name.slice(2), listener);
  const keys = t(
    "Arrow keys move, with Shift in fine steps. Page Up and Page Down go through every part. Enter chooses, and Escape cancels.",
  );

  return {
    element: h("div", { class: "stack tight" }, surface, position, h("p", { class: "muted keys" }, keys)),
    focus: () => surface.focus({ preventScroll: true }),
    /** As a stage's, but `view` must be given. */
    show(picture, ...children) {
      view = picture.view;
      whole = picture.size ? [0, 0, ...picture.size] : view;
      stage.show(picture, ...children);
    },
    /** `done` gets a pick for each of `takes`. `preview` may draw what two places would give, or else what stands. */
    ask({ takes, spots = [], done, preview }) {
      task = { takes, spots, done, preview };
      picked = [];
      // Two lines may cross at their middles, so the place alone does not say which the cursor was on.
      const hasStayed = cursor && wantsSpot() && distance(spots[cursor.index]?.place ?? [], cursor.point) === 0;
      cursor = hasStayed ? cursor : cursor && at(cursor.point);
      surface.classList.toggle("drags", takes.length === 2);
      draw();
    },
    moveTo(index) {
      cursor = onSpot(index);
      draw();
    },
  };
}
