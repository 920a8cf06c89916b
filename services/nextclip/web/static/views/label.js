// The loop: the selected clip, one key to answer it, and the next clip.

import { fill, h, notice, waiting } from "../lib/dom.js";
import { drafts } from "../lib/drafts.js";
import { appeared } from "../lib/glance.js";
import { onUndo } from "../lib/history.js";
import { keyButton, listen } from "../lib/keys.js";
import { placeOf } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { go, link, project } from "../lib/project.js";
import { thisTab } from "../lib/storage.js";
import { write } from "../lib/writes.js";
import { saveDecisions, sendAnswer } from "../editor/answering.js";
import { Editor } from "../editor/editor.js";
import { Feed } from "../editor/feed.js";
import { labelGuide, noLabel } from "./label_guide.js";
import { unsavedWork } from "./unsaved.js";

/** The query may name the `label`, the `strategy` and a `folder`. */
export async function labelView(root, query, signal) {
  const chosen = project.chosen().slice(0, query.strategy ? 1 : undefined); // only teaching serves several
  const labels = query.label ? [project.spelling(query.label)] : chosen;
  if (!labels.length) return fill(root, noLabel());
  const wanted = { labels, strategy: query.strategy ?? "", folder: query.folder };
  const feedName = JSON.stringify(wanted);
  const feed = new Feed(wanted, signal);
  const lost = h("p.hint", "This clip has gone to someone else. Your answer will still be stored.");
  const guide = labelGuide(placeOf("label", query), wanted, signal);
  let [turn, editor, moves] = [null, null, 0];
  let keys = () => ({});
  thisTab.set("address/loop", location.hash);

  /** What the history needs to show this turn again: in this view, or else by itself. */
  const place = ({ task, clip }) => ({
    feedName,
    turn: { task, clip },
    address: link("clip", {
      video: task.video,
      frame: task.start_frame,
      label: labels.length === 1 ? labels[0] : "",
      back: "loop",
    }),
  });

  function show(next) {
    turn = next;
    lost.hidden = true;
    thisTab.set(`turn/${feedName}`, turn.task ? { task: turn.task, clip: turn.clip } : null);
    if (!turn.player) return showFailure(turn);
    const { player, task } = turn;
    const about = [h("p.reason", task.reason), lost, unsavedWork(turn.clip)];
    const unaided = task.blind || task.strategy === "audit";
    const hints = { suggestions: task.suggestions, region: task.region, unaided };
    editor = new Editor({ player, labels, place: place(turn), ...hints, about, guide, decisions });
    fill(root, editor.element);
    keys = () => editor.keys();
    player.play();
  }

  /** Takes the clip off the screen, and shows the turn that is promised. Resolves to whether it did. */
  async function moveTo(promise, text = "Choosing the next clip…") {
    const mine = ++moves;
    keys = () => ({});
    turn?.player?.close();
    turn = editor = null;
    fill(root, waiting(project.indexing.compiling ? "Compiling, as this is the first start…" : text));
    const next = await promise;
    const current = mine === moves && !signal.aborted;
    if (current) show(next);
    else feed.release(next);
    return current && Boolean(next.task);
  }

  async function advance(receipt) {
    thisTab.remove(`turn/${feedName}`);
    const move = moves + 1;
    if (await moveTo(feed.take(() => move === moves))) feed.prepare(receipt);
  }

  /** Shows a turn that was on screen before, and takes its clip again. */
  async function resume(promise) {
    if (!(await moveTo(promise, "Loading the clip…"))) return;
    const shown = turn;
    await outbox.settled();
    await keepLeases();
    if (shown === turn) feed.prepare();
  }

  function answer(given) {
    const answered = turn;
    const ofTask = editor.marks.answers(given).every(({ label }) => turn.task.labels.includes(label));
    const receipt = sendAnswer(editor.marks, given, ofTask ? turn.task : null);
    if (ofTask) feed.handOver(answered);
    else receipt.then(() => feed.release(answered));
    advance(receipt);
  }

  function skip() {
    const [request, draft] = [{ task: turn.task.id }, editor?.marks.draft];
    write("Skip", request, {
      ...place(turn),
      what: `${turn.task.video}: skipped`,
      undo: ["Unskip", request],
      draft,
    });
    if (draft) drafts.remove(draft);
    feed.handOver(turn);
    advance();
  }

  function showUndone(step) {
    if (editor?.showUndone(step)) return true;
    if (step.feedName !== feedName) return false;
    turn?.player?.pause();
    if (turn?.player && turn.task.id !== step.turn.task.id) feed.putBack(turn);
    else if (turn) feed.release(turn);
    turn = null;
    resume(feed.load(step.turn));
    return true;
  }

  function decisions(shown) {
    const standing = shown.marks.all.filter((mark) => mark.stored);
    return [
      ...saveDecisions(shown, answer),
      { key: "N", text: standing.length ? "No more" : "Not here", run: () => answer(standing) },
      { key: "S", text: "Skip", run: skip },
    ];
  }

  function showFailure({ task, error }) {
    const again = () => (task ? resume(feed.load(turn)) : advance());
    keys = () => ({ R: again, ...(task && { S: skip }) });
    const done = error.kind === "PoolExhausted";
    const title = task
      ? `${task.video} cannot be shown`
      : done
        ? "No clip is left"
        : "There is no clip to show";
    const actions = [
      task && keyButton(".primary", "Skip", "S", skip),
      done && h("a.button.primary", { href: link("progress") }, "See progress"),
      keyButton("", "Try again", "R", again),
    ];
    fill(root, notice(title, error.message, actions));
    appeared();
  }

  /** After a reload or a visit to another view, the same clip comes back if it is free or has marks. */
  async function first() {
    while (!project.status.clips && project.indexing.stage) {
      await new Promise((resolve) => project.addEventListener("change", resolve, { once: true, signal }));
    }
    const saved = thisTab.get(`turn/${feedName}`);
    const drawn = saved?.clip && drafts.of(saved.clip);
    if (saved) await outbox.settled();
    return saved && ((await feed.renew(saved)) || drawn) ? feed.load({ task: saved.task }) : feed.take();
  }

  async function keepLeases() {
    if (document.hidden || !turn?.task || outbox.pending()) return;
    const asked = turn;
    const [holds] = await Promise.all([feed.renew(asked), feed.renew()]);
    if (asked === turn && holds !== null) lost.hidden = holds;
  }

  const inUse = new Set();
  let { clips } = project.status;
  function followProject() {
    // An answer under a label that has been renamed or deleted would bring the old name back.
    if ([...inUse].some((label) => !project.statusOf(label)))
      return go(link("label", { ...query, label: "" }));
    for (const label of labels) if (project.statusOf(label)) inUse.add(label);
    if (turn && !turn.task && project.status.clips > clips) advance();
    clips = project.status.clips;
  }

  const timer = setInterval(keepLeases, Math.min(project.session.lease_seconds / 3, 60) * 1000);
  document.addEventListener("visibilitychange", keepLeases, { signal });
  project.addEventListener("change", followProject, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    turn?.player?.close();
  });
  listen(() => keys(), signal);
  onUndo(showUndone, signal);
  followProject();
  const text = project.status.clips ? undefined : "Waiting for the first videos to be indexed…";
  if (!(await moveTo(first(), text))) return;
  feed.prepare();
  keepLeases();
}
