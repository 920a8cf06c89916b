// Shows a range of a video's frames, one clip at a time: the boxes, a path, and where the tracker is unsure.

import { call, insist } from "../lib/api.js";
import { fill, h, svg, toast, waiting } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { appeared, GLANCE } from "../lib/glance.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { trackColour, UNSURE, within } from "./track_state.js";
import { playerKeys, transport } from "./transport.js";
import { wholePicture } from "./viewport.js";

const CURVE_POINTS = 600;
const MOST_KEYS_SHOWN = 300;
const DOUBTFUL = { "--colour": "var(--label-1)" };

export async function playerAt(video, frame, signal) {
  const { clip } = await insist(() => call("GetClip", { video, frame }), signal);
  return Player.load(clip);
}

/** Tells of each "frame" that is shown, of each new "clip", and of each "move" that a person makes. */
export class TrackScreen extends EventTarget {
  element = h(".screen");
  /** Counts what a person has done to choose the frame, or to work on it. */
  moves = 0;
  #seeks = 0;
  #loading = false;
  #arriving = false;
  #arrivedAt = -Infinity;
  #lastPlayed = null;
  #view = wholePicture();
  #path = svg("svg", { class: "path", preserveAspectRatio: "none" });

  /** `hand` is {onBox, onClick}, as the stage calls them. */
  constructor(player, range, hand, signal) {
    super();
    this.hand = hand;
    this.signal = signal;
    this.player = player;
    this.range = range;
    this.stage = this.timeline = this.keys = null;
    this.#path.setAttribute("viewBox", `0 0 ${player.clip.width} ${player.clip.height}`);
    this.#mount(player);
    signal.addEventListener("abort", () => this.player.close());
  }

  /** The picture on screen is that of the player's frame, and no other is on its way. */
  get seen() {
    return !this.#loading && !this.#arriving && this.player.settled;
  }

  setRange({ start_frame, end_frame }) {
    if (start_frame === this.range.start_frame && end_frame === this.range.end_frame) return;
    this.range = { start_frame, end_frame };
    this.#lay();
    if (!within(this.range, this.player.frame)) this.seek(this.player.frame);
  }

