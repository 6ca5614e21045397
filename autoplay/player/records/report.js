// A step is a caption, and then pairs of a piece's index and the style that it has from that step on.
function showStep(figure, count) {
  const steps = JSON.parse(figure.dataset.steps);
  const pieces = figure.querySelector("svg > g").children;
  for (const piece of pieces) {
    piece.style.cssText = "";
    piece.classList.remove("latest");
  }
  for (const [, ...changes] of steps.slice(0, count))
    for (const [index, style] of changes) pieces[index].style.cssText = style;
  const [caption, first] = steps[count - 1] ?? [];
  if (first) pieces[first[0]].classList.add("latest");
  figure.querySelector("output").textContent = caption ? `${count} of ${steps.length}: ${caption}` : "The solution";
}

addEventListener("input", ({ target }) => showStep(target.closest(".steps"), target.valueAsNumber));

addEventListener("click", ({ target }) => {
  if (target.matches("img")) target.classList.toggle("large");
  if (!target.matches(".steps button")) return;
  const slider = target.parentElement.querySelector("input");
  slider.valueAsNumber += target.nextElementSibling === slider ? -1 : 1;
  showStep(target.closest(".steps"), slider.valueAsNumber);
});

addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches("img")) target.click();
  if (key === "Escape") document.querySelector("img.large")?.click();
});
