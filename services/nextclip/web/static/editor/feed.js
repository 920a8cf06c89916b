// The clips that this tab holds: the one on screen, and the next, which is loaded meanwhile.
// All are given back when the view is left or the tab closes.

import { call, download, insist, newId, previewAddress } from "../lib/api.js";
import { drafts } from "../lib/drafts.js";
import { outbox } from "../lib/outbox.js";
import { project } from "../lib/project.js";
import { Player } from "./player.js";

/** A turn is {task, clip} with a `player`, or with the `error` that stands in its place. */
export class Feed {
  #next = null;
  #ready = null;
  #leases = new Set();

  /** `wanted` is {labels, strategy, folder}, as Select takes them. */
  constructor(wanted, signal) {
    this.wanted = wanted;
    this.signal = signal;
    const releaseAll = () => this.#leases.forEach((id) => this.#end(id));
    addEventListener("pagehide", releaseAll, { signal });
    signal.addEventListener("abort", () => {
      releaseAll();
      this.#dropNext();
    });
  }

  /** Without a `clip`, it is read as it stands now. */
  async load({ task, clip = null }) {
    const turn = { task, clip, heldAt: Date.now() };
    try {
      const request = { video: task.video, frame: task.start_frame };
      turn.clip ??= (await insist(() => call("GetClip", request), this.signal)).clip;
      if (task.blind) turn.clip.known = [];
      return { ...turn, player: await insist(() => Player.load(turn.clip), this.signal) };
    } catch (error) {
      return { ...turn, error };
    }
  }

  /** No new clip is leased unless `stillWanted()`. */
  async take(stillWanted = () => true) {
    const taken = this.#next;
    this.#next = this.#ready = null;
    const turn = await taken;
    const fresh = turn?.task && Date.now() - turn.heldAt < project.session.lease_seconds * 500;
    if (fresh || (turn?.task && (await this.renew(turn)))) return turn;
    turn?.player?.close();
    await outbox.settled(); // a clip whose answer is on its way must not come again
    return stillWanted() ? this.#lease() : {};
  }

  /** Makes `turn` the next one. */
  putBack(turn) {
    this.#dropNext();
    this.#hold(Promise.resolve(turn));
  }

  /** Loads a next clip at once, and trades it for a better one when the ranking has learned from `receipt`. */
  async prepare(receipt) {
    const held = this.#next ?? this.#hold(this.#lease());
    const [turn, saved] = await Promise.all([held, receipt]);
    if (!turn.player || this.#next !== held || drafts.of(turn.clip)) return;
    const { labels, strategy, folder } = this.wanted;
    const version = saved?.version ?? turn.task.version + turn.task.lag;
    // A clip that was drawn for an audit must be answered, or the sample would no longer be random.
    if (turn.task.version >= version || strategy === "audit" || folder) return;
    const best = await call("AwaitRanking", { labels, strategy, version }).catch(() => null);
    if (!best?.video || this.#next !== held) return;
    await download(previewAddress("mp4", best.video, best)).catch(() => {}); // the server keeps it ready
    if (this.#next === held) this.#hold(this.release(turn).then(() => this.#lease()));
  }

  /** Whether the turn's clip is still this annotator's, or is so again. Null if the server cannot say. */
  async renew(turn = this.#ready) {
    if (!turn?.task) return null;
    try {
      await call("Renew", { task: turn.task.id });
    } catch (error) {
      if (error.passing) return null;
      turn.heldAt = 0;
      return false;
    }
    turn.heldAt = Date.now();
    this.#keep(turn.task);
    return true;
  }

  /** The turn's answer or skip is on its way, and the lease must last until it is stored. */
  handOver({ task }) {
    this.#leases.delete(task.id);
  }

  async release(turn) {
    turn.player?.close();
    if (this.#leases.has(turn.task?.id)) await this.#end(turn.task.id);
  }

  #hold(promise) {
    this.#ready = null;
    promise.then((turn) => this.#next === promise && (this.#ready = turn));
    return (this.#next = promise);
  }

  async #lease() {
    const request = { ...this.wanted, annotator: project.annotator(), min_version: 0, request_id: newId() };
    try {
      this.signal.throwIfAborted();
      const { tasks } = await insist(() => call("Select", request), this.signal);
      this.#keep(tasks[0]);
      return await this.load({ task: tasks[0] });
    } catch (error) {
      return { error };
    }
  }

  #keep({ id }) {
    if (this.signal.aborted) this.#end(id);
    else this.#leases.add(id);
  }

  #end(id) {
    this.#leases.delete(id);
    return call("Release", { task: id }, { keepalive: true }).catch(() => {});
  }

  #dropNext() {
    this.#next?.then((turn) => this.release(turn));
    this.#next = this.#ready = null;
  }
}
