// Plays one clip's proxy, and always knows which of the video's frames is on screen.
//
// The server says when each frame of the proxy appears. A frame is reached by seeking to its middle, and
// the browser reports the timestamp of each frame that it presents.

import { download, Failure, previewAddress } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { kept } from "../lib/storage.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4];

const RECHECK = 200; // milliseconds after a seek; if the browser has not presented the frame by then, it is asked again

export class Player extends EventTarget {
  #check = null;
  #aims = 0;

  /** Resolves once the whole clip is in memory and its first frame is decoded. */
  static async load(clip) {
    const content = await download(previewAddress("mp4", clip.video_id, clip));
    const video = h("video", { src: URL.createObjectURL(content), preload: "auto", playsinline: true });
    video.muted = video.disablePictureInPicture = true;
    const player = new Player(clip, video);
    await new Promise((resolve, reject) => {
      video.onloadeddata = resolve;
      video.onerror = () => reject(new Failure(415, "Unplayable", "This browser cannot play H.264 video."));
    });
    return player;
  }

  constructor(clip, video) {
    super();
    this.clip = clip;
    this.video = video;
    /** After quick seeks a video element can show the frame before for a moment, so a canvas covers it. */
    this.still = h("canvas", { hidden: true });
    this.frame = clip.start_frame;
    /** The frame that the browser last said it presents. Null from each seek until it says so again. */
    this.presented = clip.start_frame;
    this.playing = false;
    video.addEventListener("seeked", () => {
      clearTimeout(this.#check);
      this.#check = setTimeout(() => this.playing || this.settled || video.seeking || this.#aim(), RECHECK);
      this.#tell();
    });
    // A browser pauses by itself, too: in a hidden tab, or at a media key.
    video.addEventListener("pause", () => this.playing && video.paused && this.pause());
    const onPresented = (_, { mediaTime }) => {
      const index = clip.times.findLastIndex((time) => time <= mediaTime * 1000 + 1);
      this.presented = Math.min(clip.start_frame + index, clip.end_frame - 1);
      if (this.playing && !video.seeking) this.frame = this.presented;
      if (!this.playing) this.#showStill();
      this.#tell();
      video.requestVideoFrameCallback(onPresented);
    };
    video.requestVideoFrameCallback(onPresented);
  }

  /** The picture on screen is that of `frame`. */
  get settled() {
    return !this.video.seeking && this.presented === this.frame;
  }

  get speed() {
    return kept.get("speed") ?? 1;
  }

  set speed(speed) {
    kept.set("speed", (this.video.playbackRate = speed));
    this.#tell();
  }

  get seconds() {
    return this.clip.times[this.frame - this.clip.start_frame] / 1000;
  }

  play() {
    this.playing = this.video.loop = this.still.hidden = true;
    this.video.playbackRate = this.speed;
    this.video.play().catch(() => this.playing && this.video.paused && this.pause());
    this.#tell();
  }

  pause() {
    this.seek(this.frame);
  }

  seek(frame) {
    const { start_frame, end_frame } = this.clip;
    const wanted = clamp(frame, start_frame, end_frame - 1);
    if (!this.playing && wanted === this.frame && this.settled) return;
    this.playing = this.video.loop = false; // or a seek to the last frame would wrap round to the first
    this.video.pause();
    this.frame = wanted;
    this.presented = null; // a busy page hears late of each frame, so the picture may have moved on
    this.#aim();
    this.#tell();
  }

  close() {
    this.playing = false;
    clearTimeout(this.#check);
    URL.revokeObjectURL(this.video.src);
    this.video.removeAttribute("src");
    this.video.load();
  }

  /** Never at the same instant twice running, as a browser may skip such a seek. */
  #aim() {
    const [from, until] = this.clip.times.slice(this.frame - this.clip.start_frame);
    this.video.currentTime = (from + (until - from) * (this.#aims++ % 2 ? 0.45 : 0.55)) / 1000;
  }

  #showStill() {
    const { video, still } = this;
    Object.assign(still, { width: video.videoWidth, height: video.videoHeight, hidden: false });
    still.getContext("2d").drawImage(video, 0, 0);
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}
