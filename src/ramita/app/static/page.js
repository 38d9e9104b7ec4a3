// What the other scripts share.

/** Listen for an event on whatever matches `selector`, now or after the page has changed. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function warn(text) {
  document.getElementById("alert").replaceChildren(element("div", "problem", element("p", "", text)));
}

/** `fetch`, which says so if the server has stopped, and then gives null. */
export async function ask(address, options) {
  try {
    return await fetch(address, options);
  } catch {
    if (!isLeaving) warn(document.body.dataset.gone);
    return null;
  }
}

export async function documentOf(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Leaving a page breaks off its requests, which is no sign that the server has stopped.
let isLeaving = false;
addEventListener("beforeunload", () => {
  isLeaving = true;
  setTimeout(() => (isLeaving = false), 2000);
});
