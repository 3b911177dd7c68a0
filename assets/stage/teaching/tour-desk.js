// The menu of tours: plays the shipped ones, and builds, saves and opens the lecturer's own.

import { stored } from "../storage.js";

const EMPTY = { title: "", steps: [], saved: true };

export function addTourDesk({ root, director, tour, services, actions }) {
  const draft = stored("localStorage", "tour", EMPTY);
  const underWay = stored("sessionStorage", "touring", null);
  const desk = () => root.querySelector(".tour-desk");
  const placeOf = (element) => +element.closest(".step").dataset.place;
  const copyOf = (model) => desk().querySelector(`[hidden] > [data-model=${model}]`).cloneNode(true);

  const report = (text) => (desk().querySelector(".trouble").textContent = text);
  const call = (service, values) => (report(""), services.call(service, values, report));

  const list = () => {
    const { title, steps } = draft.get();
    const rows = steps.map(({ link, caption }, place) => {
      const row = copyOf("step");
      row.dataset.place = place;
      row.querySelector(".link").textContent = `${place + 1}. ${link.replace(/\?$/, "")}`;
      row.querySelector("textarea").value = caption;
      return row;
    });
    const heading = rows.length ? [Object.assign(copyOf("title"), { value: title })] : [];
    desk().querySelector("[data-own=draft]").replaceChildren(...heading, ...rows);
  };

  const edit = (change) => {
    const edited = { ...draft.get(), saved: false };
    change(edited);
    draft.set(edited);
  };

  const rearrange = (change, focus) => {
    edit(({ steps }) => change(steps));
    list();
    (desk().querySelector(focus) ?? desk().querySelector("[data-action=tourAdd]")).focus();
  };

  const shift = (button, by) => {
    const [from, to] = [placeOf(button), placeOf(button) + by];
    const focus = `[data-place="${to}"] [data-action=${button.dataset.action}]`;
    if (draft.get().steps[to]) rearrange((steps) => steps.splice(to, 0, ...steps.splice(from, 1)), focus);
  };

  const replace = (opened) => {
    const { saved, steps } = draft.get();
    if (!opened || !(saved || !steps.length || confirm(desk().dataset.replace))) return;
    draft.set({ ...opened, saved: true });
    list();
  };

  const play = (chosen, place) => {
    desk().hidePopover();
    document.activeElement.blur();
    tour.start(chosen, place);
  };

  const shipped = async (name) => {
    const reply = await services.call("shipped_tour", { name });
    return reply && { ...reply.tour, name };
  };

  Object.assign(actions, {
    tourShipped: ({ dataset }) => shipped(dataset.tour).then((chosen) => chosen && play(chosen)),
    tourCopy: ({ dataset }) => shipped(dataset.tour).then((chosen) => replace(chosen && { ...chosen, name: null })),
    tourAdd: () => {
      const step = { link: director.shown.meta.setup, caption: "" };
      rearrange((steps) => steps.push(step), "[data-own] > .step:last-child textarea");
    },
    tourUp: (button) => shift(button, -1),
    tourDown: (button) => shift(button, 1),
    tourRemove: (button) => rearrange((steps) => steps.splice(placeOf(button), 1), "[data-action=tourAdd]"),
    tourPlay: () => play(draft.get()),
    tourFrom: (button) => play(draft.get(), placeOf(button)),
    tourSave: async () => (await call("save_tour", { tour: draft.get() })) && edit((own) => (own.saved = true)),
    tourExport: () => call("export_tour", { tour: draft.get() }).then((reply) => reply && report(reply.notice)),
    tourClear: () => replace(EMPTY),
  });

  root.addEventListener("input", ({ target }) => {
    if (!target.closest("[data-own=draft]")) return;
    if (target.dataset.model === "title") edit((own) => (own.title = target.value));
    else edit(({ steps }) => (steps[placeOf(target)].caption = target.value));
  });

  root.addEventListener("change", async ({ target }) => {
    if (!target.matches(".tour-desk [type=file]") || !target.files.length) return;
    // One byte past the limit is enough for Python to refuse the file.
    const bytes = new Uint8Array(await target.files[0].slice(0, +desk().dataset.largest + 1).arrayBuffer());
    target.value = "";
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    replace((await call("open_tour", { base64 }))?.tour);
  });

  root.addEventListener("beforetoggle", ({ target, newState }) => target === desk() && newState === "open" && list(), true);
  root.addEventListener("toured", () => underWay.set(tour.playing));

  // The back button may lead to another step, whose caption must come with it.
  root.addEventListener("returned", () => {
    const follow = ({ detail: { meta } }) => {
      const place = tour.playing?.tour.steps.findIndex(({ link }) => link === meta.setup);
      if (place >= 0) tour.resume({ ...tour.playing, place });
    };
    root.addEventListener("painted", follow, { once: true });
  });

  let lang;
  root.addEventListener("painted", async ({ detail: { meta } }) => {
    if (lang === meta.lang) return;
    const playing = lang ? tour.playing : underWay.get();
    lang = meta.lang;
    if (!playing) return;
    const translated = playing.tour.name && (await shipped(playing.tour.name));
    tour.resume({ ...playing, tour: translated || playing.tour });
  });
}
