// What a person does in Track. A box belongs to the frame on which it was begun.

import { call } from "../lib/api.js";
import { toast } from "../lib/dom.js";
import { drafts } from "../lib/drafts.js";
import { TrackScreen } from "./track_screen.js";
import { trackColour, trackName, UNSURE, within } from "./track_state.js";
import { finish, setKey } from "./track_writes.js";

const contains = ([x, y, w, h], [right, down]) => x <= right && right <= x + w && y <= down && down <= y + h;

export class TrackEditor {
  /** A box that is not stored yet: {frame, box, moved, choices}. One that was only proposed is not `moved`. */
  held = null;
  proposing = false;
  /** What a new object will be: its label, and whether it is followed through the whole video. */
  fresh = { label: "", whole: false };
  #first = null;

  constructor(scene, player, signal) {
    this.scene = scene;
    this.signal = signal;
    const hand = {
      onBox: (box, adjusted, frame) => this.give({ frame, box }, !adjusted),
      onClick: (point, frame) => this.#click(point, frame),
    };
    this.screen = new TrackScreen(player, this.#range(player.clip), hand, signal);
    this.screen.addEventListener("move", () => this.letGo());
    this.screen.addEventListener("clip", () => scene.glimpse(this.screen.player.clip));
    scene.addEventListener("change", () => this.screen.setRange(this.#range(this.screen.player.clip)));
  }

  get track() {
    return this.scene.selected;
  }

  get frame() {
    return this.screen.player.frame;
  }

  /** What the stage shows. */
  boxes() {
    const { track, held, frame, scene } = this;
    const { playing } = this.screen.player;
    const own = held ?? (scene.creating && this.#first);
    const box = own?.frame === frame ? own.box : track?.boxAt(frame);
    const yours = own ? !held || held.moved : track?.keys.has(frame);
    const guess = held ? "proposed" : track?.doubtAt(frame) >= UNSURE ? "unsure" : "tracked";
    const text = [track && trackName(track.info), !playing && (yours ? "yours" : guess)].filter(Boolean);
    const style = track ? trackColour(track.info) : { "--colour": "#fff" };
    const kind = playing ? "chosen" : "editable";
    const main = box && { box, text: text.join(" · "), style, kind, dashed: !yours };
    return [...scene.others.map((other) => other.outline(frame)), main].filter(Boolean);
  }

  /** Stores a key frame. With `goOn`, the page then goes where the tracker asks, if left alone until then. */
  async give(key, goOn) {
    const { scene, screen } = this;
    const moves = screen.moves;
    this.held = null;
    if (scene.creating) await scene.creating;
    const { track } = this;
    if (!track) {
      this.#first = key;
      await scene.create({ ...screen.range, label: this.fresh.label, key_frames: [key] });
    } else if (this.#allows(key.frame, key.box)) setKey(track, key.frame, { gone: false, ...key });
    else return scene.tell();
    await this.follow(goOn, moves);
  }

  /** `gone` says the same of all later frames. */
  hide(gone) {
    const { track, frame, screen } = this;
    if (!track || !screen.seen) return;
    screen.player.pause();
    const later = [...track.keys.values()].find((key) => key.box && key.frame > frame);
    if (gone && later) return toast(`It has a box on frame ${later.frame}. Remove that, or say Hidden.`);
    this.give({ frame, box: null, gone }, true);
  }

  removeKey() {
    const { track, frame } = this;
    if (!track?.keys.has(frame) || !this.#allows(frame, null)) return;
    setKey(track, frame, undefined);
    this.follow(false);
  }

  /** Says that what is on screen is right, and goes on. */
  confirm() {
    const { track, held, frame, screen } = this;
    if (held) return this.give({ frame: held.frame, box: held.box }, true);
    if (!track?.path || track.working || !screen.seen) return;
    if (screen.player.playing) return screen.player.pause();
    if (!track.keys.has(frame) && !track.info.finished) this.give({ frame, box: track.boxAt(frame) }, true);
    else if (track.wanted !== null) screen.jump(track.wanted);
  }

  async follow(goOn, moves = this.screen.moves) {
    const { track, screen } = this;
    if (!track || !(await track.follow(this.signal)) || this.signal.aborted) return;
    const undisturbed = moves === screen.moves && track === this.track && !this.held;
    if (goOn && undisturbed && !track.enough && track.wanted !== null) screen.jump(track.wanted);
    this.scene.glimpse(screen.player.clip);
  }

  hold(box, more = {}) {
    if (box) this.screen.player.pause();
    this.screen.moves += 1;
    this.held = box && { frame: this.held?.frame ?? this.frame, box, moved: false, ...more };
    this.scene.tell();
  }

  /** A box that was moved is stored on its own frame; one that was only proposed is dropped. */
  letGo() {
    const { held } = this;
    if (held?.moved) this.give({ frame: held.frame, box: held.box }, false);
    else if (held) this.hold(null);
  }

  nextChoice() {
    const { box, choices } = this.held;
    if (choices) this.hold(choices[(choices.indexOf(box) + 1) % choices.length], { choices });
  }

  /** Null starts a new object. */
  select(track, goOn = true) {
    if (this.scene.creating || this.screen.stage.busy) return;
    this.letGo();
    this.scene.selected = track;
    this.scene.tell();
    this.follow(goOn);
  }

  selectNext() {
    const { tracks } = this.scene;
    if (tracks.length) this.select(tracks[(tracks.indexOf(this.track) + 1) % tracks.length]);
  }

  /** One budget for the whole scene: the object and the frame at which a box helps most. */
  async selectNeediest() {
    const open = this.scene.tracks.filter(({ info }) => !info.finished && !info.withdrawn).slice(0, 200);
    const { moves } = this.screen;
    const tracks = open.map(({ id }) => id);
    const asked = tracks.length ? await call("NextFrame", { tracks }) : { track: null };
    if (asked.track === null) toast("Every object is good enough.");
    else if (moves === this.screen.moves) this.select(open.find(({ id }) => id === asked.track));
  }

  finish() {
    const { track } = this;
    if (!track?.path || track.working || track.info.finished || track.info.withdrawn) return;
    finish(track);
    this.follow(false);
  }

  /** After a write that may have changed the list, or after one has been undone. */
  async reload(id = this.track?.id) {
    await this.scene.load(id);
    await this.follow(false);
  }

  /** Whether the step that was undone belongs to this video. If so, it is shown as it was before. */
  showUndone(step) {
    const { scene } = this;
    if (step.started !== scene.video && !scene.tracks.some(({ id }) => id === step.track)) return false;
    this.held = null;
    if (step.draft && scene.action) {
      drafts.hold(step.draft);
      scene.action.track = null;
    }
    scene.load(step.track).then(() => {
      if (step.frame !== undefined) this.screen.jump(step.frame);
      this.follow(false);
    });
    return true;
  }

  #allows(frame, box) {
    const { info, keys } = this.track;
    const visible = box || [...keys.values()].some((key) => key.box && key.frame !== frame);
    if (info.withdrawn) toast("This track is withdrawn. Restore it to change it.");
    else if (!within(info, frame)) toast("This frame is not among the track's.");
    else if (!visible) toast("A track needs a frame on which the object is visible.");
    else return true;
    return false;
  }

  #range(clip) {
    const { selected, action, creating } = this.scene;
    const whole = this.fresh.whole && { start_frame: 0, end_frame: clip.video_frames };
    const unstarted = creating ? this.screen.range : action && !action.track ? action : whole || clip;
    const { start_frame, end_frame } = selected?.info ?? unstarted;
    return { start_frame, end_frame };
  }

  /** On another object's box, selects that object. Elsewhere, proposes a box. */
  async #click(point, frame) {
    const { track, held, screen } = this;
    const on = (box) => box && contains(box, point);
    if (on(held?.box)) return this.nextChoice();
    if (on(track?.boxAt(frame)) || this.scene.creating) return;
    const other = this.scene.others.find((each) => on(each.boxAt(frame)));
    if (other) return this.select(other, false);
    const { moves } = screen;
    this.proposing = true;
    this.scene.tell();
    const request = { video: this.scene.video, frame, x: point[0], y: point[1] };
    const proposed = await call("ProposeBox", request).catch((error) => toast(error.message));
    this.proposing = false;
    if (proposed && moves === screen.moves) this.hold(proposed.boxes[0], { choices: proposed.boxes });
    else this.scene.tell();
  }
}
