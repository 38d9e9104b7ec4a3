// A lesson's form is its address. When it changes, the page is fetched again, and the parts that
// are data-live are replaced, except the one that the student is using.
import { ask, documentOf, on } from "./page.js";

let isFetching = false;
let isStale = false;

/** One request at a time, so that dragging the slider does not queue every stop. */
async function refresh(form) {
  isStale = true;
  if (isFetching) return;
  isFetching = true;
  document.body.setAttribute("aria-busy", "true");
  while (isStale) {
    isStale = false;
    const address = `?${new URLSearchParams(new FormData(form))}`;
    const response = await ask(address);
    if (response) show(await documentOf(response), address, form);
  }
  document.body.removeAttribute("aria-busy");
  isFetching = false;
}

function show(next, address, form) {
  // Slow work, or a problem, has a page of its own.
  if (!next.querySelector("[data-lesson]")) return location.assign(address);
  for (const part of document.querySelectorAll("[data-live]")) {
    const isInUse = form.contains(part) && (isStale || part.contains(document.activeElement));
    if (!isInUse) part.replaceWith(next.getElementById(part.id));
  }
  const said = next.querySelector("output").textContent;
  form.querySelector("output").textContent = said;
  const slider = document.getElementById("stepper");
  if (slider) slider.max = next.getElementById("stepper").max;
  slider?.setAttribute("aria-valuetext", said);
  document.querySelector("a[hreflang]").search = address;
  history.replaceState(null, "", address);
}

on("input", "[data-lesson]", refresh);
on("submit", "[data-lesson]", (_form, event) => event.preventDefault());
on("click", "[data-step]", (button) => {
  document.getElementById("stepper").stepUp(button.dataset.step);
  refresh(button.form);
});
