// The bar on top of every view, and the alerts under it.

import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { SECTIONS, sectionOf } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { link, project } from "../lib/project.js";
import { kept } from "../lib/storage.js";
import { drafts } from "../editor/marks.js";

export function showHeader(view, signal) {
  const current = sectionOf(view);
  const saving = h("span.saving");
  const annotator = h("input.annotator", {
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: 200,
    value: project.annotator(),
    oninput: () => kept.set("annotator", annotator.value.trim()),
    onkeydown: (event) => event.key === "Enter" && annotator.blur(),
  });
  const signOut = () => post("sign-out").then(() => location.reload());
  document.title = `${current.title} · nextclip`;
  fill(
    document.getElementById("top"),
    h("a.brand", { href: link("start") }, h("img", { src: "static/icon.svg", alt: "" }), "nextclip"),
    h(
      "nav",
      SECTIONS.map((section) =>
        h("a", { href: link(Object.keys(section.views)[0]), "aria-current": section === current && "page" }, section.title),
      ),
    ),
    saving,
    h("span.quiet.cut", project.session.project),
    annotator,
    project.session.signed_in && h("button", { onclick: signOut }, "Sign out"),
  );

  function update() {
    const refused = outbox.refused();
    const state = outbox.trouble || refused.length ? "failed" : outbox.pending() ? "saving" : "saved";
    saving.dataset.state = state;
    fill(saving, { failed: "Not saved", saving: "Saving…", saved: "All saved" }[state]);
    fill(document.getElementById("alerts"), trouble(), refused.map(refusal));
  }
  for (const source of [outbox, project]) source.addEventListener("change", update, { signal });
  update();
}

function trouble() {
  if (outbox.trouble) {
    const count = counted(outbox.pending(), "change");
    return h(
      ".alert",
      `${count} not saved yet. ${outbox.trouble} Your work is kept in this browser. Retrying…`,
    );
  }
  return !project.reachable && h(".alert", "The server cannot be reached. Retrying…");
}

function refusal(write) {
  function reopen() {
    drafts.put(write.draft);
    outbox.discard(write);
    location.hash = link("clip", { video: write.draft.video, frame: write.draft.frame });
  }
  return h(
    ".alert",
    h("span.grow", `${write.what} was not saved. ${write.refusal}`),
    write.draft && h("button", { onclick: reopen }, "Open"),
    h("button", { onclick: () => outbox.enqueue(write) }, "Try again"),
    h("button", { onclick: () => outbox.discard(write) }, "Discard"),
  );
}
