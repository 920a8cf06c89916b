// Builds elements. Text only ever enters the page as text nodes and attribute values.

function filled(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") setStyle(element, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** `h("p.note", {title}, "text", child)`; the properties may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  const element = filled(document.createElement(tag || "div"), properties, children);
  element.classList.add(...classes);
  return element;
}

export function svg(tag, properties, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

/** Replaces the children. Lists are flattened, and what is false or missing is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

export function setStyle(element, style) {
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
}

/** A drop-down list of `[value, text]` options. */
export function chooser(name, options, value, onChange) {
  const select = h("select", { "aria-label": name, onchange: () => onChange(select.value) });
  return fill(
    select,
    options.map(([key, text]) => h("option", { value: key, selected: key === value }, text)),
  );
}

/** A field that tells `onChange` of its text as it is typed. */
export function filterField(name, value, onChange) {
  const oninput = (event) => onChange(event.target.value.trim());
  return h("input.filter", {
    type: "search",
    "aria-label": name,
    placeholder: name,
    maxlength: 200,
    value,
    oninput,
  });
}

/** A centred message that stands in for a view's content. */
export function notice(title, text, ...actions) {
  return h(".notice", h("h2", title), text && h("p", text), h(".row", actions));
}

export const waiting = (text) => h(".notice.waiting", h(".spinner"), h("p", text));

let toastTimer;
export function toast(...content) {
  const element = fill(document.getElementById("toast"), content);
  element.classList.add("shown");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.classList.remove("shown"), 3500);
}

const MOST_NOTES = 3;

/** A message that must not be missed, so it outlives the next toast. A `lasting` one stays until it is closed. */
export function note(content, { lasting = false } = {}) {
  const notes = document.getElementById("notes");
  const close = h("button.plain.small", { "aria-label": "Close", onclick: () => element.remove() }, "×");
  const element = h(lasting ? ".note.lasting" : ".note", h(".grow", content), close);
  notes.append(element);
  if (notes.children.length > MOST_NOTES)
    (notes.querySelector(".note:not(.lasting)") ?? notes.firstChild).remove();
  if (!lasting) setTimeout(() => element.remove(), 10_000);
}

/** A video's name on one line. If it is too long it loses its beginning, as its end tells it from others. */
export const videoName = (name) => h("span.cut.video-name", { title: name }, h("bdi", name));

export function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** Follows the pointer that `down` pressed. */
export function drag(down, onMove, onEnd) {
  down.preventDefault();
  down.stopPropagation();
  dropFocus();
  const over = new AbortController();
  const end = (event) => {
    over.abort();
    onEnd?.(event);
  };
  addEventListener("pointermove", onMove, { signal: over.signal });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: over.signal });
}
