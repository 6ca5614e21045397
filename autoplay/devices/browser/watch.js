// Run after each picture, in a world of our own that the page's scripts cannot see. It reads nothing of the game.
(() => {
  const place = (event) => [event.clientX - visualViewport.offsetLeft, event.clientY - visualViewport.offsetTop];
  if (!globalThis.autoplay) {
    const seen = { presses: [], escapes: 0, pointer: null, end: new AbortController() };
    globalThis.autoplay = seen;
    const on = (type, note) =>
      addEventListener(type, (event) => event.isTrusted && note(event), { capture: true, signal: seen.end.signal });
    on("pointerdown", (event) => seen.presses.push(place(event)));
    on("pointermove", (event) => (seen.pointer = place(event)));
    on("keydown", (event) => (seen.escapes += event.key === "Escape"));
  }
  const seen = globalThis.autoplay;
  const report = {
    title: document.title,
    status: performance.getEntriesByType("navigation")[0]?.responseStatus ?? null,
    width: visualViewport.width,
    width_with_bar: innerWidth / visualViewport.scale,
    presses: seen.presses.splice(0),
    escapes: seen.escapes,
    pointer: seen.pointer,
  };
  seen.escapes = 0;
  return report;
})();
