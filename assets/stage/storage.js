// What the browser remembers. An iframe or a private window may refuse, and then it lasts until a reload.

export function stored(kind, name, initial) {
  const key = `occamlab.${name}`;
  let last = JSON.stringify(initial);
  return {
    get() {
      try {
        return JSON.parse(window[kind].getItem(key) ?? last);
      } catch {
        return JSON.parse(last);
      }
    },
    set(value) {
      last = JSON.stringify(value);
      try {
        window[kind].setItem(key, last);
      } catch {}
    },
  };
}
