// Which part of the picture the stage shows: zooming, panning, and keeping an object in sight.

import { address } from "../lib/api.js";
import { drag, h, setStyle } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { keyButton } from "../lib/keys.js";

const MOST_ZOOM = 24;
const CALM = 0.3; // an object may stray this share of the view from its middle before the view follows
const SHARP_AFTER = 150; // milliseconds on one frame

/** The zoom, and the point of the picture in the middle of the stage, in shares of its sides. */
export const wholePicture = () => ({ zoom: 1, middle: [0.5, 0.5] });

export class Viewport {
  #object = null;
  #timer = 0;
  #sharpFrame = null;

  /** `view` is changed in place, so that the next clip's stage can take it over. */
  constructor(stage, view) {
    this.stage = stage;
    this.view = view;
    this.sharp = h("img.sharp", { alt: "", hidden: true, onload: () => (this.sharp.hidden = false) });
    this.keys = { Z: () => this.#step(2), X: () => this.#step(1 / 2) };
    const button = (text, key, title) =>
      keyButton(".small", text, key, this.keys[key], { title, "aria-label": title });
    const onpointerdown = (event) => event.stopPropagation();
    const { element, player } = stage;
    player.still.after(this.sharp);
    element.append(h(".zoom", { onpointerdown }, button("+", "Z", "Zoom in"), button("−", "X", "Zoom out")));
    element.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    element.addEventListener("pointerdown", (event) => event.button !== 0 && this.#pan(event));
    element.addEventListener("contextmenu", (event) => view.zoom > 1 && event.preventDefault());
    player.addEventListener("change", () => this.#sharpen());
    this.#apply();
  }

  /** Zooming closes in on this box from now on. With `follow`, the view moves if it has strayed. */
  watch(box, follow) {
    const { width, height } = this.stage.player.clip;
    this.#object = box && [(box[0] + box[2] / 2) / width, (box[1] + box[3] / 2) / height];
    if (!follow || !box || this.view.zoom === 1) return;
    const shown = this.#shown();
    const strayed = (share, axis) => Math.abs(share - this.view.middle[axis]) > CALM * shown[axis];
    if (this.#object.some(strayed)) this.#look(this.view.zoom, this.#object);
  }

  #step(factor) {
    this.#look(this.view.zoom * factor, this.#object ?? this.view.middle);
    this.stage.redraw();
  }

  /** The point under the pointer stays there. */
  #onWheel(event) {
    event.preventDefault();
    if (this.stage.busy) return;
    const { zoom, middle } = this.view;
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    const wanted = clamp(zoom * Math.exp(-pixels / 400), 1, MOST_ZOOM);
    const under = this.stage.shareAt(event);
    this.#look(
      wanted,
      under.map((share, axis) => share + ((middle[axis] - share) * zoom) / wanted),
    );
    this.stage.redraw();
  }

  #pan(down) {
    const held = this.stage.shareAt(down);
    drag(down, (event) => {
      const under = this.stage.shareAt(event);
      this.#look(
        this.view.zoom,
        this.view.middle.map((share, axis) => share + held[axis] - under[axis]),
      );
    });
  }

  /** The shares of the picture's width and height that the stage has room for. */
  #shown() {
    const [stage, picture] = [this.stage.element, this.stage.picture];
    return [stage.clientWidth / picture.offsetWidth || 1, stage.clientHeight / picture.offsetHeight || 1];
  }

  #look(zoom, middle) {
    this.view.zoom = clamp(zoom, 1, MOST_ZOOM);
    this.#apply();
    const margins = this.#shown().map((share) => (this.view.zoom > 1 ? Math.min(share / 2, 0.5) : 0.5));
    this.view.middle = middle.map((share, axis) => clamp(share, margins[axis], 1 - margins[axis]));
    this.#apply();
    this.#sharpen();
  }

  #apply() {
    const { zoom, middle } = this.view;
    setStyle(this.stage.picture, { "--zoom": zoom, "--middle-x": middle[0], "--middle-y": middle[1] });
  }

  /** The clip of a large video is played at a smaller size, so a frame that is zoomed into is fetched whole. */
  #sharpen() {
    const { clip, video, frame, playing } = this.stage.player;
    const wanted = !playing && this.view.zoom > 1 && video.videoWidth < clip.width - 1 ? frame : null;
    if (wanted === this.#sharpFrame) return;
    this.#sharpFrame = wanted;
    clearTimeout(this.#timer);
    this.sharp.hidden = true;
    this.sharp.removeAttribute("src");
    const fetch = () => (this.sharp.src = address("track/still.jpg", { video: clip.video_id, frame }));
    if (wanted !== null) this.#timer = setTimeout(fetch, SHARP_AFTER);
  }
}
