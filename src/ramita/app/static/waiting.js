// Following slow work: that of a whole page, or of a part that comes after the rest.
import { ask, documentOf } from "./page.js";

/** Show the job's progress in its form. Gives whether it ended while it was still wanted. */
async function follow(form) {
  let isCancelled = false;
  form.addEventListener("submit", () => (isCancelled = true));
  const [status, bar] = [form.querySelector("p"), form.querySelector("progress")];
  while (form.isConnected && !isCancelled) {
    const job = await (await ask(form.dataset.job))?.json();
    if (!job) return false;
    if (job.done) break;
    if (status.textContent !== job.doing) status.textContent = job.doing;
    if (job.share) bar.value = job.share;
    else bar.removeAttribute("value");
  }
  return form.isConnected && !isCancelled;
}

/** The parts that have come, by address. What an address gives never changes. */
const arrived = new Map();

async function fill(part) {
  const address = part.dataset.later;
  if (!arrived.has(address)) {
    const response = await ask(address);
    if (!response) return;
    const next = await documentOf(response);
    const instead = next.querySelector("[data-job], .problem");
    if (instead) {
      part.replaceChildren(instead);
      if (instead.dataset.job && (await follow(instead))) await fill(part);
      return;
    }
    arrived.set(address, [...next.body.childNodes]);
  }
  part.replaceChildren(...arrived.get(address));
}

document.addEventListener("pagechange", async () => {
  document.querySelectorAll("[data-later]").forEach(fill);
  const form = document.querySelector("[data-job]");
  if (!form || !(await follow(form))) return;
  const ready = document.getElementById("ready");
  if (!ready) return location.reload();
  // A download leaves this page in place.
  const heading = document.querySelector("h1");
  heading.textContent = heading.dataset.ready;
  form.hidden = true;
  ready.hidden = false;
  ready.querySelector("a").click();
});
