// Show the slider's stop: its confusion matrix, its rates, and its point on each curve.
(() => {
  const section = document.getElementById("errors");
  const { stops, own, start } = JSON.parse(document.getElementById("threshold-stops").textContent);
  const slider = document.getElementById("threshold");
  const reset = section.querySelector(".slider button");

  function ringOn(chart) {
    const svg = section.querySelector(`[data-chart="${chart}"] svg`);
    const ring = document.createElementNS(svg.namespaceURI, "circle");
    ring.setAttribute("class", "moving-point");
    ring.setAttribute("r", 8);
    return svg.appendChild(ring);
  }
  const rings = { roc: ringOn("roc"), precision_recall: ringOn("precision_recall") };

  function place(chart, point) {
    const ring = rings[chart];
    ring.setAttribute("visibility", point ? "visible" : "hidden");
    if (!point) return;
    const frame = ring.parentNode.querySelector(".frame").getBBox(); // Both axes run from 0 to 1.
    ring.setAttribute("cx", frame.x + point[0] * frame.width);
    ring.setAttribute("cy", frame.y + (1 - point[1]) * frame.height);
  }

  function show(stop) {
    section.querySelector("output").textContent = stop.sentence;
    slider.setAttribute("aria-valuetext", stop.sentence);
    for (const cell of section.querySelectorAll("[data-outcome]")) {
      cell.querySelector("b").textContent = stop.counts[cell.dataset.outcome];
      cell.style.background = stop.colours[cell.dataset.outcome];
    }
    for (const rate of section.querySelectorAll("[data-rate]")) {
      rate.textContent = stop.rates[rate.dataset.rate];
    }
    place("roc", stop.roc);
    place("precision_recall", stop.precision_recall);
    reset.disabled = stop === own;
  }

  slider.addEventListener("input", () => show(stops[slider.valueAsNumber]));
  reset.addEventListener("click", () => {
    slider.value = start;
    slider.focus();
    show(own);
  });
  show(own);
  for (const part of section.querySelectorAll("[data-needs-script]")) part.hidden = false;
})();
