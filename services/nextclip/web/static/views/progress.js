// For each label: the work done, how good the detector is, and the next step.

import { call, insist } from "../lib/api.js";
import { fill, h, svg } from "../lib/dom.js";
import { counted, duration, percent } from "../lib/format.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { colourOf, labelTag, link, project } from "../lib/project.js";
import { nothingYet, range, statistic, whole } from "./figures.js";
import { holdOutCard } from "./hold_out.js";

const STEPS = [
  ["label", "1. Label", (label) => link("label", { label })],
  ["find", "2. Find", (label) => link("finds", { label })],
  ["audit", "3. Audit", (label) => link("label", { strategy: "audit", label })],
  ["report", "4. Report", (label) => link("report", { label })],
];

export async function progressView(root, _query, signal) {
  const cards = h(".label-cards");
  let [drawn, asked] = ["", 0];

  async function update() {
    const { labels } = project.status;
    if (drawn === JSON.stringify(labels)) return;
    drawn = JSON.stringify(labels);
    const mine = ++asked;
    // An older estimate is shown meanwhile.
    if (labels.some(({ estimate }) => !estimate?.current))
      call("RefreshEstimates").then(
        () => project.refresh(),
        () => {},
      );
    const efforts = await Promise.all(
      labels.map(({ label }) => insist(() => call("GetEffort", { label }), signal).catch(() => null)),
    );
    if (mine !== asked) return;
    fill(cards, labels.length ? labels.map((status, at) => labelCard(status, efforts[at])) : nothingYet());
  }

  root.classList.add("padded");
  fill(root, h(".row.wrap.bar", tabs("progress")), cards, holdOutCard(signal));
  await outbox.settled();
  await project.refresh();
  await update();
  project.addEventListener("change", update, { signal });
}

function labelCard(status, effort) {
  const { label, estimate, labelled_clips } = status;
  const step = ([name, text, address]) => {
    const next = name === (estimate?.next_step ?? "label");
    return h(next ? "a.button.primary" : "a.button", { href: address(label) }, text);
  };
  const { quality, left, basis } = estimate ?? {};
  const share = `of ${counted(project.status.clips, "clip")}, ${duration(status.seconds_watched)} of video`;
  return h(
    "section.card.label-progress",
    { style: colourOf(label) },
    h(".row.wrap", h("h2.grow", labelTag(label)), STEPS.map(step)),
    h(
      estimate?.enough ? "p.next-step.enough" : "p.next-step",
      estimate?.advice ?? "Working out how it stands…",
    ),
    h(
      ".statistics",
      statistic("Labelled", whole(labelled_clips), share),
      statistic("Found", whole(status.actions), left && `about ${whole(left.value)} left`),
      statistic(
        "Average precision",
        quality ? percent(quality.value) : "–",
        quality ? `${range(quality, percent)}, from ${basis}` : "nothing has tested the detector yet",
      ),
      effort && qualityCurve(effort),
    ),
  );
}

/** Average precision, with its interval, against the time spent on answers. */
function qualityCurve({ seconds_spent, milestones }) {
  const spent = `${duration(seconds_spent)} of work`;
  if (milestones.length < 2)
    return statistic("Spent", duration(seconds_spent), "without pauses of over 2 min");
  const x = ({ seconds_spent: then }, at) =>
    seconds_spent ? then / seconds_spent : at / (milestones.length - 1);
  const line = (end) => milestones.map((each, at) => `${x(each, at)},${1 - each.quality[end]}`);
  const name = `Average precision over ${spent}`;
  return h(
    ".statistic.quality",
    h("span.quiet", "Along the way, 0 to 100%"),
    svg(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img", "aria-label": name },
      svg("polygon", { points: [...line("high"), ...line("low").reverse()].join(" ") }),
      svg("polyline", { points: line("value").join(" ") }),
    ),
    h(".row.quiet", h("span.grow", "0"), spent),
  );
}
