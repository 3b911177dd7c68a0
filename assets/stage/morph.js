// Brings an element's content in line with new HTML, keeping the nodes that hold focus or a drag.

// Their content belongs to another part, to Plotly, or to one of our scripts.
const FILLED_ELSEWHERE = "[data-slot],[data-chart],[data-own]";

export function morph(element, html, inUse) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content, inUse);
}

function morphChildren(parent, model, inUse) {
  let node = parent.firstChild;
  for (const wanted of [...model.childNodes]) {
    if (!node) {
      parent.append(wanted);
      continue;
    }
    const next = node.nextSibling;
    if (identity(node) !== identity(wanted)) node.replaceWith(wanted);
    else if (node.nodeType !== Node.ELEMENT_NODE) node.data === wanted.data || (node.data = wanted.data);
    else morphElement(node, wanted, inUse);
    node = next;
  }
  while (node) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

function identity(node) {
  const data = node.dataset;
  return data ? `${node.nodeName} ${data.slot} ${data.chart} ${data.own} ${data.control}` : node.nodeName;
}

function morphElement(node, wanted, inUse) {
  if (!node.hasAttribute("data-chart")) {
    for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value && !(name === "value" && node === inUse)) node.setAttribute(name, value);
  }
  const { value, checked } = wanted;
  if (!node.matches(FILLED_ELSEWHERE)) morphChildren(node, wanted, inUse);
  if (node !== inUse && node.matches("input,select")) {
    if (node.value !== value) node.value = value;
    if (node.type === "checkbox") node.checked = checked;
  }
}
