// Follows stepper.js in the report's one script.
// biome-ignore-all lint/correctness/noUndeclaredVariables: mountStepper is declared there
for (const holder of document.querySelectorAll("[data-sketch]")) {
  const data = JSON.parse(holder.dataset.sketch);
  if ("borrowsPicture" in holder.dataset) data.picture = holder.parentElement.querySelector("img").src;
  mountStepper(holder, data, JSON.parse(document.body.dataset.words));
}

addEventListener("click", ({ target }) => {
  if (target.matches("img")) target.classList.toggle("large");
});

addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches("img")) target.click();
  if (key === "Escape") document.querySelector("img.large")?.click();
});
