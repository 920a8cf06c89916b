// The actions marked in one clip. Each change is kept in the browser at once, until it is saved.

import { asAction, asMark, drafts, isAmong, overlap, sameMarks } from "../lib/drafts.js";
import { frameSpan } from "../lib/format.js";
import { record } from "../lib/history.js";
import { project } from "../lib/project.js";

const named = (mark) => `${mark.label} ${frameSpan(mark)}`;

/**
 * Besides its action and `label`, a mark may have
 * - `stored`: it came from the project;
 * - `open`: the one of "start_frame" and "end_frame" that no key has set yet;
 * - `earlier`: what it was before keys moved its ends.
 */
export class Marks extends EventTarget {
  all = [];
  selected = null;

  /** `place` is added to each step of the history, to say where the clip is shown. */
  constructor(clip, asked, place) {
    super();
    this.clip = clip;
    this.asked = asked;
    this.place = place;
    this.label = asked[0];
    this.labels = asked;
    /** What the project holds already. An answer replaces it, so it is where an answer starts from. */
    this.stored = [];
    this.load();
  }

  /** The draft's changes, made to what the project holds now. */
  load() {
    const { marks = [], stored: before = [] } = drafts.of(this.clip) ?? {};
    const exists = ({ label }) => this.asked.includes(label) || project.labels().includes(label);
    const untouched = (mark) => mark.stored && isAmong(before, mark);
    const own = marks.filter((mark) => !untouched(mark));
    /** Marks whose label is gone, such as a mistyped one, go to the first that is asked about. */
    this.relabelled = own.filter((mark) => !exists(mark)).map(({ label }) => label);
    const drawn = own.map((mark) => (exists(mark) ? mark : { ...asMark(mark), label: this.asked[0] }));
    const replaced = before.filter((mark) => exists(mark) && !isAmong(marks.filter(untouched), mark));
    this.labels = [...new Set([...this.asked, ...[...drawn, ...replaced].map(({ label }) => label)])];
    this.stored = this.clip.known
      .filter(({ label }) => this.labels.includes(label))
      .flatMap(({ label, actions }) => actions.map((action) => ({ ...action, label, stored: true })));
    const standing = this.stored.filter((mark) => !isAmong([...replaced, ...drawn], mark));
    this.all = structuredClone([...drawn, ...standing]);
    if (!this.labels.includes(this.label)) this.label = this.labels[0];
    this.#keep(this.all.find(({ label, stored }) => label === this.label && !stored) ?? this.all[0] ?? null);
  }

  get draft() {
    const { video_id, start_frame, name } = this.clip;
    return { video: video_id, frame: start_frame, name, marks: this.all, stored: this.stored };
  }

  get edited() {
    return !sameMarks(this.all, this.stored);
  }

  select(mark) {
    this.selected = mark;
    this.label = mark?.label ?? this.label;
    this.dispatchEvent(new Event("change"));
  }

  /** Changes made through `edit` until the next checkpoint are undone together. */
  checkpoint(what) {
    record({ ...this.place, what: `${what} in ${this.clip.name}`, draft: this.draft });
  }

  edit(mark, changes) {
    if (!this.all.includes(mark)) this.all.push(mark);
    Object.assign(mark, "box" in changes && { track: null }, changes);
    this.#keep(mark);
  }

  change(mark, changes) {
    this.checkpoint(`Changing ${named(mark)}`);
    this.edit(mark, changes);
  }

  add(span, open = null) {
    const mark = { ...asMark({ label: this.label, ...span }), open };
    this.checkpoint(`Marking ${mark.label}`);
    this.edit(mark, {});
  }

  remove(mark) {
    this.checkpoint(`Removing ${named(mark)}`);
    this.all = this.all.filter((other) => other !== mark);
    this.#keep(null);
  }

  /** Moves the selected action's start, or begins another if the frame lies after it. */
  startAt(frame) {
    if (this.selected && frame < this.selected.end_frame) this.#moveEnd("start_frame", frame);
    else this.add({ start_frame: frame, end_frame: this.clip.end_frame }, "end_frame");
  }

  /** The frame is the action's last. */
  endAt(frame) {
    if (this.selected && frame >= this.selected.start_frame) this.#moveEnd("end_frame", frame + 1);
    else this.add({ start_frame: this.clip.start_frame, end_frame: frame + 1 }, "start_frame");
  }

  /** The action that a box drawn on this frame belongs to. It has the label that is being marked. */
  at(frame) {
    const holds = (mark) => mark?.label === this.label && mark.start_frame <= frame && frame < mark.end_frame;
    return [this.selected, ...this.all].find(holds);
  }

  /** These marks and no others, for each label that is asked about or changed. */
  answers(given) {
    const of = (marks, label) => marks.filter((mark) => mark.label === label);
    return this.labels
      .filter((label) => this.asked.includes(label) || !sameMarks(of(given, label), of(this.stored, label)))
      .map((label) => ({ label, actions: of(given, label).map(asAction) }));
  }

  /** An action whose two ends have moved clear of where it was is another action, and the first comes back. */
  #moveEnd(end, frame) {
    const mark = this.selected;
    const earlier = mark.open ? [] : [...(mark.earlier ?? []), { ...asMark(mark), stored: mark.stored }];
    const left = earlier.findLast((was) => !overlap(was, { ...mark, [end]: frame }));
    if (!left)
      return this.change(mark, { [end]: frame, earlier, open: mark.open === end ? null : mark.open });
    this.checkpoint(`Marking ${mark.label}`);
    this.all.push(left);
    const box = String(mark.box) === String(left.box) ? null : mark.box;
    this.edit(mark, { [end]: frame, box, earlier: [], stored: false });
  }

  #keep(selected) {
    this.all.sort((a, b) => a.start_frame - b.start_frame);
    drafts.put(this.draft);
    this.select(selected);
  }
}
