// The slider through the sizes: each stop's figures are on the page, and its picture is fetched.
import { ask, on } from "./page.js";

const pictures = new Map();

async function pictureAt(address) {
  if (!pictures.has(address)) {
    const response = await ask(address);
    if (!response?.ok) return "";
    pictures.set(address, await response.text());
  }
  return pictures.get(address);
}

function describe(slider) {
  const stops = [...slider.form.querySelectorAll(".stop")];
  const chosen = stops[slider.valueAsNumber];
  for (const stop of stops) stop.hidden = stop !== chosen;
  const figures = [...chosen.querySelectorAll("p")].map((figure) => figure.textContent);
  slider.setAttribute("aria-valuetext", figures.join("; "));
  return chosen;
}

on("input", "#size", async (slider) => {
  const stop = describe(slider);
  const picture = stop.dataset.picture ? await pictureAt(stop.dataset.picture) : "";
  if (stop.hidden) return; // The slider has moved on.
  const preview = document.getElementById("preview");
  preview.innerHTML = picture;
  preview.hidden = !picture;
});

document.addEventListener("pagechange", () => document.querySelectorAll("#size").forEach(describe));
