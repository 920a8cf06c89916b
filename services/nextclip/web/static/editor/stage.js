// The picture, and the boxes on it. Boxes are [x, y, w, h] in the video's own pixels.

import { drag, fill, h } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { Viewport, wholePicture } from "./viewport.js";

const CORNERS = ["nw", "ne", "sw", "se"];
const [LEAST_DRAW, LEAST_ADJUSTMENT] = [4, 2]; // pixels of the screen; less is a click
const TINY = 40; // pixels of the screen

export class Stage {
  /** A button is down on the picture. */
  busy = false;
  /** A view may set `ignores(event)` to turn a press away, `onPress()`, and `onClick(point, frame)`. */
  hooks = {};
  #boxes = [];
  #drawing = null;
  #followed = null;

  /** `onBox(box, adjusted, frame)` hears of each box that is drawn, moved or resized, and where it was begun. */
  constructor(player, onBox, view = wholePicture()) {
    this.player = player;
    this.onBox = onBox;
    this.layer = h(".boxes");
    const { width, height } = player.clip;
    const onpointerdown = (event) => this.#drag(event, null);
    this.picture = h(
      ".picture",
      { style: { "--shape": width / height }, onpointerdown },
      player.video,
      player.still,
      this.layer,
    );
    this.element = h(".stage", this.picture);
    this.viewport = new Viewport(this, view);
  }

  /**
   * Each is {box, text, style, kind, dashed}. One whose kind is "editable" has handles; a zoomed view follows
   * it, or else the one that is "chosen".
   */
  show(boxes) {
    this.#boxes = boxes;
    const main = boxes.find(({ kind }) => kind === "editable") ?? boxes.find(({ kind }) => kind === "chosen");
    const moment = main && `${this.player.frame} ${main.style["--colour"]}`;
    this.viewport.watch(main?.box, moment !== this.#followed && !this.busy);
    this.#followed = moment;
    this.redraw();
  }

  redraw() {
    const editable = this.#boxes.find(({ kind }) => kind === "editable");
    const drawn = this.#drawing && { ...editable, box: this.#drawing, kind: "editable" };
    const shown = drawn ? [...this.#boxes.filter((other) => other !== editable), drawn] : this.#boxes;
    fill(this.layer, shown.map(this.#outline));
  }

  zoomKeys() {
    return this.viewport.keys;
  }

  /** Arrows move the box by a pixel, or faster while they are held. With Shift they resize it. */
  nudgeKeys(box, onBox) {
    const { width, height } = this.player.clip;
    const nudge = (right, down) => (event) => {
      const step = event.repeat ? Math.ceil(width / 160 / this.viewport.view.zoom) : 1;
      const [x, y, w, h] = box;
      const [dx, dy] = [right * step, down * step];
      onBox(
        event.shiftKey
          ? [x, y, clamp(w + dx, 2, width - x), clamp(h + dy, 2, height - y)]
          : this.#moved(box, dx, dy),
      );
    };
    return {
      ArrowLeft: nudge(-1, 0),
      ArrowRight: nudge(1, 0),
      ArrowUp: nudge(0, -1),
      ArrowDown: nudge(0, 1),
    };
  }

  /** A box to start from, in the middle of what is in sight. */
  centreBox() {
    const { width, height } = this.player.clip;
    const { zoom, middle } = this.viewport.view;
    const [w, h] = [width / 3 / zoom, height / 3 / zoom];
    return [middle[0] * width - w / 2, middle[1] * height - h / 2, w, h].map(Math.round);
  }

  /** Where the pointer is, in shares of the picture's sides. */
  shareAt(event) {
    const { left, top, width, height } = this.picture.getBoundingClientRect();
    return [(event.clientX - left) / width, (event.clientY - top) / height];
  }

  #outline = ({ box, text, style, kind, dashed }) => {
    const { width, height } = this.player.clip;
    const [left, top, across, down] = box.map((side, axis) => `${(100 * side) / (axis % 2 ? height : width)}%`);
    const editable = kind === "editable";
    const tiny = editable && (Math.min(box[2], box[3]) * this.picture.offsetWidth) / width < TINY;
    return h(
      `.box.${kind}${dashed ? ".dashed" : ""}${tiny ? ".tiny" : ""}`,
      { style: { ...style, left, top, width: across, height: down } },
      text && h(box[1] < height / 15 ? "span.inside" : "span", text),
      editable && this.#handles(box),
    );
  };

  /** A handle moves by as much as the pointer does, wherever on it the pointer took hold. */
  #handles(box) {
    const [x, y, w, height] = box;
    const move = (right, down) => this.#moved(box, right, down);
    const resize = (corner) => (right, down) => {
      const [fixedX, movingX] = corner.includes("w") ? [x + w, x] : [x, x + w];
      const [fixedY, movingY] = corner.includes("n") ? [y + height, y] : [y, y + height];
      return spanning([fixedX, fixedY], this.#within([movingX + right, movingY + down]));
    };
    return [
      h(".grip", { onpointerdown: (event) => this.#drag(event, move) }),
      CORNERS.map((corner) =>
        h(`.corner.${corner}`, { onpointerdown: (event) => this.#drag(event, resize(corner)) }),
      ),
    ];
  }

  #moved([x, y, w, h], right, down) {
    const { width, height } = this.player.clip;
    return [clamp(x + right, 0, Math.max(width - w, 0)), clamp(y + down, 0, Math.max(height - h, 0)), w, h];
  }

  #within(point) {
    const { width, height } = this.player.clip;
    return [clamp(point[0], 0, width), clamp(point[1], 0, height)];
  }

  #pointAt(event) {
    const [{ width, height }, [x, y]] = [this.player.clip, this.shareAt(event)];
    return [x * width, y * height];
  }

  /** `handle(right, down)` gives the adjusted box. Without it, or with Shift, a new one is drawn. */
  #drag(down, handle) {
    if (down.button !== 0) return;
    if (this.hooks.ignores?.(down)) return down.stopPropagation();
    const adjust = down.shiftKey ? null : handle;
    this.player.pause();
    this.busy = true;
    this.hooks.onPress?.();
    const [{ frame }, from] = [this.player, this.#pointAt(down)];
    const onMove = (event) => {
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (!this.#drawing && distance < (adjust ? LEAST_ADJUSTMENT : LEAST_DRAW)) return;
      const to = this.#pointAt(event);
      this.#drawing = adjust
        ? adjust(Math.round(to[0] - from[0]), Math.round(to[1] - from[1]))
        : spanning(this.#within(from).map(Math.round), this.#within(to).map(Math.round));
      this.redraw();
    };
    drag(down, onMove, ({ type }) => {
      const box = this.#drawing;
      this.#drawing = null;
      this.busy = false;
      this.redraw();
      if (type !== "pointerup" || !this.element.isConnected) return;
      if (!box) this.hooks.onClick?.(this.#within(from), frame);
      else if (Math.min(box[2], box[3]) >= 1 && Math.max(box[2], box[3]) > 1)
        this.onBox(box, Boolean(adjust), frame);
    });
  }
}

function spanning(from, to) {
  const [[x0, y0], [x1, y1]] = [from, to];
  return [Math.min(x0, x1), Math.min(y0, y1), Math.abs(x1 - x0), Math.abs(y1 - y0)];
}
