// One track: its key frames as the annotator gave them, and the tracker's latest path.

import { address, call, insist, newId, pause } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { outbox } from "../lib/outbox.js";

export const UNSURE = 0.25; // the chance of a wrong box from which it is called so
export const TRACKING = 120_000; // milliseconds that a write may take, as it may have to follow the object
const POLL = 1000;

export const within = (span, frame) => span.start_frame <= frame && frame < span.end_frame;
export const trackColour = ({ id }) => ({ "--colour": `hsl(${(id * 137.5 + 20) % 360} 80% 62%)` });
export const trackName = ({ id, label }) => `#${id} ${label}`.trim();

/** A small picture of the object, from its first box. */
export function portrait(info) {
  const { frame, box } = info.key_frames.find((key) => key.box);
  const src = address("track/still.jpg", { video: info.video, frame, box });
  return h("img.portrait", { src, alt: "", loading: "lazy", style: trackColour(info) });
}

/** Makes the track cover the span, ahead of the answer or the view that needs it to. */
export function grow(track, { start_frame, end_frame }) {
  const request = { track, start_frame, end_frame, only_grow: true, request_id: newId() };
  const what = `Making track #${track} cover its action`;
  return outbox.add(outbox.stamp({ method: "UpdateTrack", request, what, patience: TRACKING }));
}

/** Every page of the tracks that fit the filter. */
export async function listTracks(filter) {
  const found = [];
  let page_token = "";
  do {
    const page = await call("ListTracks", { ...filter, page_token });
    found.push(...page.tracks);
    page_token = page.next_page_token;
  } while (page_token);
  return found;
}

export class TrackState {
  path = null;
  /** The path is not yet that of the key frames. */
  working = false;
  error = null;
  #asked = 0;

  constructor(info, onChange) {
    this.onChange = onChange;
    this.info = info;
    /** Frame → {frame, box, gone}. */
    this.keys = new Map();
    this.adopt(info);
  }

  get id() {
    return this.info.id;
  }

  get enough() {
    return !this.working && Boolean(this.path?.good_enough);
  }

  /** The frame that the tracker asks for, if any. */
  get wanted() {
    return this.working ? null : (this.path?.next_frame ?? null);
  }

  adopt(info) {
    this.info = info;
    this.keys = new Map(info.key_frames.map((key) => [key.frame, key]));
  }

  /** A key frame's box, or else the tracker's; null where the object is not visible. */
  boxAt(frame) {
    if (!within(this.info, frame)) return null;
    if (this.keys.has(frame) || !this.path) return this.keys.get(frame)?.box ?? null;
    const index = 4 * (frame - this.path.start_frame);
    return this.path.boxes[index + 2] ? this.path.boxes.slice(index, index + 4) : null;
  }

  doubtAt(frame) {
    return this.keys.has(frame) ? 0 : (this.path?.doubt[frame - this.path.start_frame] ?? 0);
  }

  /** What the stage shows of it, as one of the scene's other objects. */
  outline(frame) {
    const box = this.boxAt(frame);
    return box && { box, text: `#${this.id}`, style: trackColour(this.info), kind: "faint" };
  }

  /** Fetches the boxes of some frames only. It gives way to `follow`. */
  async glimpse({ start_frame, end_frame }) {
    const mine = this.#asked;
    const request = { track: this.id, quick: true, start_frame, end_frame };
    const path = await call("GetTrackPath", request).catch(() => null);
    if (!path || mine !== this.#asked || this.working) return;
    this.path = path;
    this.onChange();
  }

  /** Resolves to true once the path has caught up with what was written, unless more is written first. */
  async follow(signal) {
    const mine = ++this.#asked;
    this.working = true;
    this.onChange();
    await outbox.settled();
    let current = await this.#fetch(mine, signal);
    while (current && this.path.pending && this.wanted === null) current = await this.#poll(mine, signal);
    if (current) this.#catchUp(mine, signal);
    return current;
  }

  /** Far frames are followed in the background. */
  async #catchUp(mine, signal) {
    while (this.path.pending && (await this.#poll(mine, signal)));
  }

  async #poll(mine, signal) {
    await pause(POLL);
    return mine === this.#asked && !signal.aborted && this.#fetch(mine, signal);
  }

  async #fetch(mine, signal) {
    const ask = (method, more) => insist(() => call(method, { track: this.id, ...more }), signal);
    const answers = await Promise.allSettled([ask("GetTrack"), ask("GetTrackPath", { quick: true })]);
    if (mine !== this.#asked) return false;
    const [stored, path] = answers;
    if (stored.status === "fulfilled") this.adopt(stored.value.track);
    if (path.status === "fulfilled") this.path = path.value;
    this.error = answers.find((answer) => answer.status === "rejected")?.reason ?? null;
    this.working = false;
    this.onChange();
    return !this.error;
  }
}
