// Every write is kept in the browser first, and sent in order until the server acknowledges it.
// Each is safe to repeat, so it does no harm if two tabs send the same one.
//
// A write is {method, request, what}. One that takes another back is {undoes: write, request, what}.

import { call, connection, insist, newId } from "./api.js";
import { project } from "./project.js";
import { kept } from "./storage.js";

const PATIENCE = 15_000;
const LARGEST_KEEPALIVE = 20_000; // characters; a browser finishes a small request even if its tab closes

/** A receipt lists only so many of the annotations that it counts. */
const withdrawal = ({ annotations, count, version }) =>
  count > annotations.length
    ? ["WithdrawMany", { version }]
    : ["Withdraw", { annotations: annotations.map(({ id }) => id) }];
const restoration = ({ version }) => ["Restore", { version }];

/** The call that takes each of these back, from its receipt. */
export const INVERSES = {
  Annotate: withdrawal,
  MoveAction: withdrawal,
  Restore: withdrawal,
  Settle: withdrawal,
  Withdraw: restoration,
  WithdrawMany: restoration,
  DeleteLabel: restoration,
  CreateTrack: ({ track }) => ["WithdrawTrack", { track: track.id }],
  SplitTrack: ({ track, rest }) => ["JoinTracks", { track: track.id, other: rest.id }],
};

async function attempt({ method, request, undoes, patience = PATIENCE }) {
  const keepalive = JSON.stringify([request, undoes?.request]).length < LARGEST_KEEPALIVE;
  const options = () => ({ signal: AbortSignal.timeout(patience), keepalive });
  if (!undoes) return call(method, request, options());
  // A write that is sent again gives the same receipt, which this tab may never have seen.
  const receipt = await call(undoes.method, undoes.request, options());
  if (receipt.count === 0) return {};
  const [inverse, fields] = INVERSES[undoes.method](receipt);
  return call(inverse, { ...fields, ...request }, options());
}

/** Tells of each "change", and of each write that is "answered", with {write, response} as the detail. */
class Outbox extends EventTarget {
  /** Why the oldest write has not gone through yet, if it has failed. */
  trouble = null;
  #queue = [];
  #lastTime = 0;

  pending = () => this.#queue.length;
  refused = () => kept.under("write/").filter((write) => write.refusal);

  /** What was left unsent in this project under another sign-in. It is never sent under this one. */
  ofOthers = () =>
    kept
      .everyones("write/")
      .filter(
        (write) =>
          project.session.signed_in &&
          write.project === project.session.project &&
          write.key !== connection.projectKey,
      );

  /** Gives the write its place in the order, and says whose it is. */
  stamp(write) {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const owner = { project: project.session.project, key: connection.projectKey, by: project.annotator() };
    return { ...write, ...owner, time: this.#lastTime, name: `write/${this.#lastTime}-${newId()}` };
  }

  /** Resolves to the server's response, or to null if it refuses. */
  add(write) {
    kept.set(write.name, { ...write, refusal: null });
    return new Promise((resolve) => {
      if (this.#queue.push({ write, resolve }) === 1) this.#work();
      this.#changed();
    });
  }

  /** Sends what another tab, or an earlier visit, has left unsent for at least `age` milliseconds. */
  resume(age = 0) {
    const queued = new Set(this.#queue.map(({ write }) => write.name));
    const left = (write) => !write.refusal && !queued.has(write.name) && !(write.time > Date.now() - age);
    for (const write of kept.under("write/").filter(left)) this.add({ ...write, adopted: true });
  }

  discard(write) {
    kept.removeAnyones(write.name);
    this.#changed();
  }

  /** Resolves once all that was sent so far is answered. */
  async settled() {
    while (this.#queue.length)
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
  }

  async #work() {
    while (this.#queue.length) {
      const { write, resolve } = this.#queue[0];
      const response = await this.#deliver(write);
      this.#queue.shift();
      this.trouble = null;
      resolve(response);
      // Not before this loop has looked at the queue again, since a listener may add to it.
      queueMicrotask(() => {
        if (response) this.dispatchEvent(new CustomEvent("answered", { detail: { write, response } }));
        this.#changed();
      });
    }
  }

  async #deliver(write) {
    const report = (error) => {
      this.trouble = error.message;
      this.#changed();
    };
    // Its own tab may have sent it meanwhile, and undone it since.
    const unlessSent = () => (write.adopted && !kept.get(write.name) ? {} : attempt(write));
    try {
      const neverStored = this.refused().find(({ name }) => name === write.undoes?.name);
      if (neverStored) this.discard(neverStored);
      const response = neverStored ? {} : await insist(unlessSent, null, report);
      kept.remove(write.name);
      return response ?? {};
    } catch (error) {
      kept.set(write.name, { ...write, refusal: error.message });
      return null;
    }
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

export const outbox = new Outbox();
