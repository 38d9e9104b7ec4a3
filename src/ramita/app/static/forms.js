// Small helps for forms.
import { ask, element, on } from "./page.js";

on("change", "[data-on-change]", (form) => form.requestSubmit());

// To type in an aim's box is to choose that aim.
for (const type of ["input", "click"]) {
  on(type, "[data-chooses]", (box) => {
    box.closest(".aim").querySelector("[type=radio]").checked = true;
  });
}

on("click", "[data-raise]", (button) => {
  const level = button.closest("li");
  if (level.previousElementSibling) level.after(level.previousElementSibling);
});

on("input", ".boxes input", (box) => {
  const heading = box.form.querySelector(`[data-echo="${box.name}"]`);
  if (heading) heading.textContent = box.value;
});

on("click", "[data-quit]", async (button) => {
  if (!confirm(button.dataset.confirm)) return;
  if (!(await ask(button.dataset.quit, { method: "POST" }))) return;
  const farewell = element("div", "centred", element("h1", "", document.body.dataset.gone));
  document.body.replaceChildren(element("main", "", farewell));
});
