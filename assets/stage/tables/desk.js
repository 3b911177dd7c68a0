// Takes the visitor's files.

export function addTables({ root, director, services, files }) {
  root.addEventListener("change", async ({ target }) => {
    if (!target.dataset.upload || !target.files.length) return;
    const file = await files.add(target.files[0], target.files[0].name);
    target.value = "";
    const reply = await services.call("take_table", { control: target.dataset.upload, file });
    if (reply) director.change(reply.changes);
  });
}
