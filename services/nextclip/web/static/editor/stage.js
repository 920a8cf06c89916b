// The picture, and the boxes on it. Boxes are [x, y, w, h] in the video's own pixels.

import { drag, fill, h } from "../lib/dom.js";
import { clamp } from "../lib/format.js";

const CORNERS = ["nw", "ne", "sw", "se"];
const LEAST_DRAG = 4; // pixels of the screen; less is a click

export class Stage {
  #boxes = [];
  #drawing = null;

  /** `onBox(box, adjusted)` hears of each box that is drawn, moved or resized. */
  constructor(player, onBox) {
    Object.assign(this, { player, onBox, layer: h(".boxes") });
    const { width, height } = player.clip;
    const onpointerdown = (event) => this.#drag(event, spanning);
    this.picture = h(
      ".picture",
      { style: { "--shape": width / height }, onpointerdown },
      player.video,
      player.still,
      this.layer,
    );
    this.element = h(".stage", this.picture);
  }

  /** Each is {box, text, style, kind}; one whose kind is "editable" has handles. */
  show(boxes) {
    this.#boxes = boxes;
    const { width, height } = this.player.clip;
    const others = boxes.filter(({ kind }) => !this.#drawing || kind !== "editable");
    const drawn = this.#drawing && {
      ...boxes.find(({ kind }) => kind === "editable"),
      box: this.#drawing,
      kind: "editable",
    };
    fill(
      this.layer,
      [...others, ...(drawn ? [drawn] : [])].map(({ box, text, style, kind, dashed }) => {
        const [left, top, across, down] = box.map(
          (value, axis) => `${(100 * value) / (axis % 2 ? height : width)}%`,
        );
        return h(
          `.box.${kind}${dashed ? ".dashed" : ""}`,
          { style: { ...style, left, top, width: across, height: down } },
          text && h(box[1] < height / 15 ? "span.inside" : "span", text),
          kind === "editable" && this.#handles(box),
        );
      }),
    );
  }

  /** Arrows move the box, and with Shift resize it. */
  nudgeKeys(box, onBox = this.onBox) {
    const { width, height } = this.player.clip;
    const nudge = (right, down) => (event) => {
      const step = Math.max(Math.round(width / (event.repeat ? 80 : 320)), 1);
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

  /** A box to start from. */
  centreBox() {
    const { width, height } = this.player.clip;
    return [width, height, width, height].map((side) => Math.round(side / 3));
  }

  #handles(box) {
    const [x, y, w, height] = box;
    const move = (from, to) => this.#moved(box, to[0] - from[0], to[1] - from[1]);
    const resize = (corner) => (_, to) =>
      spanning([corner.includes("w") ? x + w : x, corner.includes("n") ? y + height : y], to);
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

  #pointAt(event) {
    const { left, top, width, height } = this.picture.getBoundingClientRect();
    const { clip } = this.player;
    return [
      Math.round(clamp((event.clientX - left) / width, 0, 1) * clip.width),
      Math.round(clamp((event.clientY - top) / height, 0, 1) * clip.height),
    ];
  }

  #drag(down, reshape) {
    if (down.button !== 0) return;
    const shape = down.shiftKey ? spanning : reshape;
    this.player.pause();
    const from = this.#pointAt(down);
    const onMove = (event) => {
      if (
        !this.#drawing &&
        Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < LEAST_DRAG
      )
        return;
      this.#drawing = shape(from, this.#pointAt(event));
      this.show(this.#boxes);
    };
    drag(down, onMove, () => {
      const box = this.#drawing;
      this.#drawing = null;
      this.show(this.#boxes);
      if (box?.[2] > 0 && box[3] > 0 && this.element.isConnected) this.onBox(box, shape !== spanning);
    });
  }
}

const spanning = ([x0, y0], [x1, y1]) => [
  Math.min(x0, x1),
  Math.min(y0, y1),
  Math.abs(x1 - x0),
  Math.abs(y1 - y0),
];
