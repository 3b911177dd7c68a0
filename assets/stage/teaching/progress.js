// Which labs this browser has opened, and which of their questions it has solved.

import { stored } from "../storage.js";

export function addProgress(stage) {
  const { root, director, actions } = stage;
  const kept = stored("localStorage", "progress", {}); // by lab: { questions, solved }
  // A style sheet, because Streamlit redraws the list of labs whenever it likes.
  const sheet = document.head.appendChild(document.createElement("style"));
  const here = () => kept.get()[director.shown.meta.page];

  const keep = (labs) => {
    kept.set(labs);
    const rules = Object.entries(labs).map(([lab, { questions, solved }]) => {
      const done = questions.filter((id) => solved.includes(id)).length;
      const mark = done === questions.length ? "✓" : `${done}/${questions.length}`;
      return `[data-lab="${CSS.escape(lab)}"]::after { content: "${mark}" }`;
    });
    sheet.textContent = rules.join("\n");
  };
  const note = (entry) => keep({ ...kept.get(), [director.shown.meta.page]: { solved: [], ...here(), ...entry } });

  let page;
  root.addEventListener("painted", ({ detail: { meta } }) => {
    if (page === meta.page) return;
    page = meta.page;
    const questions = root.querySelector("[data-questions]")?.dataset.questions;
    if (questions) note({ questions: JSON.parse(questions) });
    else keep(kept.get());
  });

  actions.forgetProgress = () => keep({});
  stage.progress = {
    solve: (id) => note({ solved: [...new Set([...(here()?.solved ?? []), id])] }),
    firstUnsolved: () => Math.max(0, here()?.questions.findIndex((id) => !here().solved.includes(id)) ?? 0),
  };
}
