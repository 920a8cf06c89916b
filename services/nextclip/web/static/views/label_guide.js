// What the loop says beside each clip: what it is for, how far it has come, and what to do next.

import { fill, h, notice } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { tabs } from "../lib/navigation.js";
import { link, project } from "../lib/project.js";

const NEXT = {
  "": ["finds", "Find the rest"],
  find: ["label?strategy=audit", "Audit"],
  audit: ["report", "See the report"],
};

export function noLabel() {
  const start = h("a.button.primary", { href: link("start") }, "Name a label");
  return notice("What are you looking for?", "Name the action to find, and the clips follow.", start);
}

export function labelGuide(place, { labels, strategy, folder }, signal) {
  const element = h(".guide");
  function update() {
    const states = labels.map((label) => project.statusOf(label)).filter(Boolean);
    const clips = Math.max(0, ...states.map((status) => status.labelled_clips));
    const actions = states.reduce((sum, status) => sum + status.actions, 0);
    const advice = states.length === 1 && strategy !== "audit" && states[0].estimate?.advice;
    const enough = states.length === labels.length && states.every((status) => status.estimate?.enough);
    const [next, text] = NEXT[strategy] ?? NEXT[""];
    const tally = `So far: ${counted(clips, "clip")} labelled, ${counted(actions, "action")} found.`;
    fill(
      element,
      strategy === "audit" &&
        h("p.quiet", "Watch all of each clip. The detector's view is hidden, so that it cannot sway you."),
      folder && h("p.quiet", `Only in ${folder}.`),
      h(
        "p.quiet",
        tally,
        " ",
        advice,
        " ",
        (enough || strategy === "audit") && h("a", { href: `#${next}` }, text),
      ),
      tabs(place),
    );
  }
  project.addEventListener("change", update, { signal });
  update();
  return element;
}
