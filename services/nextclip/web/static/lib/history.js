// The one history of what this tab has done, edits and writes alike. It outlives a reload.
//
// A step is {what, writes, draft, ticks, ticked, address}. Undoing it takes the writes back, puts the
// draft or the ticked finds back, and goes to the address.

import { newId } from "./api.js";
import { h, toast } from "./dom.js";
import { drafts } from "./drafts.js";
import { appeared, GLANCE } from "./glance.js";
import { outbox } from "./outbox.js";
import { go, project } from "./project.js";
import { thisTab } from "./storage.js";

const MOST_STEPS = 100;
const handlers = new Set();
let undoneAt = -Infinity;

/** Tells of each "change". */
export const undoHistory = new EventTarget();

const steps = () => thisTab.get("steps") ?? [];

function keep(list) {
  thisTab.set("steps", list.slice(-MOST_STEPS));
  undoHistory.dispatchEvent(new Event("change"));
}

export const record = (step) => keep([...steps(), { writes: [], ...step, by: project.annotator() }]);

/** Takes a write that will never be stored out of the history. */
export function forget(write) {
  const without = (step) => ({ ...step, writes: step.writes.filter(({ name }) => name !== write.name) });
  keep(
    steps().flatMap((step) => (step.writes.length && !without(step).writes.length ? [] : [without(step)])),
  );
}

/** What `undoLast` would undo. Whoever takes over a tab cannot undo the work of the one before. */
export function lastStep() {
  const step = steps().at(-1);
  return step && ["", project.annotator()].includes(step.by) ? step : null;
}

/** `handler(step)` returns true if it has shown the step undone, so that no view need be opened. */
export function onUndo(handler, signal) {
  handlers.add(handler);
  signal.addEventListener("abort", () => handlers.delete(handler));
}

export function undoLast({ timeStamp } = { timeStamp: performance.now() }) {
  const step = lastStep();
  if (timeStamp - undoneAt < GLANCE) return;
  if (!steps().length) return toast("There is nothing to undo.");
  if (!step) return toast(`The last step was made under the name ${steps().at(-1).by}.`);
  undoneAt = performance.now();
  appeared();
  if (step.final) return toast(h("span.cut", `This cannot be undone: ${step.what}`));
  keep(steps().slice(0, -1));
  for (const write of step.writes.toReversed()) takeBack(write);
  if (step.draft) drafts.put(step.draft);
  if (step.ticks) thisTab.set(step.ticks, step.ticked);
  toast(h("span.cut", `Undone: ${step.what}`));
  const shown = [...handlers].toReversed().some((handler) => handler(step));
  if (!shown && step.address) go(step.address);
}

function takeBack(write) {
  const [method, request] = write.undo ?? [];
  const inverse = write.undo ? { method } : { undoes: write };
  const common = { request: { ...request, request_id: newId() }, patience: write.patience };
  outbox.add(outbox.stamp({ ...inverse, ...common, what: `Undoing ${write.what}` }));
}
