// Steps through a solution. `data` and `words` come from the functions of those names in __init__.py.
// At step n, n steps have been made; the arrow and the caption tell of the next.

const SPEEDS = [0.5, 1, 2, 4, 8, 20]; // steps a second
const USUAL_SPEED = 2;
const LONGEST_SLIDE = 260; // milliseconds
const ICONS = {
  first: "M5 5h3v14H5zM19 5v14L9 12z",
  back: "M15 4l2 2-6 6 6 6-2 2-8-8z",
  play: "M7 4l13 8-13 8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M9 4L7 6l6 6-6 6 2 2 8-8z",
};

let mounted = 0; // each picture needs an id of its own

const pointsOf = (flat) => Array.from({ length: flat.length / 2 }, (_, at) => flat.slice(2 * at, 2 * at + 2));
const distance = ([x, y], [u, v]) => Math.hypot(u - x, v - y);
const lengthOf = (points) => points.slice(1).reduce((sum, point, at) => sum + distance(points[at], point), 0);
const pathOf = (points) => `M${points.join(" ")}`;
const translation = ([x, y]) => `translate(${x}px, ${y}px)`;
const filled = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** The points without the first `length` of their way. */
function trimmed(points, length) {
  const [from, to, ...rest] = points;
  const leg = distance(from, to);
  if (leg <= length && rest.length) return trimmed([to, ...rest], length - leg);
  const share = leg ? length / leg : 0;
  return [from.map((value, axis) => value + share * (to[axis] - value)), to, ...rest];
}

/** A path along the way, clear of both ends, with a head. */
function arrowOf(way, { pen, clearance }) {
  const gap = Math.min(clearance, 0.3 * lengthOf(way));
  const backwards = trimmed(trimmed(way, gap).reverse(), gap);
  const [[x, y], [u, v]] = backwards;
  const angle = Math.atan2(v - y, u - x);
  const barb = (turn) => [x + 2 * pen * Math.cos(angle + turn), y + 2 * pen * Math.sin(angle + turn)];
  return pathOf(backwards) + pathOf([barb(0.65), [x, y], barb(-0.65)]);
}

function drawingMarkup(data) {
  const [x, y, width, height] = data.view;
  const place = `x="${x}" y="${y}" width="${width}" height="${height}"`;
  const cased = (name) =>
    `<path class="${name} stepper-casing" stroke-width="${1.5 * data.pen}"/>
     <path class="${name}" stroke-width="${data.pen}"/>`;
  return `<svg viewBox="${data.view.join(" ")}" role="img">
    ${data.picture ? `<image id="stepper-picture-${++mounted}" ${place} preserveAspectRatio="none"/>` : ""}
    ${data.ground}${data.pieces.join("")}${cased("stepper-ink")}<g>${cased("stepper-arrow")}</g>
    <circle class="stepper-head" r="${0.9 * data.clearance}" stroke-width="${data.pen / 4}"/>${data.labels}</svg>`;
}

/** Brings the drawing to a step. Only the steps between it and the last one shown are gone through. */
function drawingIn(svg, data) {
  const steps = data.steps.map(([way, carried]) => ({ way: pointsOf(way), carried }));
  const pieces = [...svg.querySelectorAll(".piece")];
  const offsets = pieces.map(() => [0, 0]);
  const [inks, arrows] = [".stepper-ink", ".stepper-arrow"].map((name) => [...svg.querySelectorAll(name)]);
  const head = svg.querySelector(".stepper-head");
  const leavesInk = steps.length > 0 && pieces.length === 0;
  const strokes = leavesInk ? steps.map(({ way }) => pathOf(way)) : [];
  let shown = 0;

  if (!leavesInk) head.remove();
  if (data.picture) {
    const image = svg.querySelector("image");
    image.setAttribute("href", data.picture);
    for (const cut of svg.querySelectorAll("use")) cut.setAttribute("href", `#${image.id}`);
  }

  function carry({ way, carried }, sign) {
    for (const piece of carried)
      offsets[piece] = offsets[piece].map((value, axis) => value + sign * (way.at(-1)[axis] - way[0][axis]));
  }

  /** Along the way, so that a block goes round a corner and not through its neighbour. */
  function slide({ way, carried }, isForward, duration) {
    const route = isForward ? way : [...way].reverse();
    const end = route.at(-1);
    const glide = (element, [x, y]) => {
      const places = route.map(([u, v]) => ({ transform: translation([x + u - end[0], y + v - end[1]]) }));
      element.animate(places, { duration, easing: "ease-out" });
    };
    for (const piece of carried) glide(pieces[piece], offsets[piece]);
    if (leavesInk) glide(head, end);
    else arrows[0].parentNode.animate({ opacity: [0, 0, 1] }, duration);
  }

  return function show(step, duration) {
    const before = shown;
    while (shown < step) carry(steps[shown++], 1);
    while (shown > step) carry(steps[--shown], -1);
    const next = steps[step];
    for (const animation of svg.getAnimations({ subtree: true })) animation.cancel();
    pieces.forEach((piece, index) => {
      piece.style.transform = translation(offsets[index]);
      piece.classList.toggle("is-next", Boolean(next?.carried.includes(index)));
    });
    for (const ink of inks) ink.setAttribute("d", strokes.slice(0, step).join(""));
    for (const arrow of arrows) arrow.setAttribute("d", next ? arrowOf(next.way, data) : "");
    if (leavesInk) head.style.transform = translation(next ? next.way[0] : steps.at(-1).way.at(-1));
    if (duration && Math.abs(step - before) === 1) slide(steps[Math.min(step, before)], step > before, duration);
  };
}

