// Carries requests to Python: by our websocket while it is open, else by a rerun of the Streamlit fragment.

const REPEAT_MS = 2500;
const FIRST_RECONNECT_MS = 1000;
const LAST_RECONNECT_MS = 30000;

export class Channel {
  #count = 0;
  #waiting = new Map(); // id → { request, resolve, live }
  #socket = null;
  #rerunning = null;
  #timer = 0;
  #reconnect = FIRST_RECONNECT_MS;

  // `host` has the visitor's `token`, and `trigger(event, value)` to rerun the fragment.
  constructor(url, host) {
    Object.assign(this, { url, host });
    this.#connect();
  }

  get live() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  ask(request) {
    const id = ++this.#count;
    // The websocket's other end does this for the requests that it has.
    for (const [earlier, waiting] of this.#waiting) {
      const overtaken = request.latest && waiting.request.latest && !waiting.live && earlier !== this.#rerunning;
      if (overtaken) this.receive({ id: earlier, overtaken });
    }
    return new Promise((resolve) => {
      this.#waiting.set(id, { request: { ...request, id }, resolve, live: this.live });
      if (this.live) this.#socket.send(JSON.stringify({ ...request, id, token: this.host.token }));
      else this.#rerun();
    });
  }

  receive(reply) {
    this.#waiting.get(reply.id)?.resolve(reply);
    this.#waiting.delete(reply.id);
    if (reply.id !== this.#rerunning) return;
    this.#rerunning = null;
    this.#rerun();
  }

  // One rerun at a time. Streamlit drops a trigger when another rerun overtakes it, so it is repeated.
  #rerun() {
    if (this.#rerunning) return;
    clearTimeout(this.#timer);
    const next = [...this.#waiting.values()].find(({ live }) => !live);
    if (!next) return;
    this.#rerunning = next.request.id;
    this.host.trigger("request", next.request);
    this.#timer = setTimeout(() => {
      this.#rerunning = null;
      this.host.rerunPage();
      this.#rerun();
    }, REPEAT_MS);
  }

  #connect() {
    this.#socket = new WebSocket(this.url);
    let opened = false;
    this.#socket.onopen = () => (opened = true);
    this.#socket.onmessage = ({ data }) => {
      this.#reconnect = FIRST_RECONNECT_MS;
      this.receive(JSON.parse(data));
    };
    this.#socket.onclose = () => {
      for (const waiting of this.#waiting.values()) waiting.live = false;
      // The server may now be another one, and only a request will tell.
      if (opened && this.host.link) this.ask({ base: this.host.link });
      this.#rerun();
      setTimeout(() => this.#connect(), this.#reconnect);
      this.#reconnect = Math.min(this.#reconnect * 2, LAST_RECONNECT_MS);
    };
  }
}
