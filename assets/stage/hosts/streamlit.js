// Hosts the stage in Streamlit, and keeps the two agreed on the link.

import { Channel } from "./channel.js";
import { sceneOf } from "../director.js";
import { addProgress } from "../teaching/progress.js";
import { addQuestions } from "../teaching/questions.js";
import { addShare } from "../share/share.js";
import { createStage } from "../stage.js";
import { addTourDesk } from "../teaching/tour-desk.js";

const REPEAT_COMMIT_MS = 2500;

const asset = (name) => new URL(`../${name}`, import.meta.url).href;

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    // In the body, our styles come after Streamlit's, whenever it adds those.
    document.body.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

const loaded = Promise.all([
  load("script", { src: asset("plotly.min.js") }),
  load("link", { rel: "stylesheet", href: asset("all.css") }),
]);

class Host {
  #commits = 0;
  #uncommitted = false;
  #timer = 0;

  constructor({ live, root }) {
    this.siteRoot = root;
    this.channel = new Channel(new URL(live, location.href.replace(/^http/, "ws")), this);
    this.stage = createStage({
      ask: (request) => this.channel.ask(request),
      // After the scene is painted, because Streamlit then has work of its own.
      settled: ({ meta }) => requestAnimationFrame(() => setTimeout(() => this.#commit(meta.link))),
      picture: asset,
    });
    this.stage.host = this;
    for (const add of [addProgress, addQuestions, addShare, addTourDesk]) add(this.stage);
    // The back button outranks a commit that is still on its way.
    addEventListener("popstate", (event) => event.isTrusted && this.#forgetCommit());
  }

  update({ parentElement, setTriggerValue }, { link, token, revision, acknowledged, scene, reply }) {
    const { root, painter, director } = this.stage;
    this.trigger = setTriggerValue;
    if (root.parentElement !== parentElement) parentElement.append(root);
    // Streamlit also calls us when its theme changes.
    if (this.scheme !== (this.scheme = getComputedStyle(parentElement).colorScheme)) painter.restyle();
    if (reply) this.channel.receive(reply);
    if (acknowledged === this.#commits || link === this.link) this.#forgetCommit();

    const otherData = token !== this.token || revision !== this.revision;
    Object.assign(this, { token, revision });
    if (this.#uncommitted ? !otherData : link === this.link && !otherData) return;
    if (!this.#uncommitted) this.link = link;
    if (scene && this.link === link) return director.adopt(sceneOf(scene));
    const wanted = this.link;
    this.channel.ask({ base: wanted }).then(({ patch }) => this.link === wanted && director.adopt(sceneOf(patch)));
  }

  // After a restart or a change of replica, Streamlit runs nothing by itself and ignores our old fragment.
  rerunPage() {
    dispatchEvent(new PopStateEvent("popstate"));
  }

  #commit(link) {
    if (link === this.link) return;
    const [page, query] = link.split("?");
    const samePage = page === this.link.split("?")[0];
    this.link = link;
    this.#forgetCommit();
    this.#commits++;
    if (samePage) {
      this.#send();
    } else {
      // st.switch_page would leave two entries in the history. Streamlit follows the address on popstate.
      history.pushState({}, "", `${this.siteRoot}${page === "home" ? "" : page}?${query}`);
      this.rerunPage();
      this.#send(REPEAT_COMMIT_MS);
    }
  }

  #send(delay = 0) {
    this.#uncommitted = true;
    this.#timer = setTimeout(() => {
      this.trigger("commit", { id: this.#commits, link: this.link });
      this.#send(REPEAT_COMMIT_MS);
    }, delay);
  }

  #forgetCommit() {
    clearTimeout(this.#timer);
    this.#uncommitted = false;
  }
}

let only;

export async function host(component, update) {
  only ??= new Host(update);
  await loaded;
  only.update(component, update);
}
