// The one way in which the page changes the project: each change is kept until it is stored, named,
// put in the history, and followed by what the server says that it did.

import { newId } from "./api.js";
import { h, note, toast } from "./dom.js";
import { appeared } from "./glance.js";
import { record } from "./history.js";
import { kbd } from "./keys.js";
import { INVERSES, outbox } from "./outbox.js";
import { link, project } from "./project.js";

/**
 * Resolves to the server's response, or to null if it refuses.
 *
 * `what` names the change for a person. `undo` is the [method, request] that takes it back, unless
 * `INVERSES` has that. The other options are those of `writeAll`.
 */
export async function write(method, request, options) {
  const { what, undo, draft, patience, ...step } = options;
  const [response] = await writeAll([{ method, request, what, undo, draft, patience }], {
    what,
    draft,
    ...step,
  });
  return response;
}

/** Several writes that are undone together. `quiet` shows no toast; the rest is the step of the history. */
export function writeAll(wanted, options) {
  const { quiet, ...step } = options;
  const writes = wanted.map((each) =>
    outbox.stamp({ ...each, request: { request_id: newId(), ...each.request } }),
  );
  const final = writes.some(({ method, undo }) => !undo && !Object.hasOwn(INVERSES, method));
  record({ ...step, writes, final });
  appeared();
  const responses = Promise.all(writes.map((each) => outbox.add(each)));
  const say = () =>
    quiet || toast(h("span.cut", step.what), !final && h("span.quiet", kbd("U"), " undoes it"));
  if (final) responses.then((all) => all.every(Boolean) && say());
  else say();
  return responses;
}

function showReceipt(event) {
  const { write, response } = event.detail;
  if (!response.summary) return;
  const inConflict = response.conflicts?.length > 0;
  const settle = inConflict && h("a", { href: link("conflicts") }, "Settle it");
  note([h("b.cut", write.what), h("p", response.summary, " ", settle)], { lasting: inConflict });
}

outbox.addEventListener("answered", showReceipt);
outbox.addEventListener("answered", () => outbox.pending() || project.refreshSoon());
