// The red bars under the header: work that is not stored yet, and why.

import { fill, h } from "../lib/dom.js";
import { drafts } from "../lib/drafts.js";
import { counted } from "../lib/format.js";
import { appeared } from "../lib/glance.js";
import { forget } from "../lib/history.js";
import { outbox } from "../lib/outbox.js";
import { go, link, project } from "../lib/project.js";

export function showAlerts(signal) {
  const element = document.getElementById("alerts");
  let shown = "";
  function update() {
    const alerts = [trouble(), ...outbox.refused().map(refusal), ...outbox.ofOthers().map(stranded)];
    const text = alerts.map((alert) => alert?.textContent).join();
    if (text !== shown) fill(element, alerts);
    shown = text;
  }
  for (const source of [outbox, project]) source.addEventListener("change", update, { signal });
  addEventListener("storage", update, { signal });
  signal.addEventListener("abort", () => fill(element));
  update();
}

function trouble() {
  const count = counted(outbox.pending(), "change");
  if (outbox.trouble)
    return h(
      ".alert",
      `${count} not saved yet. ${outbox.trouble} Your work is kept in this browser. Retrying…`,
    );
  return project.reachable ? null : h(".alert", "The server cannot be reached. Retrying…");
}

function refusal(write) {
  const again = h("button", { onclick: () => outbox.add(write) }, "Try again");
  return unsaved(write, `Not saved: ${write.what}. ${write.refusal}`, again);
}

function stranded(write) {
  const whose = `${write.by || "Someone"} did this under another sign-in, and it is sent only under that one.`;
  return unsaved(write, `Not saved: ${write.what}. ${whose}`);
}

function unsaved(write, text, ...buttons) {
  function discard() {
    appeared();
    outbox.discard(write);
    forget(write);
  }
  function reopen() {
    drafts.put(write.draft);
    discard();
    go(link("clip", { video: write.draft.video, frame: write.draft.frame }));
  }
  return h(
    ".alert",
    h("span.grow", text),
    write.draft && h("button", { onclick: reopen }, "Open"),
    buttons,
    h("button", { onclick: discard }, "Discard"),
  );
}
