// On a phone, one panel at a time: the others are a tab or a swipe away.

const SWIPE_PX = 50;

export function showPanel(root, wanted) {
  const columns = root.querySelectorAll(".panels > .column");
  const shown = Math.min(wanted, columns.length - 1);
  const paged = root.matches(".compact");
  columns.forEach((column, index) => column.classList.toggle("away", paged && index !== shown));
  for (const [index, tab] of root.querySelectorAll(".pager button").entries()) {
    if (tab.getAttribute("aria-pressed") !== `${index === shown}`) tab.setAttribute("aria-pressed", index === shown);
  }
}

export function addPager({ root, painter, actions }) {
  actions.turn = ({ dataset }) => painter.turnTo(+dataset.panel);

  // Touch events, because the browser cancels the pointer as soon as it thinks of scrolling.
  let start = null;
  const began = ({ target, touches }) => {
    const table = target.closest(".scroller");
    const free = touches.length === 1 && target.closest(".compact .pictures") && !(table?.scrollWidth > table?.clientWidth);
    start = free ? touches[0] : null;
  };
  const ended = ({ changedTouches: [end] }) => {
    if (!start || root.hasAttribute("data-holding")) return;
    const [dx, dy] = [end.clientX - start.clientX, end.clientY - start.clientY];
    const next = root.querySelector(`.pager [data-panel="${painter.panel - Math.sign(dx)}"]`);
    if (next && Math.abs(dx) > Math.max(SWIPE_PX, 2 * Math.abs(dy))) actions.turn(next);
  };
  root.addEventListener("touchstart", began, { passive: true });
  root.addEventListener("touchend", ended, { passive: true });
}
