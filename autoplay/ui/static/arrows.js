// A hint's moves, drawn over the game.

import { svg } from "./dom.js";

const MOST_NUMBERED = 60; // past that, numbers would hide the board
const SHARES = [0.5, 0.3, 0.7, 0.15, 0.85]; // along its move, where a number may go

const distance = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);

/** The point that is this share of the way along. */
function along(points, share) {
  const legs = points.slice(1).map((point, index) => distance(points[index], point));
  let left = share * legs.reduce((sum, leg) => sum + leg, 0);
  for (const [index, leg] of legs.entries()) {
    if (leg && left <= leg)
      return points[index].map((from, axis) => from + ((points[index + 1][axis] - from) * left) / leg);
    left -= leg;
  }
  return points.at(-1);
}

function arrow(points, width, className) {
  const [x, y] = points.at(-1);
  const [fromX, fromY] = along(points, 0.95);
  const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${degrees}) scale(${width})`;
  const line = { points: points.join(" ") };
  return svg(
    "g",
    { class: `move ${className}` },
    svg("polyline", { ...line, class: "halo", "stroke-width": 1.6 * width }),
    svg("path", { d: "M1 0L-2.2 -1.7v3.4z", transform, class: "head" }),
    svg("polyline", { ...line, "stroke-width": width }),
    className === "next" && svg("circle", { cx: points[0][0], cy: points[0][1], r: 1.2 * width }),
  );
}

/** Each move's number, where no earlier one is. A move that finds no room gets its own later. */
function numbers(route, radius) {
  const taken = [];
  return route.slice(0, MOST_NUMBERED).map((points, index) => {
    const places = SHARES.map((share) => along(points, share));
    const place = places.find((one) => taken.every((other) => distance(one, other) > 2 * radius));
    if (!place) return null;
    taken.push(place);
    const [x, y] = place;
    const label = svg("text", { x, y, "font-size": 1.2 * radius }, `${index + 1}`);
    return svg("g", { class: "number" }, svg("circle", { cx: x, cy: y, r: radius }), label);
  });
}

/** `size` is the frame's. */
export function arrows({ route, unit }, size, isWhole) {
  if (!route.length) return [];
  const side = Math.max(...size);
  const width = Math.min(Math.max(unit / 8, side / 110), side / 60);
  const [next, ...later] = route;
  if (!isWhole) return [arrow(next, width, "next")];
  return [
    later.map((points) => arrow(points, width / 2, "later")),
    arrow(next, width, "next"),
    numbers(route, 1.4 * width),
  ];
}
