// On a page that is data-in-place, a change replaces the content and keeps the scroll and the focus.
// Each change has an address of its own, so Back and Reload work as on any page.
import { ask, documentOf, on } from "./page.js";

let latest = 0;

export async function visit(address, options = {}, focus = null) {
  const turn = ++latest;
  document.body.setAttribute("aria-busy", "true");
  const response = await ask(address, options);
  const next = response && (await documentOf(response));
  if (turn !== latest) return;
  document.body.removeAttribute("aria-busy");
  const kind = next?.querySelector("main")?.dataset.page;
  if (!kind) return;
  if (kind === "problem" && !next.querySelector(".offers")) {
    document.getElementById("alert").replaceChildren(next.querySelector(".problem"));
  } else if (kind === document.querySelector("main").dataset.page) {
    show(next, response.url, focus);
  } else {
    location.assign(response.url);
  }
}

function show(next, address, focus) {
  const focused = focus ?? document.activeElement.id;
  for (const part of ["header", "main"]) {
    document.querySelector(part).replaceWith(next.querySelector(part));
  }
  document.title = next.title;
  history.pushState(null, "", address);
  document.dispatchEvent(new Event("pagechange"));
  const heading = document.querySelector("h1");
  heading.tabIndex = -1;
  (document.getElementById(focused) ?? heading).focus({ preventScroll: true });
}

on("submit", "[data-in-place] form[method=post]:not([data-job])", (form, event) => {
  event.preventDefault();
  const fields = new FormData(form, event.submitter);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  visit(form.getAttribute("action"), { method: "POST", body }, form.dataset.focus);
});

on("click", "[data-in-place] :is(.node a, #undo)", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(link.href, {}, link.dataset.focus);
});

// A link to a place in the page fires this too, with the same content still in place.
let shown;
const withoutPlace = () => location.href.split("#")[0];
document.addEventListener("pagechange", () => (shown = withoutPlace()));
addEventListener("popstate", () => shown === withoutPlace() || location.reload());

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.getElementById("alert")?.replaceChildren();
});
on("click", "#alert", (alert) => getSelection().isCollapsed && alert.replaceChildren());
