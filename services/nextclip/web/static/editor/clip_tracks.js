// The tracks that cross a clip, as Label shows them: each object's box, and those of tracked actions.

import { call } from "../lib/api.js";
import { toast } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { kbd } from "../lib/keys.js";
import { colourOf } from "../lib/project.js";
import { grow, listTracks, trackName, TrackState, within } from "./track_state.js";

const MOST_SHOWN = 60;

/** To be called before these marks are sent as an answer: a track grows with its action. */
export function coverActions(marks, given) {
  const holds = (stored, mark) =>
    stored.track === mark.track && within(stored, mark.start_frame) && within(stored, mark.end_frame - 1);
  for (const mark of given)
    if (mark.track && !marks.stored.some((stored) => holds(stored, mark))) grow(mark.track, mark);
}

export class ClipTracks {
  /** The object that a zoomed view follows, and that an action can take its boxes from. */
  chosen = null;
  #tracks = [];

  constructor(player, marks, onChange) {
    this.player = player;
    this.marks = marks;
    this.onChange = onChange;
    this.#load().catch(() => {}); // the clip can be labelled without them
  }

  /** What the stage shows on the present frame. */
  boxes() {
    const { frame } = this.player;
    const shown = this.#tracks.map((track) => {
      const mark = this.marks.all.find((each) => each.track === track.id && within(each, frame));
      if (!mark && track.info.withdrawn) return null;
      // Beyond the track's ends, where it will grow once the action is saved, its nearest box stands in.
      const { start_frame, end_frame } = track.info;
      const outline = track.outline(mark ? clamp(frame, start_frame, end_frame - 1) : frame);
      const chosen = this.chosen ? track === this.chosen : mark && mark === this.marks.selected;
      if (!outline || !mark) return outline && chosen ? this.#named(track, outline) : outline;
      const text = `${mark.label} #${track.id}`;
      return { ...outline, text, style: colourOf(mark.label), kind: chosen ? "chosen" : "fixed" };
    });
    return shown.filter(Boolean);
  }

  /** Chooses the next object, and after the last one, none. */
  next() {
    const listed = this.#tracks.filter(({ info }) => !info.withdrawn);
    if (!listed.length) return toast("No object is tracked in this clip.");
    this.chosen = listed[listed.indexOf(this.chosen) + 1] ?? null;
    const { frame, clip } = this.player;
    if (this.chosen && !this.chosen.boxAt(frame)) {
      const frames = Array.from({ length: clip.end_frame - clip.start_frame }, (_, n) => clip.start_frame + n);
      this.player.seek(frames.find((other) => this.chosen.boxAt(other)) ?? frame);
    }
    if (this.chosen) toast(trackName(this.chosen.info), ". ", kbd("T"), " gives its boxes to the action.");
    this.onChange();
  }

  /** If an object is chosen, gives its track to the mark. Returns whether that changed the mark. */
  giveTo(mark) {
    const track = this.chosen?.id;
    if (!track || mark.track === track) return false;
    this.chosen = null;
    this.marks.change(mark, { box: null, track });
    return true;
  }

  #named(track, outline) {
    return { ...outline, text: trackName(track.info), kind: "chosen" };
  }

  async #load() {
    const { video_id: video, start_frame, end_frame } = this.player.clip;
    const listed = await listTracks({ video, start_frame, end_frame });
    const used = new Set(this.marks.all.map((mark) => mark.track).filter(Boolean));
    const own = await Promise.all([...used].map(async (track) => (await call("GetTrack", { track })).track));
    const others = listed.filter(({ id }) => !used.has(id)).slice(0, MOST_SHOWN);
    this.#tracks = [...own, ...others].map((info) => new TrackState(info, this.onChange));
    for (const track of this.#tracks) {
      const span = { start_frame: Math.min(start_frame, track.info.end_frame - 1), end_frame };
      if (this.player.video.src) await track.glimpse(span); // not once the clip is closed
    }
  }
}
