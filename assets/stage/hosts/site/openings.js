// Each page's first scene and the frames of its lead, which the export computed. They serve until Python can.

import { sceneOf } from "../../director.js";

const queryOf = (link) => Object.fromEntries(new URLSearchParams(link.split("?")[1]));
const gunzipped = (response) => new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();

export class Openings {
  #pages = new Map(); // address → a promise of { parts, frames }
  #frames = new Map();
  #served = new Set();

  constructor(site, url, start) {
    Object.assign(this, { site, url, runtime: JSON.stringify(start.runtime) });
    const { page, lang } = JSON.parse(start.parts.meta);
    this.#pages.set(url(page, lang), start);
  }

  served(link) {
    return this.#served.has(link);
  }

  // Resolves to nothing unless the scene asked for is exactly one of ours.
  async answer({ base, go, changes = {}, files = {}, memory, frames, service, effort }) {
    const resumes = go && !go.includes("?") && (memory?.setups.length || Object.keys(memory?.followed ?? {}).length);
    if (service || effort || resumes || Object.keys(files).length) return;
    const { lang, theme, ...before } = queryOf(base);
    const { lang: language = lang, theme: colours = theme, ...settings } = { ...(go ? queryOf(go) : before), ...changes };
    if (go && ["present", "bare", "hide"].some((name) => name in before)) return;
    if (![undefined, "auto", "light", "dark"].includes(colours) || Object.keys(settings).length > 1) return;
    try {
      const opening = await this.#page((go ?? base).split("?")[0], language);
      const { lead, lang: own } = JSON.parse(opening.parts.meta);
      if (own !== language || Object.keys(settings).some((name) => name !== lead)) return;
      const parts = (patch) => this.#themed(sceneOf(opening.parts, patch), colours);
      if (frames !== undefined) return { frames: (await this.#framesOf(opening)).map(([at, patch]) => [at, parts(patch)]), next: null };
      if (!(lead in settings)) return { patch: parts({}), whole: true };
      const frame = (await this.#framesOf(opening)).find(([at]) => `${at}` === `${settings[lead]}`);
      return frame && { patch: parts(frame[1]), whole: true };
    } catch {
      // Offline, or the site has changed: Python will answer.
    }
  }

  #themed({ parts, meta }, theme = "auto") {
    const link = theme === "auto" ? meta.link : `${meta.link}&theme=${theme}`;
    const family = theme === "auto" ? meta.family : `${meta.family}&theme=${theme}`;
    this.#served.add(link);
    return { ...parts, problems: "", meta: JSON.stringify({ ...meta, link, family, theme }) };
  }

  async #page(page, lang) {
    const address = this.url(page, lang);
    if (!this.#pages.has(address)) {
      const html = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
      const start = JSON.parse(html.getElementById("occam-start").textContent);
      if (JSON.stringify(start.runtime) === this.runtime) this.#pages.set(address, start);
    }
    return this.#pages.get(address);
  }

  #framesOf({ frames }) {
    if (!this.#frames.has(frames)) this.#frames.set(frames, fetch(this.site + frames).then(gunzipped));
    return this.#frames.get(frames);
  }
}
