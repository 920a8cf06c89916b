// Keyboard commands, and the hints that show them.

import { h } from "./dom.js";
import { tooSoon } from "./glance.js";

const SYMBOLS = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  Delete: "Del",
};
const ALIASES = { " ": "Space", Backspace: "Delete", "=": "+", _: "-" };
const REPEATING = /^Arrow/; // a key that is held must not answer one clip after another
const HARMLESS = /^(Arrow.*|Space|Home|End|Escape|U|[-+[\]])$/; // these need no glance first
const listeners = new Set();

export const kbd = (...keys) => keys.map((key) => h("kbd", SYMBOLS[key] ?? key));

/** A button that shows its key. It takes no focus from a click, so Enter and Space keep their meaning. */
export function keyButton(selector, text, key, onclick, properties = {}) {
  const onmousedown = (event) => event.preventDefault();
  return h(
    `button${selector}`,
    { type: "button", onclick, onmousedown, ...properties },
    text,
    key && kbd(key),
  );
}

export const legend = (rows) =>
  h(
    "dl.legend",
    rows.map(([keys, text]) => [h("dt", kbd(...keys)), h("dd", text)]),
  );

/**
 * `commands()` maps the names of keys (letters in upper case) to functions of the event.
 * Of two that have the same key, the later one gets it.
 */
export function listen(commands, signal) {
  if (signal?.aborted) return;
  listeners.add(commands);
  signal?.addEventListener("abort", () => listeners.delete(commands));
}

function onKey(event) {
  const { target } = event;
  let key = ALIASES[event.key] ?? (event.key?.length === 1 ? event.key.toUpperCase() : event.key);
  if (target.closest?.("dialog")) return;
  if (target.closest?.("input:not([type=checkbox]), select, textarea")) {
    if (key === "Escape") target.blur();
    return;
  }
  if (["Enter", "Space"].includes(key) && target.closest?.("button, a, summary, input")) {
    if (event.repeat) event.preventDefault();
    return;
  }
  if (event.ctrlKey || event.metaKey) key = key === "Z" && !event.shiftKey ? "U" : null;
  const command = [...listeners].map((commands) => commands()[key]).findLast(Boolean);
  if (!command || event.altKey || event.defaultPrevented) return;
  event.preventDefault();
  if (event.repeat && !REPEATING.test(key)) return;
  if (HARMLESS.test(key) || !tooSoon(event)) command(event);
}

addEventListener("keydown", onKey);