  /** Loads another clip if the frame lies in one. Resolves to false if something else has happened since. */
  async seek(wanted) {
    if (this.stage.busy) return false;
    const [frame, mine] = [clamp(wanted, this.range.start_frame, this.range.end_frame - 1), ++this.#seeks];
    this.moves += 1;
    this.dispatchEvent(new Event("move"));
    this.#showLoading(within(this.player.clip, frame) ? null : frame);
    if (this.#loading) {
      this.player.pause();
      const loading = playerAt(this.player.clip.video_id, frame, this.signal);
      const player = await loading.catch((error) => void toast(error.message));
      if (mine !== this.#seeks || this.signal.aborted) return (player?.close(), false);
      this.#showLoading(null);
      if (!player) return false;
      this.player.close();
      this.#mount(player);
    }
    this.player.seek(frame);
    return true;
  }

  /** Goes to a frame that the page has chosen. Nothing can be said of it until it has been in sight. */
  async jump(frame) {
    if (this.stage.busy) return;
    this.#arriving = true;
    appeared();
    await this.seek(frame);
    this.#onFrame();
  }

  /** The selected track's path in this clip, its doubt and its key frames. */
  showTrack(track) {
    const { timeline } = this;
    fill(this.#path, track && this.#pathLines(track));
    const whole = track?.path?.doubt.length === this.range.end_frame - this.range.start_frame;
    const doubt = whole ? track.path.doubt : [];
    const stride = Math.ceil(doubt.length / CURVE_POINTS);
    const values = Array.from({ length: Math.ceil(doubt.length / stride) || 0 }, (_, index) =>
      Math.max(...doubt.slice(index * stride, (index + 1) * stride)),
    );
    timeline.showCurves("Where the tracker is unsure", values.length ? [{ values, style: DOUBTFUL }] : []);
    const marker = (frame, kind) =>
      h(`.key${kind}`, {
        title: `Frame ${frame}`,
        style: { left: timeline.place({ start_frame: frame + 0.5, end_frame: frame }).left },
        onpointerdown: (event) => (event.stopPropagation(), this.seek(frame)),
      });
    const keys = [...(track?.keys.values() ?? [])];
    const every = Math.ceil(keys.length / MOST_KEYS_SHOWN);
    const given = keys
      .filter((_, index) => index % every === 0)
      .map(({ frame, box }) => marker(frame, box ? "" : ".absent"));
    const asked = track && track.wanted !== null && !track.enough && marker(track.wanted, ".asked");
    const style = track ? trackColour(track.info) : {};
    const caption = !given.length && h("span.caption", "Your boxes");
    fill(timeline.lanes, h(".lane.key-lane", { style }, caption, given, asked));
  }

  #mount(player) {
    this.player = player;
    player.addEventListener("change", () => player === this.player && this.#onFrame());
    const stage = (this.stage = new Stage(player, this.hand.onBox, this.#view));
    stage.hooks = {
      onClick: this.hand.onClick,
      onPress: () => (this.moves += 1),
      ignores: (event) => this.#loading || this.#arriving || event.timeStamp < this.#arrivedAt + GLANCE,
    };
    stage.layer.before(this.#path);
    const seek = (frame) => this.seek(frame);
    const ends = { Home: () => seek(this.range.start_frame), End: () => seek(this.range.end_frame) };
    this.keys = { ...playerKeys(player, seek), ...ends, ...stage.zoomKeys() };
    this.timeline = undefined;
    fill(this.element, stage.element, transport(player, this.keys));
    this.#lay();
    this.dispatchEvent(new Event("clip"));
  }

  #lay() {
    this.timeline?.element.remove();
    this.timeline = new Timeline(this.player, this.range, (frame) => this.seek(frame));
    this.element.append(this.timeline.element);
  }

  #showLoading(frame) {
    this.#loading = frame !== null;
    this.stage.element.querySelector(".waiting")?.remove();
    if (this.#loading) this.stage.element.append(waiting(`Loading frame ${frame}…`));
  }

  #onFrame() {
    const { player } = this;
    if (this.#arriving && !this.#loading && (player.settled || player.playing)) {
      this.#arriving = false;
      this.#arrivedAt = performance.now();
      appeared();
    }
    if (player.playing) this.#keepPlayingRange();
    else this.#lastPlayed = null;
    this.dispatchEvent(new Event("frame"));
  }

  /** A player loops in its own clip. Here the range is played, from clip to clip. */
  async #keepPlayingRange() {
    const { player, range } = this;
    const end = Math.min(player.clip.end_frame, range.end_frame);
    if (this.#lastPlayed === null) {
      this.moves += 1;
      this.dispatchEvent(new Event("move"));
    }
    const wrapped = player.frame < this.#lastPlayed;
    this.#lastPlayed = player.frame;
    if (!wrapped && player.frame < end - 1) return;
    if (wrapped || player.frame >= end) player.seek(end - 1);
    const arrived = await this.seek(end < range.end_frame ? end : range.start_frame);
    if (arrived && range.end_frame - range.start_frame > 1) this.player.play();
  }

  /** The centre's course through this clip, in one line for each stretch that is sure or unsure. */
  #pathLines(track) {
    const { clip } = this.player;
    const lines = [];
    for (let frame = clip.start_frame; frame < clip.end_frame; frame++) {
      const box = track.boxAt(frame);
      if (!box) continue;
      const point = [box[0] + box[2] / 2, box[1] + box[3] / 2];
      const unsure = track.doubtAt(frame) >= UNSURE;
      const line = track.boxAt(frame - 1) && lines.at(-1);
      line?.points.push(point);
      if (line?.unsure !== unsure) lines.push({ unsure, points: [point] });
    }
    const style = trackColour(track.info);
    return lines.map(({ unsure, points }) =>
      svg("polyline", { style, class: unsure && "unsure", points: points.join(" ") }),
    );
  }
}
