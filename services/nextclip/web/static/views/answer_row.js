// One answer in Review, and what can be done to it.

import { ask } from "../lib/dialog.js";
import { chooser, h, videoName } from "../lib/dom.js";
import { asAction } from "../lib/drafts.js";
import { frameSpan, when } from "../lib/format.js";
import { labelTag, link, project } from "../lib/project.js";
import { write } from "../lib/writes.js";
import { SESSION } from "../editor/answering.js";
import { preview } from "./preview.js";

const SPANS_SHOWN = 4;
const EXPLAINED = {
  withdrawn: "It counts for nothing, until it is restored.",
  replaced: "A later answer has taken its place.",
  conflict: "Another answer disagrees with it, and neither author had seen the other's.",
};

const stateOf = (annotation) => Object.keys(EXPLAINED).find((state) => annotation[state]);

/** `entry` is as ListHistory gives it. `tick` is the row's check box. */
export function answerRow(entry, tick) {
  const { annotation, video_id } = entry;
  const { id, video, label, actions, watched_start, watched_end, create_time } = annotation;
  const watched = { start_frame: watched_start, end_frame: watched_end };
  const frame = Math.max(actions[0]?.start_frame ?? 0, watched_start);
  const correct = link("clip", { video: video_id, frame, label, back: "review" });
  const state = stateOf(annotation);
  const past = annotation.withdrawn || annotation.replaced;
  const spans = actions
    .slice(0, SPANS_SHOWN)
    .map((action) => frameSpan(action) + (action.box ? " with a box" : ""));
  const others = actions.length > SPANS_SHOWN ? ` and ${actions.length - SPANS_SHOWN} more` : "";
  const change = (method, done) => () =>
    write(method, { annotations: [id] }, { what: `${done} ${label} in ${video}` });
  // Restore is not where Withdraw was, so that a slow second click cannot turn the first round.
  const buttons = annotation.withdrawn
    ? h("button.small.restore", { onclick: change("Restore", "Restored") }, "Restore")
    : [
        h("a.button.small.correct", { href: correct }, "Correct"),
        !past && actions.length > 0 && h("button.small.move", { onclick: () => move(entry) }, "Move…"),
        h("button.small.withdraw", { onclick: change("Withdraw", "Withdrew") }, "Withdraw"),
      ];
  return h(
    past ? "tr.past" : "tr",
    h("td", tick),
    h(
      "td.thumb",
      h("a", { href: correct, tabindex: -1, "aria-hidden": "true" }, preview(entry, actions[0] ?? watched)),
    ),
    h("td", videoName(video), h("p.quiet.cut", annotation.added ? "added" : `watched ${frameSpan(watched)}`)),
    h("td", labelTag(label)),
    h(
      "td",
      h("p.cut", actions.length ? spans.join(", ") + others : "Not here"),
      state && h(`span.state.${state}`, { title: EXPLAINED[state] }, state),
    ),
    h(
      "td",
      h(
        annotation.annotator ? "p.cut" : "p.quiet",
        { title: annotation.source || annotation.annotator },
        annotation.annotator || "unnamed",
      ),
      h("p.quiet.cut", h("time", { datetime: create_time }, when(create_time))),
    ),
    h("td", h(".slots", buttons)),
  );
}

async function move({ annotation: { video, label, actions }, video_id }) {
  const which = chooser(
    "Action",
    actions.map((action, index) => [index, `Frames ${frameSpan(action)}`]),
    0,
    () => {},
  );
  const others = project.labels().filter((other) => other !== label);
  const target = h("input", { list: "other-labels", required: true, autofocus: true, maxlength: 200 });
  if (others.length === 1) target.value = others[0];
  const content = [
    h("label", "Action", which),
    h("label", "To the label", target),
    h(
      "datalist",
      { id: "other-labels" },
      others.map((value) => h("option", { value })),
    ),
  ];
  if (!(await ask(`Move a ${label} in ${video}`, content, ["Move"]))) return;
  const [action, to] = [asAction(actions[which.selectedIndex]), project.spelling(target.value.trim())];
  const request = { video: video_id, label, action, to, annotator: project.annotator(), session: SESSION };
  write("MoveAction", request, { what: `Moved ${label} ${frameSpan(action)} in ${video} to ${to}` });
}
