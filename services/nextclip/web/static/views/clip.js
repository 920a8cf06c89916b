// A clip that someone chose: to mark a first example, or to correct an answer.

import { get, insist } from "../lib/api.js";
import { fill, h, notice, toast, waiting } from "../lib/dom.js";
import { kbd, listen } from "../lib/keys.js";
import { outbox } from "../lib/outbox.js";
import { link, project } from "../lib/project.js";
import { thisTab } from "../lib/storage.js";
import { sendAnswer, summary } from "../editor/answering.js";
import { Editor } from "../editor/editor.js";
import { drafts } from "../editor/marks.js";
import { Player } from "../editor/player.js";

export async function clipView(root, query, signal) {
  fill(root, waiting("Loading the clip…"));
  await outbox.settled();
  const frame = Number(query.frame ?? 0);
  const clip = await insist(() => get("clip", { video: query.video, frame }), signal);
  const labels = query.label ? [query.label] : (drafts.of(clip)?.labels ?? project.chosen());
  if (!labels.length) {
    const start = h("a.button.primary", { href: link("start") }, "Name a label");
    return fill(root, notice("What are you looking for?", "Name the action before you mark it.", start));
  }
  const player = await insist(() => Player.load(clip), signal);
  if (signal.aborted) return player.close();
  signal.addEventListener("abort", () => player.close());
  const back = () => (location.hash = (query.back && thisTab.get(`address/${query.back}`)) || link("start"));

  function answer({ marks }, given) {
    const isFirst = given.some(({ label }) => !project.statusOf(label)?.actions);
    sendAnswer(marks, given).receipt.then(() => project.refresh());
    toast(h("span.cut", `${clip.name}: ${summary(given)}`));
    if (isFirst && !query.back) location.hash = link("label");
    else back();
  }

  function decisions(editor) {
    const { marks } = editor;
    const marked = marks.all.length > 0;
    const save = () =>
      marked
        ? answer(editor, marks.all)
        : toast("Nothing is marked. If the action is not here, press ", kbd("N"));
    const cancel = () => {
      drafts.remove(marks.draft);
      back();
    };
    return [
      { key: "Enter", text: "Save", run: save, kind: ".primary.whole", disabled: !marked },
      { key: "N", text: "Not here", run: () => answer(editor, []), kind: ".third" },
      { key: "C", text: "Cancel", run: cancel, kind: ".third" },
      {
        key: "U",
        text: "Undo",
        run: () => marks.canUndo && marks.undo(),
        kind: ".third",
        disabled: !marks.canUndo,
      },
    ];
  }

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
  const editor = new Editor({ player, labels, about, decisions });
  const go = (address) => () => address && (location.hash = address);
  listen(() => ({ ...editor.keys(), ",": go(earlier), ".": go(later) }), signal);
  fill(root, editor.element);
  player.seek(frame);
  player.play();
}
