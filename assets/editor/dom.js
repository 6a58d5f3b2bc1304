// Building elements. Text only ever enters the page as text nodes.

function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...children.filter(Boolean));
  return node;
}

// The second click of a double click would land on whatever has moved under the pointer.
function button(label, action, className = "") {
  return element("button", { type: "button", className, onclick: (event) => event.detail > 1 || action() }, label);
}

// `middle` in its surroundings, which are cut to `reach` characters a side.
function inContext(before, middle, after, reach) {
  const left = [...before.slice(-4 * reach)], right = [...after.slice(0, 4 * reach)];
  return element(
    "span",
    { lang: "ja", className: "context" },
    (left.length > reach ? "…" : "") + left.slice(-reach).join(""),
    ...middle,
    right.slice(0, reach).join("") + (right.length > reach ? "…" : ""),
  );
}

// Safari ends a composition before it reports the Enter that confirmed it, as key code 229.
function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

function newId() {
  // Not randomUUID, which a page served without TLS lacks.
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function changeInContext(text, { start, end, original, replacement }, reach) {
  const change = replacement.startsWith(original)
    ? [original, element("ins", {}, replacement.slice(original.length))]
    : [element("del", {}, original), element("ins", {}, replacement)];
  return inContext(text.slice(0, start), change, text.slice(end), reach);
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
