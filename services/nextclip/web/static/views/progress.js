// For each label: the work done, how good the detector probably is, and whether to stop.

import { get, post } from "../lib/api.js";
import { fill, h, notice, svg } from "../lib/dom.js";
import { counted, duration, percent } from "../lib/format.js";
import { outbox } from "../lib/outbox.js";
import { colourOf, labelTag, link, project } from "../lib/project.js";
import { exportCard } from "./export.js";
import { chooser } from "./review.js";
import { voteSpaces } from "./vote_space.js";

export async function progressView(root, query, signal) {
  await outbox.settled();
  await project.refresh();
  const names = project.status.labels.map(({ label }) => label);
  if (!names.length) {
    const start = h("a.button.primary", { href: link("start") }, "Name a label");
    return fill(
      root,
      notice("Nothing is labelled yet", "Each label's progress will be shown here.", start),
      exportCard([]),
    );
  }
  const cards = new Map(
    names.map((label) => [label, h("section.card.label-card", { style: colourOf(label) })]),
  );
  const shown = new Map();
  async function update() {
    for (const [label, card] of cards) {
      const status = project.statusOf(label);
      if (shown.get(label) === JSON.stringify(status)) continue;
      const effort = await get("effort", { label }).catch(() => null);
      if (effort) shown.set(label, JSON.stringify(status));
      if (effort) fill(card, labelCard(status, effort));
    }
  }
  await update();
  project.addEventListener("change", update, { signal });
  post("refresh-estimates").then(
    () => project.refresh(),
    () => {},
  ); // an older estimate is shown meanwhile
  const taught = names.filter((label) => project.statusOf(label).actions);
  fill(root, [...cards.values()], h(".columns", taught.length > 0 && votesCard(taught), exportCard(names)));
}

const figure = (value, text, title) => h(".figure", { title }, h("b", value), h("span.quiet", text));

function labelCard(status, effort) {
  const { label, estimate, labelled_clips, unlabelled_clips } = status;
  const quality = estimate?.average_precision;
  const left = estimate?.positives_left;
  const go = () => project.choose([label]);
  return [
    h(
      ".row.wrap",
      h("h2", labelTag(label)),
      h(
        estimate?.enough ? "p.advice.enough.grow" : "p.advice.grow",
        estimate?.advice ?? "Label a few clips for an estimate.",
      ),
      h("a.button", { href: link("finds", { label }) }, "See its finds"),
      unlabelled_clips > 0 &&
        h(
          estimate?.enough ? "a.button" : "a.button.primary",
          { href: link("label"), onclick: go },
          "Label more",
        ),
    ),
    h(
      ".figures",
      figure(labelled_clips.toLocaleString("en"), `of ${counted(project.status.clips, "clip")} labelled`),
      figure(
        duration(effort.seconds_spent),
        `spent, on ${duration(status.seconds_watched)} of video`,
        "Pauses of over two minutes are left out.",
      ),
      figure(
        status.actions.toLocaleString("en"),
        left == null ? "found" : `found; about ${counted(Math.round(left), "clip")} left to find`,
      ),
      figure(
        quality == null ? "–" : percent(quality),
        "estimated quality",
        "The average precision with which it ranks clips.",
      ),
      foundCurve(effort.found),
    ),
  ];
}

function foundCurve(found) {
  const [answers, positives] = found.at(-1);
  const points = found.map(([x, y]) => `${x / (answers || 1)},${1 - y / (positives || 1)}`).join(" ");
  return h(
    ".figure",
    h(
      ".curves",
      svg(
        "svg",
        { viewBox: "0 -0.1 1 1.12", preserveAspectRatio: "none" },
        svg("polygon", { points: `${points} 1,1` }),
        svg("polyline", { points }),
      ),
    ),
    h("span.quiet", `${positives} of ${counted(answers, "answer")} had it`),
  );
}

function votesCard(labels) {
  const pictures = h(".vote-pair");
  async function show(label) {
    const recent = (kind) => get("history", { label, kind, limit: 5 }).then(({ entries }) => entries);
    const [finds, positives, negatives] = await Promise.all([
      get("finds", { label, count: 5 }),
      recent("positive"),
      recent("negative"),
    ]);
    const answered =
      (kind) =>
      ({ annotation, video_id }) => ({
        text: `${annotation.video} (${kind})`,
        video: video_id,
        frame: annotation.actions[0]?.start_frame ?? annotation.watched_start,
      });
    const choices = [
      ...finds.map(({ clip, detection }) => ({
        text: `${clip.name} (find, ${percent(detection.score)})`,
        video: clip.video_id,
        frame: clip.start_frame,
      })),
      ...positives.map(answered("labelled")),
      ...negatives.map(answered("not here")),
    ];
    fill(pictures, choices.length > 0 && voteSpaces(label, choices, [0, choices.length - 1]));
  }
  const showOrExplain = (label) => show(label).catch((error) => fill(pictures, h("p.quiet", error.message)));
  const first = project.chosen().find((label) => labels.includes(label)) ?? labels[0];
  showOrExplain(first);
  return h(
    "section.card.votes-card",
    h(
      ".row",
      h("h2.grow", "Vote space"),
      labels.length > 1 &&
        chooser(
          "Label",
          labels.map((label) => [label, label]),
          first,
          showOrExplain,
        ),
    ),
    h(
      "p.quiet",
      "The Hough detector on your labels: each moving point votes for the action's centre. A tight cluster is a confident find.",
    ),
    pictures,
  );
}
