// The actions marked in one clip. Each change is kept in the browser at once, until it is saved.

import { kept } from "../lib/storage.js";

const draftName = ({ video, frame }) => `draft/${video}/${frame}`;

/** A draft is {video, frame, name, labels, marks}: unsaved work on the clip that starts at that frame. */
export const drafts = {
  all: () => kept.under("draft/"),
  of: (clip) => kept.get(draftName({ video: clip.video_id, frame: clip.start_frame })),
  put: (draft) => kept.set(draftName(draft), draft),
  remove: (draft) => kept.remove(draftName(draft)),
};

/** A mark is an action with its `label`. */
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
      .flatMap(({ label, actions }) => actions.map((action) => ({ ...action, label })));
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
    this.#keep(Object.assign(mark, changes));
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
    if (this.selected && frame >= this.selected.start_frame) this.change(this.selected, { end_frame: frame + 1 });
    else this.add({ start_frame: this.clip.start_frame, end_frame: frame + 1 });
  }

  /** The action that a box drawn on this frame belongs to. */
  at(frame) {
    const holds = (mark) => mark.start_frame <= frame && frame < mark.end_frame;
    return this.selected && holds(this.selected) ? this.selected : (this.all.find(holds) ?? this.selected);
  }

  /** The body of an answer that gives these marks, and no others, for every label. */
  answer(marks) {
    const of = (label) => marks.filter((mark) => mark.label === label).map(({ label: _, ...action }) => action);
    return { actions: Object.fromEntries(this.labels.map((label) => [label, of(label)])) };
  }

  #keep(selected) {
    this.all.sort((a, b) => a.start_frame - b.start_frame);
    if (JSON.stringify(this.all) === JSON.stringify(this.stored)) drafts.remove(this.draft);
    else drafts.put(this.draft);
    this.select(selected);
  }
}
