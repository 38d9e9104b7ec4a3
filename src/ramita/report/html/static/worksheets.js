// A node's link opens its worksheet beside or under the tree, which shrinks to stay in view. With
// scripts off the same link goes to the worksheet's place in the page.
(() => {
  const stage = document.querySelector(".stage");
  const picture = stage.querySelector(".picture");
  const drawer = document.getElementById("drawer");
  const enlarge = document.getElementById("enlarge");
  const [closer, content] = drawer.children;
  let opener = null;

  function mark(card) {
    picture.querySelector(".open")?.classList.remove("open");
    card?.classList.add("open");
  }

  function follow(event) {
    const link = event.target.closest("a[href]");
    if (!link) return;
    event.preventDefault();
    const target = link.getAttribute("href");
    const sheet = document.querySelector(target).cloneNode(true);
    sheet.removeAttribute("id");
    if (!drawer.contains(link)) opener = link;
    content.replaceChildren(sheet);
    drawer.show();
    stage.scrollIntoView();
    drawer.focus({ preventScroll: true });
    // A node inside a fold has no card, and the folded one stays marked.
    mark(picture.querySelector(`a[href="${target}"]`) ?? picture.querySelector(".open"));
  }

  function close() {
    drawer.close();
    mark(null);
    opener.focus();
  }

  stage.addEventListener("click", follow);
  closer.addEventListener("click", close);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && drawer.open) close();
  });

  // Only a picture that has had to shrink offers to be enlarged, and then it starts at its root.
  const svg = picture.querySelector("svg");
  const offerToEnlarge = () => {
    const shrunk = svg.clientWidth < 0.8 * svg.getAttribute("width");
    enlarge.hidden = enlarge.labels[0].hidden = !enlarge.checked && !shrunk;
  };
  offerToEnlarge();
  addEventListener("resize", offerToEnlarge);
  enlarge.addEventListener("change", () => {
    const root = picture.querySelector("a").getBoundingClientRect();
    picture.scrollLeft += root.left + root.width / 2 - innerWidth / 2;
  });
})();
