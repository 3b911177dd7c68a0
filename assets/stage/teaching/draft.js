// The lecturer's own tour, which every tab of the browser shares, and the history that undoes changes to it.

import { randomId } from "../files.js";
import { stored } from "../storage.js";

const MOST_UNDONE = 10;

export class Draft {
  #kept = stored("localStorage", "tour", { title: "", steps: [] });
  #history = stored("localStorage", "tour-history", []);

  // Each step has an `id`, because its place may change in another tab.
  get() {
    const { title, steps } = this.#kept.get();
    const named = { title, steps: steps.map((step) => ({ id: randomId(), ...step })) };
    if (steps.some(({ id }) => !id)) this.#kept.set(named);
    return named;
  }

  // As Python and the player take it.
  get tour() {
    const { title, steps } = this.get();
    return { title, steps: steps.map(({ id, ...step }) => step) };
  }

  get canUndo() {
    return this.#history.get().length > 0;
  }

  // `change` alters the draft in place. One that `continues` the last, as typing does, is undone with it.
  edit(change, continues = false) {
    const edited = this.get();
    if (!continues) this.#history.set([...this.#history.get(), edited].slice(-MOST_UNDONE));
    change(edited);
    this.#kept.set(edited);
  }

  undo() {
    const history = this.#history.get();
    if (history.length) this.#kept.set(history.pop());
    this.#history.set(history);
  }
}