function controlsMarkup(total) {
  const button = (name) =>
    `<button type="button" name="${name}">
       <svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg></button>`;
  return `<p class="stepper-caption" aria-live="polite"></p>
    <div class="stepper-progress"><input type="range" min="0" max="${total}" value="0"><span></span></div>
    <div class="stepper-controls">${["first", "back", "play", "forward"].map(button).join("")}
      <select>${SPEEDS.map((speed) => `<option value="${speed}"></option>`).join("")}</select></div>`;
}

function label(control, text) {
  control.title = text;
  control.setAttribute("aria-label", text);
}

/** Fills the element with a drawing and its controls. */
export function mountStepper(element, data, words) {
  const total = data.steps.length;
  const root = Object.assign(document.createElement("div"), { className: "stepper", tabIndex: 0, role: "group" });
  root.classList.toggle("on-picture", Boolean(data.picture));
  root.innerHTML = drawingMarkup(data) + controlsMarkup(total);
  element.replaceChildren(root);

  const [svg, caption, slider, speeds] = ["svg", "p", "input", "select"].map((tag) => root.querySelector(tag));
  const buttons = Object.fromEntries([...root.querySelectorAll("button")].map((button) => [button.name, button]));
  const show = drawingIn(svg, data);
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let captions = data.captions;
  let step = 0;
  let timer = null; // while playing

  const interval = () => 1000 / Number(speeds.value);

  function tell() {
    const isPlaying = timer !== null;
    caption.setAttribute("aria-live", isPlaying ? "off" : "polite"); // speech could not keep up
    caption.textContent = step < total ? captions[step] : words.done;
    slider.value = step;
    slider.nextElementSibling.textContent = `${step} / ${total}`;
    slider.nextElementSibling.style.minWidth = `${2 * String(total).length + 2}ch`;
    slider.setAttribute("aria-valuetext", filled(words.count, { step, total }));
    label(buttons.play, isPlaying ? words.pause : words.play);
    buttons.play.querySelector("path").setAttribute("d", isPlaying ? ICONS.pause : ICONS.play);
    // A button that was truly disabled would drop the focus, and with it the keys.
    const isIdle = { first: step === 0, back: step === 0, play: total === 0, forward: step === total };
    for (const [name, button] of Object.entries(buttons)) button.setAttribute("aria-disabled", isIdle[name]);
  }

  function moveTo(wanted) {
    step = Math.max(0, Math.min(total, Math.round(wanted) || 0));
    show(step, calm.matches ? 0 : Math.min(LONGEST_SLIDE, 0.7 * interval()));
    tell();
  }

  function stop() {
    clearTimeout(timer);
    timer = null;
  }

  function goTo(wanted) {
    stop();
    moveTo(wanted);
  }

  /** Goes to a step, and on from there by itself. */
  function playFrom(wanted) {
    stop();
    if (wanted < total) timer = setTimeout(() => playFrom(step + 1), interval());
    moveTo(wanted);
  }

  const actions = {
    first: () => goTo(0),
    back: () => goTo(step - 1),
    play: () => (timer === null ? playFrom(step < total ? step + 1 : 0) : goTo(step)),
    forward: () => goTo(step + 1),
    last: () => goTo(total),
  };
  const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "last" };

  function onKey(event) {
    const isTheControlsOwn = event.target === speeds || (event.key === " " && event.target.matches("button"));
    if (!(event.key in keys) || isTheControlsOwn || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  }

  function setWords(newWords, newCaptions = captions) {
    words = newWords;
    captions = newCaptions;
    for (const whole of [root, svg]) whole.setAttribute("aria-label", words.solution);
    for (const [name, control] of Object.entries({ ...buttons, slider, speed: speeds })) label(control, words[name]);
    for (const option of speeds.options) option.textContent = filled(words.rate, { speed: option.value });
    tell();
  }

  for (const [name, button] of Object.entries(buttons)) button.addEventListener("click", actions[name]);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  root.addEventListener("keydown", onKey);
  speeds.value = USUAL_SPEED;
  setWords(words);
  show(0, 0);

  return {
    get step() {
      return step;
    },
    get speed() {
      return Number(speeds.value);
    },
    goTo,
    setWords,
    destroy() {
      stop();
      root.remove();
    },
  };
}
