// The boxes on the picture of a clip that is being marked: those of its actions, its suggestion and its tracks.

import { toast } from "../lib/dom.js";
import { drafts, overlap } from "../lib/drafts.js";
import { clamp } from "../lib/format.js";
import { kbd } from "../lib/keys.js";
import { colourOf, link } from "../lib/project.js";
import { ClipTracks } from "./clip_tracks.js";
import { Stage } from "./stage.js";

/** A detection's box on this frame. Between the waypoints of its path it moves evenly. */
function boxAt({ path = [], box }, frame) {
  const before = path.findLast((point) => point[0] <= frame) ?? path[0];
  const after = path.find((point) => point[0] >= frame) ?? path.at(-1);
  if (!before) return box;
  const share = (frame - before[0]) / (after[0] - before[0] || Infinity);
  return before[1].map((side, index) => side + share * (after[1][index] - side));
}

export class MarkBoxes {
  /** The arrows move the selected action's box. */
  nudging = false;

  /** `region` is the detection that the task asks about, if there is one. */
  constructor(editor, region) {
    this.editor = editor;
    this.player = editor.player;
    this.marks = editor.marks;
    this.region = region;
    this.stage = new Stage(this.player, (box, _, frame) => this.#set(box, frame));
    this.tracks = new ClipTracks(this.player, this.marks, () => this.show());
  }

  keys() {
    return {
      ...this.stage.zoomKeys(),
      B: () => this.#nudge(),
      T: () => this.#track(),
      J: () => this.tracks.next(),
    };
  }

  /** Those that take the place of others while a box is nudged. */
  nudgeKeys() {
    const mark = this.marks.selected;
    if (!this.nudging || !mark?.box || mark.track) return {};
    const done = () => {
      this.nudging = false;
      this.editor.render();
    };
    const arrows = this.stage.nudgeKeys(mark.box, (box) => this.marks.edit(mark, { box }));
    return { ...arrows, B: done, Enter: done, Escape: done };
  }

  show() {
    const { marks, player, region } = this;
    const { offer } = this.editor;
    const now = (span) => span && span.start_frame <= player.frame && player.frame < span.end_frame;
    const editable = (mark) => mark === marks.selected && !player.playing;
    const drawn = (span, kind, text) => ({
      box: boxAt(span, player.frame),
      kind,
      text,
      style: colourOf(span.label),
    });
    const inAction = [...marks.all, offer].find(now);
    this.stage.picture.style.setProperty(
      "--action",
      inAction ? colourOf(inAction.label)["--colour"] : "transparent",
    );
    const unmarked = (found) => now(found) && found.box && !marks.all.some((mark) => overlap(mark, found));
    const guess = [offer, region].find(unmarked);
    const text = guess === offer ? `${offer?.label}?` : "asked about";
    this.stage.show([
      ...this.tracks.boxes(),
      ...(guess ? [{ ...drawn(guess, "fixed", text), dashed: true }] : []),
      ...marks.all
        .filter((mark) => mark.box && !mark.track && (now(mark) || editable(mark)))
        .map((mark) => drawn(mark, editable(mark) ? "editable" : "fixed", mark.label)),
    ]);
  }

  /** On a frame outside every action, a box belongs to the selected one, whose box is the one that is shown. */
  #markAt(frame) {
    return this.marks.at(frame) ?? this.marks.selected;
  }

  #set(box, frame) {
    const mark = this.#markAt(frame);
    if (mark?.track)
      return toast("Its boxes come from a track. ", kbd("T"), " corrects them, or clear the track.");
    if (mark) return this.marks.change(mark, { box });
    this.marks.add({ start_frame: frame, end_frame: this.player.clip.end_frame, box }, "end_frame");
    toast("The action starts on this frame. Press ", kbd("O"), " on its last.");
  }

  #nudge() {
    this.player.pause();
    const mark = this.#markAt(this.player.frame);
    this.nudging = !mark?.track;
    this.#set(mark?.box ?? this.stage.centreBox(), this.player.frame);
  }

  #track() {
    const { marks, player } = this;
    if (!marks.selected) return toast("First mark the action whose boxes you want.");
    if (this.tracks.giveTo(marks.selected)) return;
    const { label, start_frame: start, end_frame: end, box, track } = marks.selected;
    const frame = clamp(player.frame, start, end - 1);
    if (!track) drafts.hold(marks.draft);
    const query = { video: player.clip.video_id, frame, label, start, end, box, track, back: location.hash };
    location.hash = link("track", query);
  }
}
