// The loop: the selected clip, one key to answer it, and the next clip.

import { get, insist } from "../lib/api.js";
import { fill, h, notice, toast, waiting } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { kbd, keyButton, listen } from "../lib/keys.js";
import { outbox } from "../lib/outbox.js";
import { link, project } from "../lib/project.js";
import { thisTab } from "../lib/storage.js";
import { sendAnswer, summary } from "../editor/answering.js";
import { Editor } from "../editor/editor.js";
import { Feed } from "../editor/feed.js";
import { drafts } from "../editor/marks.js";
import { unsavedWork } from "./unsaved.js";

const UNDOABLE = 30;
const held = ({ task, clip }) => ({ task, clip });

export async function labelView(root, _, signal) {
  const labels = project.chosen();
  if (!labels.length) {
    const start = h("a.button.primary", { href: link("start") }, "Name a label");
    return fill(
      root,
      notice("What are you looking for?", "Name the action to find, and the clips follow.", start),
    );
  }
  const feed = new Feed(labels, signal);
  const sameLabels = (saved) => JSON.stringify(saved.task.labels) === JSON.stringify(labels);
  const history = (thisTab.get("history") ?? []).filter(sameLabels);
  const lost = h(
    "p.hint",
    { hidden: true },
    "This clip has gone to someone else. Your answer will still be stored.",
  );
  const tally = h("p.quiet");
  let turn = null;
  let keys = () => ({});

  function show(next, receipt) {
    if (signal.aborted) return feed.release(next);
    turn = next;
    lost.hidden = true;
    thisTab.set("turn", turn.task ? held(turn) : null);
    if (turn.task) feed.prepare(receipt);
    if (!turn.player) return showFailure(turn);
    const { player, task } = turn;
    const about = [h("p.reason", task.reason), lost, unsavedWork(turn.clip), tally];
    const editor = new Editor({ player, labels, suggestions: task.suggestions, about, decisions });
    fill(root, editor.element);
    keys = () => editor.keys();
    player.play();
  }

  /** Takes the clip off the screen, and shows the turn that is promised. */
  async function moveTo(promise, receipt) {
    keys = () => ({});
    thisTab.remove("turn");
    turn?.player?.close();
    turn = null;
    fill(root, waiting("Choosing the next clip…"));
    show(await promise, receipt);
  }

  function finish(path, body, draft, receipt, said) {
    history.push({ ...held(turn), path, body, draft });
    thisTab.set("history", history.slice(-UNDOABLE));
    toast(h("span.cut", `${turn.clip.name}: ${said}`), h("span.quiet", kbd("U"), " undoes it"));
    moveTo(feed.take(), receipt);
  }

  function answer({ marks }, given) {
    const { body, receipt } = sendAnswer(marks, given, turn.task);
    if (!body.task) receipt.then(feed.release.bind(feed, held(turn)));
    finish(
      "annotate",
      body,
      { ...marks.draft, marks: given.length ? given : marks.all },
      receipt,
      summary(given),
    );
  }

  function skip(editor) {
    const [body, draft] = [{ task: turn.task.id }, editor?.marks.draft];
    outbox.send("skip", body, `Skipping ${turn.clip.name}`);
    if (draft) drafts.remove(draft);
    finish("skip", body, draft, null, "Skipped");
  }

  function undo() {
    const last = history.pop();
    if (!last) return toast("There is nothing to undo.");
    thisTab.set("history", history.slice(-UNDOABLE));
    outbox.send(`${last.path}/undo`, last.body, `Undoing ${last.clip.name}`);
    if (last.draft?.marks.length) drafts.put(last.draft);
    if (turn.player) feed.putBack(turn);
    else feed.release(turn);
    turn.player?.pause();
    turn = null;
    toast(h("span.cut", `Took back the answer for ${last.clip.name}`));
    moveTo(feed.load(last));
  }

  function decisions(editor) {
    const { marks, offer } = editor;
    const accept = () =>
      offer ? answer(editor, [...marks.all, asMark(offer)]) : toast("There is no suggestion to accept.");
    const save = () =>
      marks.all.length
        ? answer(editor, marks.all)
        : toast("Nothing is marked. If the action is not here, press ", kbd("N"));
    const marked = marks.all.length > 0;
    return [
      {
        key: "A",
        text: "Accept",
        run: accept,
        kind: offer?.score >= 0.5 && !marked ? ".primary" : "",
        disabled: !offer,
      },
      { key: "Enter", text: "Save", run: save, kind: marked ? ".primary" : "", disabled: !marked },
      {
        key: "N",
        text: marks.stored.length ? "No more" : "Not here",
        run: () => answer(editor, marks.stored),
        kind: ".third",
      },
      { key: "S", text: "Skip", run: () => skip(editor), kind: ".third" },
      { key: "U", text: "Undo", run: () => (marks.canUndo ? marks.undo() : undo()), kind: ".third" },
    ];
  }

  function showFailure({ task, clip, error }) {
    const again = () => moveTo(task ? feed.load(turn) : feed.take());
    keys = () => ({ U: undo, R: again, ...(task && { S: () => skip() }) });
    const done = error.kind === "PoolExhausted";
    const title = task
      ? `${clip.name} cannot be shown`
      : done
        ? "No clip is left"
        : "There is no clip to show";
    const actions = [
      task && keyButton(".primary", "Skip", "S", () => skip()),
      done && h("a.button.primary", { href: link("progress") }, "See progress and export"),
      keyButton("", "Try again", "R", again),
      history.length > 0 && keyButton("", "Undo", "U", undo),
    ];
    fill(root, notice(title, error.message, actions));
  }

  async function first() {
    while (!project.status.clips && (project.indexing.progress || project.status.unfinished_videos)) {
      await new Promise((resolve) => project.addEventListener("change", resolve, { once: true, signal }));
    }
    const saved = thisTab.get("turn");
    if (saved && sameLabels(saved)) {
      const holds = await feed.renew(saved);
      const query = { video: saved.clip.video_id, frame: saved.clip.start_frame };
      const clip =
        (holds || drafts.of(saved.clip)) &&
        (await insist(() => get("clip", query), signal).catch(() => null));
      if (clip) return feed.load({ task: saved.task, clip });
    } else if (saved) {
      await feed.release(saved);
    }
    return feed.take();
  }

  async function keepLeases() {
    if (document.hidden || !turn?.task || outbox.pending()) return;
    const asked = turn;
    const [holds] = await Promise.all([feed.renew(asked), feed.renew()]);
    if (asked === turn && holds !== null) lost.hidden = holds;
  }

  function count() {
    const total = (field) => labels.map((label) => project.statusOf(label)?.[field] ?? 0);
    const [clips, actions] = [Math.max(...total("labelled_clips")), total("actions").reduce((a, b) => a + b)];
    fill(tally, `So far: ${counted(clips, "clip")} labelled, ${counted(actions, "action")} found`);
  }

  const timer = setInterval(keepLeases, Math.min(project.session.lease_seconds / 3, 60) * 1000);
  document.addEventListener("visibilitychange", keepLeases, { signal });
  project.addEventListener("change", count, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    turn?.player?.close();
  });
  listen(() => keys(), signal);
  count();
  fill(
    root,
    waiting(project.status.clips ? "Choosing the next clip…" : "Waiting for the videos to be indexed…"),
  );
  show(await first());
  keepLeases();
}

const asMark = ({ label, start_frame, end_frame, box }) => ({ label, start_frame, end_frame, box });
