// A file that is chosen or dropped, or cells that are pasted, are sent at once.
import { on, warn } from "./page.js";

const zone = () => document.querySelector("[data-drop]");

function send(form) {
  const { file } = form.elements;
  if (file.files[0].size > Number(document.body.dataset.mostBytes)) {
    warn(document.body.dataset.tooLarge);
  } else {
    form.requestSubmit();
  }
  // Or choosing the same file again, once it is mended, would not count as a change.
  file.value = "";
}

on("change", "[data-drop] [type=file]", (input) => input.files.length && send(input.form));

// Everywhere, since a file dropped beside the zone would take the page's place.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = zone() ? "copy" : "none";
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  if (!zone()) return;
  zone().elements.file.files = event.dataTransfer.files;
  send(zone());
});

addEventListener("paste", (event) => {
  const cells = event.clipboardData.getData("text/plain");
  if (!zone() || !cells || event.target.matches?.("input, textarea")) return;
  zone().elements.cells.value = cells;
  zone().requestSubmit();
});
