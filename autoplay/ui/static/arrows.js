// A hint's moves, drawn over the game.

import { svg } from "./dom.js";

const MOST_MOVES = 200; // past that, the numbers would hide the board
const SHARES = [0.5, 0.3, 0.7, 0.15, 0.85]; // along its move, where a number may go
const LANE = 1.9; // widths of the arrow between two moves along one way

const distance = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);

/** The point that is this share of the way along. */
function along(points, share) {
  const legs = points.slice(1).map((point, index) => distance(points[index], point));
  let left = share * legs.reduce((sum, leg) => sum + leg, 0);
  for (const [index, leg] of legs.entries()) {
    const [from, to] = points.slice(index);
    if (leg && left <= leg) return from.map((part, axis) => part + ((to[axis] - part) * left) / leg);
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

/** Short of both ends, so that it is plain where one move stops and the next begins. */
const shortened = (points) => Array.from({ length: 13 }, (_, index) => along(points, 0.2 + index / 20));

/** Tiles pass the same way again and again. Each such move gets a lane, and the route ends where none is left. */
function inLanes(route, gap, mostLanes) {
  const used = new Map();
  const moves = [];
  for (const points of route.slice(0, MOST_MOVES)) {
    const [from, to] = [points[0], points.at(-1)].toSorted((a, b) => Math.round(a[0] - b[0]) || a[1] - b[1]);
    const way = [from, along(points, 0.5), to].flat().map(Math.round).join();
    const lane = used.get(way) ?? 0;
    if (lane === mostLanes) break;
    used.set(way, lane + 1);
    const aside = (Math.ceil(lane / 2) * (lane % 2 ? gap : -gap)) / (distance(from, to) || 1);
    moves.push(shortened(points).map(([x, y]) => [x + aside * (from[1] - to[1]), y + aside * (to[0] - from[0])]));
  }
  return moves;
}

/** Each move's number, where no earlier one is if there is such a place. */
function numbers(moves, radius) {
  const taken = [];
  return moves.map((points, index) => {
    const places = SHARES.map((share) => along(points, share));
    const [x, y] = places.find((one) => taken.every((other) => distance(one, other) > 1.9 * radius)) ?? places[0];
    taken.push([x, y]);
    const label = svg("text", { x, y, "font-size": 1.2 * radius }, `${index + 1}`);
    return svg("g", { class: "number" }, svg("circle", { cx: x, cy: y, r: radius }), label);
  });
}

/** The shapes, and how many moves they show. `size` is the frame's. */
export function arrows({ route, unit }, size, isWhole) {
  if (!route.length) return { drawn: [], count: 0 };
  const side = Math.max(...size);
  const lengths = route.slice(0, MOST_MOVES).map((points) => 2 * distance(points[0], along(points, 0.5)));
  const shortest = Math.min(...lengths);
  const width = Math.min(Math.max(shortest / 7, side / 150), side / 55);
  if (!isWhole) return { drawn: [arrow(route[0], width, "next")], count: 1 };
  const gap = LANE * width;
  const moves = inLanes(route, gap, Math.max(2, Math.floor(unit / gap)));
  const later = moves.slice(1).map((points) => arrow(points, 0.4 * width, "later"));
  return { drawn: [later, arrow(route[0], 0.7 * width, "next"), numbers(moves, width)], count: moves.length };
}
