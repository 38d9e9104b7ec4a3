// Choosing a node in the picture, and moving its cut by pointer or by keyboard.
import { visit } from "./navigation.js";
import { on } from "./page.js";

document.addEventListener("pagechange", () => {
  const picture = document.querySelector(".steering .picture");
  const card = picture?.querySelector(`a[data-node="${picture.dataset.node}"]`);
  if (!card) return;
  card.classList.add("open");
  card.setAttribute("aria-current", "true");
  // A large tree scrolls inside its frame, which then has the chosen node in the middle.
  const [box, frame] = [card.getBoundingClientRect(), picture.getBoundingClientRect()];
  picture.scrollBy(
    box.x + box.width / 2 - frame.x - frame.width / 2,
    box.y + box.height / 2 - frame.y - frame.height / 2,
  );
});

on("click", ".steering .picture a", async (card, event) => {
  event.preventDefault();
  const { address } = card.closest(".picture").dataset;
  await visit(`${address}?node=${card.dataset.node}`, {}, "node");
  document.querySelector(".cutter, #node")?.scrollIntoView({ block: "nearest" });
});

function moveTo(histogram, stop) {
  const slider = histogram.querySelector("input");
  const text = JSON.parse(histogram.dataset.cuts)[stop];
  slider.value = stop;
  slider.setAttribute("aria-valuetext", text);
  slider.form.elements.cut.value = text;
  histogram.style.setProperty("--cut", `${100 * JSON.parse(histogram.dataset.places)[stop]}%`);
}

function follow(histogram, event) {
  const { left, width } = histogram.getBoundingClientRect();
  const place = (event.clientX - left) / width;
  const distances = JSON.parse(histogram.dataset.places).map((each) => Math.abs(each - place));
  moveTo(histogram, distances.indexOf(Math.min(...distances)));
}

on("input", ".histogram", (histogram, event) => moveTo(histogram, event.target.valueAsNumber));
on("pointerdown", ".histogram", (histogram, event) => {
  if (event.button) return;
  histogram.setPointerCapture(event.pointerId);
  follow(histogram, event);
});
on("pointermove", ".histogram", (histogram, event) => {
  if (histogram.hasPointerCapture(event.pointerId)) follow(histogram, event);
});
on("pointerup", ".histogram", (histogram, event) => {
  if (histogram.hasPointerCapture(event.pointerId)) histogram.closest("form").requestSubmit();
});
