// The tracks of one video, and which of them is being worked on.

import { call, insist, newId } from "../lib/api.js";
import { drafts, sameSpan } from "../lib/drafts.js";
import { outbox } from "../lib/outbox.js";
import { project } from "../lib/project.js";
import { thisTab } from "../lib/storage.js";
import { writeAll } from "../lib/writes.js";
import { grow, listTracks, TrackState } from "./track_state.js";

const MOST_SHOWN = 60;

/** Tells of each "change". */
export class TrackScene extends EventTarget {
  tracks = [];
  /** Null while a new object is being started. */
  selected = null;
  /** Resolves once the first box of a new object is stored. */
  creating = null;
  #glimpses = 0;

  /** `action`, if any, is {label, start_frame, end_frame, track}: a mark in Label that wants boxes. */
  constructor(video, action, signal) {
    super();
    this.video = video;
    this.action = action;
    this.signal = signal;
  }

  get others() {
    return this.tracks.filter((track) => track !== this.selected && !track.info.withdrawn);
  }

  /** Reads the list again, and selects the track with this id, even if it is withdrawn. */
  async load(id) {
    await outbox.settled();
    const listed = await insist(() => listTracks({ video: this.video }), this.signal);
    if (id && !listed.some((info) => info.id === id))
      listed.push((await insist(() => call("GetTrack", { track: id }), this.signal)).track);
    this.tracks = listed.map((info) => this.#stateOf(info));
    this.selected = this.tracks.find((track) => track.id === id) ?? null;
    this.tell();
  }

  /** Fetches the other objects' boxes in this clip, one at a time, so that writes never queue behind them. */
  async glimpse(clip) {
    const mine = ++this.#glimpses;
    const crossing = ({ info }) => info.start_frame < clip.end_frame && clip.start_frame < info.end_frame;
    for (const track of this.others.filter(crossing).slice(0, MOST_SHOWN))
      if (mine === this.#glimpses && !this.signal.aborted && track !== this.selected) await track.glimpse(clip);
  }

  /** The request is kept until it is answered: sent again after a reload, it names the same track. */
  create(fields) {
    const request = { ...fields, video: this.video, annotator: project.annotator(), request_id: newId() };
    thisTab.set("new-track", { address: location.hash, request });
    const isAction = (mark) => this.action && !this.action.track && sameSpan(mark, this.action);
    const draft = drafts.all().find((each) => each.video === this.video && each.marks.some(isAction));
    const what = "The first box of a track";
    const step = { what, draft, address: location.hash, started: this.video, quiet: true };
    const responses = writeAll([{ method: "CreateTrack", request, what }], step);
    this.creating = responses.then(([response]) => this.#created(response));
    this.tell();
    return this.creating;
  }

  /** Takes up a track whose first box was sent just before a reload. */
  async resume() {
    const { address, request } = thisTab.get("new-track") ?? {};
    if (address === location.hash) this.#created(await call("CreateTrack", request).catch(() => null));
  }

  /** Gives the selected track to the action. */
  async useForAction() {
    const { action, selected } = this;
    action.track = selected.id;
    drafts.useTrack(this.video, action.label, action, selected.id);
    const { start_frame, end_frame } = selected.info;
    if (action.start_frame < start_frame || action.end_frame > end_frame) await grow(selected.id, action);
  }

  tell() {
    this.dispatchEvent(new Event("change"));
  }

  #created(response) {
    thisTab.remove("new-track");
    this.creating = null;
    if (response) {
      this.selected = this.#stateOf(response.track);
      this.selected.working = true;
      if (!this.tracks.includes(this.selected)) this.tracks.push(this.selected);
      if (this.action && !this.action.track) this.useForAction();
    }
    this.tell();
  }

  #stateOf(info) {
    const known = this.tracks.find((track) => track.id === info.id);
    known?.adopt(info);
    return known ?? new TrackState(info, () => this.tell());
  }
}
