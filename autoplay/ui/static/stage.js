// A picture with shapes over it, in the picture's own pixels.

import { fill, svg } from "./dom.js";
import { say } from "./words.js";

/** Of a kind's outline. */
export const shapes = (list) => list.map(({ tag, attributes, text }) => svg(tag, attributes, say(text)));

export const doubts = (boxes) =>
  boxes.map(([x, y, width, height]) => svg("rect", { class: "doubt", x, y, width, height }));

export function makeStage(label) {
  const picture = svg("image", { preserveAspectRatio: "none" });
  const layer = svg("g", { class: "outline" });
  const element = svg("svg", { class: "stage", role: "img", "aria-label": label }, picture, layer);
  let wanted;
  let isLoading = false;

  // A picture is put up only once it has come, so that none flickers and no shape lies over the wrong one.
  async function catchUp() {
    isLoading = true;
    for (let shown; shown !== wanted; ) {
      shown = wanted;
      if (shown.source && shown.source !== picture.dataset.source) await load(shown.source);
      const [width, height] = shown.size ?? [0, 0];
      picture.setAttribute("width", shown.source ? width : 0);
      picture.setAttribute("height", height);
      element.setAttribute("viewBox", (shown.view ?? [0, 0, width, height]).join(" "));
      fill(layer, shown.children);
    }
    isLoading = false;
  }

  async function load(source) {
    const blob = await fetch(source).then(
      (response) => response.status === 200 && response.blob(),
      () => null,
    );
    if (!blob) return; // the server has gone, which the banner says
    const old = picture.getAttribute("href");
    const image = new Image();
    image.src = URL.createObjectURL(blob);
    await image.decode().catch(() => null);
    picture.setAttribute("href", image.src);
    picture.dataset.source = source;
    if (old) URL.revokeObjectURL(old);
  }

  return {
    element,
    /** `size` is that of the frame at `source`. With no picture, or to show a part, give `view`, a box. */
    show({ source, size, view }, ...children) {
      wanted = { source, size, view, children };
      if (!isLoading) catchUp();
    },
    /** Where a pointer's event is, in the picture's pixels. */
    pointOf({ clientX, clientY }) {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
      return [x, y];
    },
  };
}
