// What the loop says beside each clip: what it is for, how far it has come, and what to do next.

import { chooser, fill, h, notice } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { tabs } from "../lib/navigation.js";
import { link, project } from "../lib/project.js";

/** The steps that an estimate can advise: the address of each, and the words that lead to it. */
const STEPS = {
  label: (label) => [link("label", { label }), "Label more"],
  find: (label) => [link("finds", { label }), "Find the rest"],
  audit: (label) => [link("label", { label, strategy: "audit" }), "Audit"],
  report: (label) => [link("report", { label }), "See the report"],
};

export function noLabel() {
  const start = h("a.button.primary", { href: link("start") }, "Name a label");
  return notice("What are you looking for?", "Name the action to find, and the clips follow.", start);
}

export function labelGuide(place, { labels, strategy, folder }, signal) {
  const element = h(".guide");
  const choose = (label) => (location.hash = link("label", { label, strategy, folder }));
  const options = project.labels().map((label) => [label, label]);
  const others = strategy && options.length > 1 ? chooser("Label", options, labels[0], choose) : null;
  function update() {
    const states = labels.map((label) => project.statusOf(label)).filter(Boolean);
    const clips = Math.max(0, ...states.map((status) => status.labelled_clips));
    const actions = states.reduce((sum, status) => sum + status.actions, 0);
    const estimate = labels.length === 1 && states[0]?.estimate;
    const further = estimate && estimate.next_step !== (strategy || "label");
    const [href, text] = further ? STEPS[estimate.next_step](labels[0]) : [];
    const tally = `So far: ${counted(clips, "clip")} labelled, ${counted(actions, "action")} found.`;
    fill(
      element,
      strategy === "audit" &&
        h("p.quiet", "Watch all of each clip. The detector's view is hidden, so that it cannot sway you."),
      folder && h("p.quiet", `Only in ${folder}.`),
      h("p.quiet", tally, " ", estimate?.advice, " ", href && h("a", { href }, text)),
    );
  }
  project.addEventListener("change", update, { signal });
  update();
  return h(".guide", tabs(place), others, element);
}
