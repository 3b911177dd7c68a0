// Asks Python for things other than scenes, and hands files and messages to the user.

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Services {
  constructor(root, director) {
    Object.assign(this, { root, director });
  }

  // Resolves to the reply, with its `file` saved. A refusal goes to `report`, and resolves to null.
  async call(service, values = {}, report = (text) => this.say(text)) {
    this.root.classList.add("waiting");
    const { meta, files } = this.director.shown;
    const reply = await this.director.ask({ base: meta.link, files, service, arguments: values });
    this.root.classList.remove("waiting");
    if (reply.refusal) report(reply.refusal);
    if (reply.file) saveFile(reply.file.name, new Blob([reply.file.text], { type: reply.file.type }));
    return reply.refusal ? null : reply;
  }

  // Stays until the next click elsewhere, or Escape.
  say(text) {
    const toast = this.root.querySelector("[data-own=toast]");
    toast.textContent = text;
    toast.showPopover();
  }
}
