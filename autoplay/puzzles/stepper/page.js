// Follows stepper.js in a saved solution's one script.
// biome-ignore-all lint/correctness/noUndeclaredVariables: mountStepper is declared there
const holder = document.querySelector("[data-sketch]");
mountStepper(holder, JSON.parse(holder.dataset.sketch), JSON.parse(holder.dataset.words));
holder.querySelector(".stepper").focus({ preventScroll: true });
