// Hosts the stage in an exported page, and answers its requests from the scenes that came with it.

import { sceneOf } from "../director.js";
import { frozen } from "./freeze.js";
import { Library, unpack } from "./library.js";
import { createStage } from "../stage.js";

const contents = JSON.parse(document.getElementById("contents").textContent);
const { display, site } = contents;
const library = new Library(contents);
const served = new Map(); // link → place
const frozenParts = new Map(); // family → (HTML → HTML)

const stage = createStage({
  ask,
  settled: remember,
  picture: (name) => (site ? `../shared/${name}` : (contents.pictures[name] ?? "")),
});
const { root, director, tour, actions } = stage;
const here = () => served.get(director.base.meta.link);

// The address holds the place and the display, for a reload and for the site's other pages.
const fragment = (values) => `#${new URLSearchParams({ ...values, ...(display.present && { present: 1 }), theme: display.theme })}`;

function position() {
  const [family, at] = here();
  return { family, at, ...(tour.playing && { step: tour.playing.place + 1 }) };
}

function remember() {
  history.replaceState(null, "", fragment(position()));
}

function address(go) {
  if (library.links.has(go) && !contents.tour) return `#${new URLSearchParams({ go })}`;
  return site?.links.includes(go) && `${go.split("?")[0]}.html#${new URLSearchParams({ go })}`;
}

function freeze(key, html) {
  if (!frozenParts.has(key)) frozenParts.set(key, new Map());
  const known = frozenParts.get(key);
  const can = {
    address,
    acts: (name) => name in actions,
    scrubs: (name) => library.scrubs(key, name),
    slides: (name) => library.slides(key, name),
    assigns: (changes) => Object.entries(changes).every(([name, value]) => library.assigns(key, name, value)),
  };
  if (!known.has(html)) known.set(html, frozen(html, can));
  return known.get(html);
}

async function partsAt(place) {
  const [key] = place;
  const parts = await library.parts(place);
  const meta = { ...JSON.parse(parts.meta), ...display, refining: false };
  if (!library.scrubs(key, meta.lead)) meta.lead = null;
  served.set(meta.link, place).set(meta.setup, place);
  Object.assign(parts, { labs: contents.menu, language: contents.language, onward: (contents.tour ? "" : parts.onward) + contents.note });
  for (const [name, text] of Object.entries(parts)) if (text && !/^[[{]/.test(text)) parts[name] = freeze(key, text);
  return { ...parts, meta: JSON.stringify(meta), tools: contents.tools[+display.present] };
}

async function ask({ base, go, changes = {}, frames }) {
  // Every scene is at hand already.
  if (frames !== undefined) return { frames: [], next: null };
  for (const name in display) display[name] = changes[name] ?? display[name];
  const place = go ? (library.links.get(go) ?? served.get(go)) : served.get(base);
  return { patch: await partsAt(library.changed(place, changes)) };
}

// Before the stage hears of it: a link that another page of the site holds.
function leave(event) {
  const go = event.target.closest?.("[data-go]")?.dataset.go;
  if (!go || address(go).startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.stopPropagation();
  event.preventDefault();
  location.assign(address(go).split("#")[0] + fragment({ go }));
}

async function show(place) {
  director.go(JSON.parse((await partsAt(library.changed(place, {}))).meta).link);
}

async function open() {
  const wanted = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (["auto", "light", "dark"].includes(wanted.theme)) Object.assign(display, { theme: wanted.theme, present: wanted.present === "1" });
  const step = contents.tour?.steps[wanted.step - 1] ? wanted.step - 1 : 0;
  const linked = library.links.get(contents.tour?.steps[step].link ?? wanted.go) ?? contents.start;
  const place = library.families.has(wanted.family) ? [wanted.family, +wanted.at] : linked;
  const scene = sceneOf(await partsAt(library.changed(place, {})));
  if (contents.tour) root.addEventListener("painted", () => tour.resume({ tour: contents.tour, place: step }), { once: true });
  director.adopt(scene);
}

actions.reset = () => (tour.playing ? tour.move(0) : show(library.families.get(here()[0]).home));
// With no menu of tours, there would be no way back in.
delete actions.tourEnd;
delete actions.pin;
if (site) {
  actions.translate = ({ lang }) => location.assign(`../${lang}${location.pathname.match(/-still(?=\/[^/]*$)/) ?? ""}/${site.name}.html${fragment(position())}`);
  actions.tourShipped = ({ dataset }) => location.assign(`tour-${dataset.tour}.html${fragment({})}`);
} else {
  const source = await unpack(document.getElementById("plotly").textContent);
  document.head.append(Object.assign(document.createElement("script"), { textContent: source }));
}
// A slide moves the tour on and leaves the scene.
root.addEventListener("toured", remember);
addEventListener("click", leave, true);
addEventListener("hashchange", open);
document.querySelector("main").replaceChildren(root);
await open();
