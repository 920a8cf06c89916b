// The bar on top of every view.

import { fill, h } from "../lib/dom.js";
import { indexingText } from "../lib/format.js";
import { lastStep, undoHistory, undoLast } from "../lib/history.js";
import { keyButton } from "../lib/keys.js";
import { addressOf, SECTIONS, sectionOf } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { link, project } from "../lib/project.js";
import { choices } from "../lib/storage.js";

const STATES = { failed: "Not saved", saving: "Saving…", saved: "All saved" };

export function showHeader(place, signOut, signal) {
  const current = sectionOf(place);
  const [saving, indexing] = [h("span.saving"), h("a.indexing.cut", { href: link("start") })];
  const conflicts = h("span.count", { title: "Conflicts to settle" });
  const undo = keyButton(".plain.undo", "Undo", "U", undoLast);

  function update() {
    const failed = outbox.trouble || outbox.refused().length;
    saving.dataset.state = failed ? "failed" : outbox.pending() ? "saving" : "saved";
    fill(saving, h("span", STATES[saving.dataset.state]));
    const step = lastStep();
    undo.disabled = !step || step.final;
    undo.title = step?.what ?? "";
    fill(indexing, project.indexing.stage ? indexingText(project.indexing) : null);
    indexing.classList.toggle("quiet", project.indexing.selectable);
    fill(conflicts, project.status.labels.reduce((sum, label) => sum + label.conflicts, 0) || null);
  }

  const tab = (section) => {
    const href = addressOf(Object.keys(section.views)[0]);
    const refresh = (event) => (event.currentTarget.href = addressOf(Object.keys(section.views)[0]));
    return h(
      "a",
      { href, title: section.hint, "aria-current": section === current && "page", onclick: refresh },
      section.title,
      section === sectionOf("conflicts") && conflicts,
    );
  };
  document.title = `${current.title} · nextclip`;
  fill(
    document.getElementById("top"),
    h(
      "a.brand",
      { href: link("start") },
      h("img", { src: "static/icon.svg", alt: "" }),
      h("span", "nextclip"),
    ),
    h("nav", SECTIONS.map(tab)),
    indexing,
    undo,
    saving,
    h("span.quiet.cut.project-name", { title: "The project" }, project.session.project),
    nameField(update),
    project.session.signed_in && h("button", { onclick: signOut }, "Sign out"),
  );
  for (const source of [outbox, project, undoHistory]) source.addEventListener("change", update, { signal });
  update();
}

function nameField(onChange) {
  const field = h("input.annotator", {
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: 200,
    value: project.annotator(),
    onkeydown: (event) => event.key === "Enter" && field.blur(),
  });
  field.addEventListener("input", () => {
    choices.set("annotator", field.value.trim());
    onChange();
  });
  return field;
}
