// The clips that this tab holds: the one on screen, and the next, which is loaded meanwhile.

import { insist, newId, post } from "../lib/api.js";
import { outbox } from "../lib/outbox.js";
import { project } from "../lib/project.js";
import { drafts } from "./marks.js";
import { Player } from "./player.js";

/** A turn is {task, clip} with a `player`, or with the `error` that stands in its place. */
export class Feed {
  #next = null;
  #ready = null;

  constructor(labels, signal) {
    Object.assign(this, { labels, signal });
    signal.addEventListener("abort", () => this.#giveBack());
    addEventListener("pagehide", () => this.#giveBack(), { signal });
  }

  async load({ task, clip }) {
    const turn = { task, clip, heldAt: Date.now() };
    try {
      return { ...turn, player: await insist(() => Player.load(clip), this.signal) };
    } catch (error) {
      return { ...turn, error };
    }
  }

  async take() {
    const taken = this.#next;
    this.#next = this.#ready = null;
    const turn = await taken;
    const fresh = turn?.task && Date.now() - turn.heldAt < project.session.lease_seconds * 500;
    if (fresh || (turn?.task && (await this.renew(turn)))) return turn;
    turn?.player?.close();
    await outbox.settled(); // a clip whose answer is on its way must not come again
    return this.#lease();
  }

  /** Makes `turn` the next one. */
  putBack(turn) {
    this.#giveBack();
    this.#hold(Promise.resolve(turn));
  }

  /** Loads a next clip at once, and trades it for a better one when the ranking has learned from `receipt`. */
  async prepare(receipt) {
    const held = this.#next ?? this.#hold(this.#lease());
    const [turn, saved] = await Promise.all([held, receipt]);
    if (!turn.task || this.#next !== held || drafts.of(turn.clip)) return;
    const version = saved?.version ?? turn.task.version + turn.task.lag;
    if (turn.task.version >= version) return;
    const ranked = await post("await-ranking", { labels: this.labels, version }).catch(() => false);
    if (ranked && this.#next === held) this.#hold(this.release(turn).then(() => this.#lease()));
  }

  /** Whether the turn's clip is still this annotator's. Null if the server cannot say. */
  async renew(turn = this.#ready) {
    if (!turn?.task) return null;
    const held = await post("renew", { task: turn.task.id }).catch(() => null);
    if (held !== null) turn.heldAt = held ? Date.now() : 0;
    return held;
  }

  #hold(promise) {
    this.#ready = null;
    promise.then((turn) => this.#next === promise && (this.#ready = turn));
    return (this.#next = promise);
  }

  async #lease() {
    const wanted = { labels: this.labels, annotator: project.annotator(), request_id: newId() };
    try {
      return await this.load(await insist(() => post("select", wanted), this.signal));
    } catch (error) {
      return { error };
    }
  }

  #giveBack() {
    if (this.#ready) this.release(this.#ready);
    else this.#next?.then((turn) => this.release(turn));
    this.#next = this.#ready = null;
  }

  async release(turn) {
    turn.player?.close();
    if (turn.task) await post("release", { task: turn.task.id }, { keepalive: true }).catch(() => {});
  }
}
