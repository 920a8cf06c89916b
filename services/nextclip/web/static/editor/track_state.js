// One track: its key frames as the annotator gave them, and the tracker's latest path.

import { get, insist, newId } from "../lib/api.js";
import { outbox } from "../lib/outbox.js";
import { project } from "../lib/project.js";

export class TrackState extends EventTarget {
  /** Frame → box, or null for "not visible". */
  keys = new Map();
  info = null;
  path = null;
  nextFrame = null;
  working = false;
  error = null;
  #before = [];
  #asked = 0;

  constructor(signal) {
    super();
    this.signal = signal;
  }

  get canUndo() {
    return this.#before.length > 0;
  }

  adopt(info) {
    this.info = info;
    this.keys = new Map(info.key_frames.map(({ frame, box }) => [frame, box]));
  }

  /** A key frame's box, or else the tracker's; null where the object is not visible. */
  boxAt(frame) {
    if (this.keys.has(frame) || !this.path) return this.keys.get(frame) ?? null;
    const index = 4 * (frame - this.path.start_frame);
    return this.path.boxes[index + 2] ? this.path.boxes.slice(index, index + 4) : null;
  }

  doubtAt(frame) {
    return this.keys.has(frame) ? 0 : (this.path?.doubt[frame - this.path.start_frame] ?? 0);
  }

  /** Whether the track would still have a visible key frame without this one. */
  canLose(frame) {
    return [...this.keys].some(([other, box]) => box && other !== frame);
  }

  /** A box of `undefined` removes the key frame. Resolves as `follow` does. */
  set(frame, box) {
    this.#before.push([frame, this.keys.get(frame)]);
    return this.#send(frame, box);
  }

  /** Returns the frame that changes back. */
  undo() {
    const [frame, box] = this.#before.pop();
    this.#send(frame, box);
    return frame;
  }

  /** Resolves to true once the path has caught up with the key frames, unless they change again first. */
  async follow() {
    const mine = ++this.#asked;
    this.#tell({ working: true });
    await outbox.settled();
    try {
      const ask = (path) => insist(() => get(path, { track: this.info.id }), this.signal);
      const [info, { path, next_frame }] = await Promise.all([ask("track"), ask("track/path")]);
      if (mine !== this.#asked) return false;
      this.adopt(info);
      this.#tell({ path, nextFrame: next_frame, working: false, error: null });
      return true;
    } catch (error) {
      this.#tell({ working: false, error });
      return false;
    }
  }

  #send(frame, box) {
    if (box === undefined) this.keys.delete(frame);
    else this.keys.set(frame, box);
    const change = box === undefined ? { removed_frames: [frame] } : { key_frames: [{ frame, box }] };
    const body = { track: this.info.id, ...change, annotator: project.annotator(), request_id: newId() };
    outbox.send("track/update", body, `The box on frame ${frame} of ${this.info.video}`, {
      patience: 120_000,
    });
    return this.follow();
  }

  #tell(changes) {
    Object.assign(this, changes).dispatchEvent(new Event("change"));
  }
}
