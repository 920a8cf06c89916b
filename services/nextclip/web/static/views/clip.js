// A clip that someone chose: to mark a first example, to correct an answer, or to look into a find.

import { call, insist } from "../lib/api.js";
import { fill, h, waiting } from "../lib/dom.js";
import { drafts } from "../lib/drafts.js";
import { onUndo } from "../lib/history.js";
import { kbd, listen } from "../lib/keys.js";
import { outbox } from "../lib/outbox.js";
import { lastAddress, link, project } from "../lib/project.js";
import { saveDecisions, sendAnswer } from "../editor/answering.js";
import { Editor } from "../editor/editor.js";
import { Player } from "../editor/player.js";
import { noLabel } from "./label_guide.js";

/** The address of the clip in which a span starts, with the span as a suggestion. */
export function spanLink(video, { start_frame, end_frame, box, score }, query) {
  return link("clip", {
    video,
    frame: start_frame,
    start: start_frame,
    end: end_frame,
    box,
    score,
    ...query,
  });
}

function suggestionsIn({ start, end, box, score }, clip, label) {
  const start_frame = Math.max(Number(start), clip.start_frame);
  const end_frame = Math.min(Number(end), clip.end_frame);
  const found = {
    label,
    start_frame,
    end_frame,
    box: box?.split(",").map(Number),
    score: score && Number(score),
  };
  return start_frame < end_frame ? [found] : [];
}

/** The query names the `video` and a `frame`, and may name the `label` and the view to go `back` to. */
export async function clipView(root, query, signal) {
  fill(root, waiting("Loading the clip…"));
  await outbox.settled();
  const frame = Number(query.frame ?? 0);
  const { clip } = await insist(() => call("GetClip", { video: query.video ?? "", frame }), signal);
  const labels = query.label ? [project.spelling(query.label)] : project.chosen();
  if (!labels.length) return fill(root, noLabel());
  const player = await insist(() => Player.load(clip), signal);
  if (signal.aborted) return player.close();
  signal.addEventListener("abort", () => player.close());
  const back = () => (location.hash = lastAddress(query.back ?? "start"));

  function answer(given) {
    const isFirst = given.some(({ label }) => !project.statusOf(label)?.actions);
    sendAnswer(editor.marks, given);
    if (isFirst && !query.back) location.hash = link("label");
    else back();
  }

  function cancel() {
    const { marks } = editor;
    if (marks.edited) marks.checkpoint("Discarding the marks");
    drafts.remove(marks.draft);
    back();
  }

  const decisions = (shown) => [
    ...saveDecisions(shown, answer),
    { key: "N", text: "Not here", run: () => answer([]) },
    { key: "C", text: "Cancel", run: cancel },
  ];

  const beside = (at) => at >= 0 && at < clip.video_frames && link("clip", { ...query, frame: at });
  const [earlier, later] = [beside(clip.start_frame - 1), beside(clip.end_frame)];
  const answered = clip.known.some(({ label }) => labels.includes(label));
  const about = [
    h(
      "p.reason",
      answered
        ? "This clip has an answer. Saving replaces it."
        : `Mark every ${labels.join(" and ")} in this clip.`,
    ),
    h(
      ".row.wrap",
      earlier && h("a.button", { href: earlier }, "Earlier clip", kbd(",")),
      later && h("a.button", { href: later }, "Later clip", kbd(".")),
    ),
  ];
  const suggestions = suggestionsIn(query, clip, labels[0]);
  const editor = new Editor({
    player,
    labels,
    place: { address: location.hash },
    suggestions,
    about,
    decisions,
  });
  const open = (address) => () => address && (location.hash = address);
  listen(() => ({ ...editor.keys(), ",": open(earlier), ".": open(later) }), signal);
  onUndo((step) => editor.showUndone(step), signal);
  fill(root, editor.element);
  player.seek(frame);
  player.play();
}
