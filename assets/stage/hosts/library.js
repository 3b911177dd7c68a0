// The scenes that an offline page holds, and the ways between them. A place is [family, the lead's value].

export function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

const nearest = (values, wanted) => values.reduce((a, b) => (Math.abs(b - wanted) < Math.abs(a - wanted) ? b : a));

export class Library {
  #columns = new Map();

  constructor({ families, links }) {
    this.families = new Map(Object.entries(families));
    this.links = new Map(Object.entries(links));
  }

  #move(key, name, value) {
    return this.families.get(key).moves.find((move) => move[0] === name && move[1] === value)?.[2];
  }

  scrubs(key, name) {
    const { lead, scrubs } = this.families.get(key);
    return scrubs && name === lead;
  }

  slides(key, name) {
    return this.scrubs(key, name) || this.families.get(key).moves.some((move) => move[0] === name);
  }

  assigns(key, name, value) {
    return this.scrubs(key, name) ? this.families.get(key).values.includes(value) : Boolean(this.#move(key, name, value));
  }

  // The place after some changes, with the lead at the nearest frame. Changes that it lacks do nothing.
  changed([key, at], changes) {
    for (const [name, value] of Object.entries(changes)) {
      const from = this.families.get(key);
      const to = this.#move(key, name, value);
      if (this.scrubs(key, name)) at = value;
      else if (to) [key, at] = [to[0], at !== from.first && this.scrubs(to[0], from.lead) ? at : to[1]];
    }
    return [key, nearest(this.families.get(key).values, at)];
  }

  async parts([key, at]) {
    const { scenes, values } = this.families.get(key);
    if (!this.#columns.has(key)) this.#columns.set(key, unpack(scenes).then(JSON.parse));
    const frame = values.indexOf(at);
    const text = (column) => (typeof column[frame] === "number" ? column[column[frame]] : column[frame]);
    return Object.fromEntries(Object.entries(await this.#columns.get(key)).map(([name, column]) => [name, text(column)]));
  }
}
