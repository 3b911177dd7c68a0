// Predict, then see. Python words and marks the questions; this shows them and moves the lab.

export function addQuestions({ root, director, services, actions, progress }) {
  let open = null; // the arguments of the question on show
  let shownOn = "";
  const bar = () => root.querySelector("[data-own=question]");

  const close = () => {
    open = null;
    bar().replaceChildren();
  };

  const show = async (values) => {
    const { page } = director.shown.meta;
    const reply = await services.call("question", values);
    if (!reply || page !== director.shown.meta.page) return;
    open = values;
    bar().innerHTML = reply.html;
    root.scrollIntoView();
    (bar().querySelector("input") ?? bar().querySelector("form")).focus({ preventScroll: true });
    return reply;
  };

  actions.ask = ({ dataset }) => {
    const index = dataset.index ?? progress.firstUnsolved();
    show({ index: +index, seed: Math.floor(Math.random() * 2 ** 31) });
  };
  actions.closeQuestion = close;

  root.addEventListener("submit", async (event) => {
    event.preventDefault();
    const reply = await show({ ...open, answer: new FormData(event.target, event.submitter).get("answer") });
    if (reply?.solved) progress.solve(reply.solved);
    if (reply) director.go(reply.go);
  });

  root.addEventListener("painted", ({ detail: { meta } }) => {
    const before = shownOn;
    shownOn = `${meta.page} ${meta.lang}`;
    if (!open || before === shownOn) return;
    if (before.startsWith(`${meta.page} `)) show(open);
    else close();
  });
}
