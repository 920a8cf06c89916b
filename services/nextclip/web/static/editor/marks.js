// The actions marked in one clip. Each change is kept in the browser at once, until it is saved.

import { kept } from "../lib/storage.js";

export const sameSpan = (a, b) =>
  a.label === b.label && a.start_frame === b.start_frame && a.end_frame === b.end_frame;
export const overlap = (a, b) =>
  a.label === b.label && a.start_frame < b.end_frame && b.start_frame < a.end_frame;
const draftName = ({ video, frame }) => `draft/${video}/${frame}`;

/** A draft is {video, frame, name, labels, marks}: unsaved work on the clip that starts at that frame. */
export const drafts = {
  all: () => kept.under("draft/"),
  of: (clip) => kept.get(draftName({ video: clip.video_id, frame: clip.start_frame })),
  put: (draft) => kept.set(draftName(draft), draft),
  remove: (draft) => kept.remove(draftName(draft)),

  /** Gives the marked action with the track's frames its boxes from that track. */
  useTrack(video, label, { id, start_frame, end_frame }) {
    for (const draft of this.all().filter((other) => other.video === video)) {
      const mark = draft.marks.find((other) => sameSpan(other, { label, start_frame, end_frame }));
      if (mark) Object.assign(mark, { box: null, track: id, tracked: [start_frame, end_frame] });
      if (mark) this.put(draft);
    }
  },
};

/** A mark is an action with its `label`, and with `tracked`, the frames that its track is known to cover. */
export class Marks extends EventTarget {
  #before = [];

  constructor(clip, labels) {
    super();
    const draft = drafts.of(clip);
    this.clip = clip;
    this.labels = [...new Set([...labels, ...(draft?.marks ?? []).map(({ label }) => label)])];
    this.label = this.labels[0];
    /** What the project holds already. An answer replaces it, so it is where an answer starts from. */
    this.stored = clip.known
      .filter(({ label }) => this.labels.includes(label))
      .flatMap(({ label, actions }) =>
        actions.map((action) => ({ ...action, label, tracked: [action.start_frame, action.end_frame] })),
      );
    const undrafted = this.stored.filter(({ label }) => !draft?.labels.includes(label));
    this.all = structuredClone([...(draft?.marks ?? []), ...undrafted]);
    this.selected = this.all[0] ?? null;
  }

  get draft() {
    const { video_id, start_frame, name } = this.clip;
    return { video: video_id, frame: start_frame, name, labels: this.labels, marks: this.all };
  }

  get canUndo() {
    return this.#before.length > 0;
  }

  select(mark) {
    this.selected = mark;
    this.label = mark?.label ?? this.label;
    this.dispatchEvent(new Event("change"));
  }

  /** Changes made through `edit` until the next checkpoint are undone together. */
  checkpoint() {
    this.#before.push(structuredClone(this.all));
  }

  edit(mark, changes) {
    if (!this.all.includes(mark)) this.all.push(mark);
    const { track, tracked, start_frame, end_frame } = Object.assign(mark, changes);
    if (track && ("box" in changes || start_frame < tracked[0] || end_frame > tracked[1])) mark.track = null;
    this.#keep(mark);
  }

  change(mark, changes) {
    this.checkpoint();
    this.edit(mark, changes);
  }

  add({ label = this.label, start_frame, end_frame, box = null }) {
    this.change({ label, start_frame, end_frame, box });
  }

  remove(mark) {
    this.checkpoint();
    this.all = this.all.filter((other) => other !== mark);
    this.#keep(null);
  }

  undo() {
    this.all = this.#before.pop();
    this.#keep(this.all.at(-1) ?? null);
  }

  /** Moves the selected action's start, or begins another if the frame lies after it. */
  startAt(frame) {
    if (this.selected && frame < this.selected.end_frame) this.change(this.selected, { start_frame: frame });
    else this.add({ start_frame: frame, end_frame: this.clip.end_frame });
  }

  /** The frame is the action's last. */
  endAt(frame) {
    if (this.selected && frame >= this.selected.start_frame)
      this.change(this.selected, { end_frame: frame + 1 });
    else this.add({ start_frame: this.clip.start_frame, end_frame: frame + 1 });
  }

  /** The action that a box drawn on this frame belongs to. */
  at(frame) {
    const holds = (mark) => mark.start_frame <= frame && frame < mark.end_frame;
    return this.selected && holds(this.selected) ? this.selected : (this.all.find(holds) ?? this.selected);
  }

  /** The body of an answer that gives these marks, and no others, for every label. */
  answer(marks) {
    const action = ({ start_frame, end_frame, box, track }) => ({ start_frame, end_frame, box, track });
    const of = (label) => marks.filter((mark) => mark.label === label).map(action);
    return { actions: Object.fromEntries(this.labels.map((label) => [label, of(label)])) };
  }

  #keep(selected) {
    this.all.sort((a, b) => a.start_frame - b.start_frame);
    if (JSON.stringify(this.all) === JSON.stringify(this.stored)) drafts.remove(this.draft);
    else drafts.put(this.draft);
    this.select(selected);
  }
}
