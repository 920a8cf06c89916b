// Every write is kept in the browser first, and sent in order until the server acknowledges it.
// Each is safe to repeat, so it does no harm if two tabs send the same one.

import { insist, newId, post } from "./api.js";
import { kept } from "./storage.js";

const queue = [];
const listeners = new Map();
let lastTime = 0;

export const outbox = Object.assign(new EventTarget(), {
  /** Why the oldest write has not gone through yet, if it has failed. */
  trouble: null,
  pending: () => queue.length,
  refused: () => kept.under("write/").filter((write) => write.refusal),

  /** `what` names the write for a person. Resolves to the server's answer, or to null if it refuses. */
  send(path, body, what, extra = {}) {
    lastTime = Math.max(Date.now(), lastTime + 1);
    const write = { name: `write/${lastTime}-${newId()}`, path, body, what, ...extra };
    return new Promise((resolve) => {
      listeners.set(write.name, resolve);
      this.enqueue(write);
    });
  },

  enqueue(write) {
    kept.set(write.name, { ...write, refusal: null });
    if (queue.push(write) === 1) work();
    changed();
  },

  /** Sends what an earlier visit left behind. */
  resume() {
    for (const write of kept.under("write/")) if (!write.refusal) this.enqueue(write);
  },

  discard(write) {
    kept.remove(write.name);
    changed();
  },

  /** Resolves once all that was sent so far is answered. */
  settled() {
    return new Promise((resolve) => {
      const check = () => (queue.length ? this.addEventListener("change", check, { once: true }) : resolve());
      check();
    });
  },
});

const changed = () => outbox.dispatchEvent(new Event("change"));

function report(error) {
  outbox.trouble = error.message;
  changed();
}

async function work() {
  while (queue.length) {
    const write = queue[0];
    let answer = null;
    try {
      const attempt = () =>
        post(write.path, write.body, { signal: AbortSignal.timeout(write.patience ?? 15_000) });
      answer = (await insist(attempt, null, report)) ?? {};
      kept.remove(write.name);
    } catch (error) {
      kept.set(write.name, { ...write, refusal: error.message });
    }
    queue.shift();
    outbox.trouble = null;
    listeners.get(write.name)?.(answer);
    listeners.delete(write.name);
    changed();
  }
}
