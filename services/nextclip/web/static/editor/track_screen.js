// Shows one clip of a track: the box, its path, and where the tracker is unsure.

import { fill, h, svg } from "../lib/dom.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { playerKeys, transport } from "./transport.js";

const UNSURE = 0.25; // the chance of a wrong box from which the path changes colour
const CURVE_POINTS = 600;
const MOST_KEYS_SHOWN = 300;
const [SURE, DOUBTFUL] = [{ "--colour": "var(--label-0)" }, { "--colour": "var(--label-1)" }];

export class TrackScreen {
  constructor({ player, track, range, seek, onBox }) {
    const { width, height } = player.clip;
    Object.assign(this, { player, track, range, seek, keys: playerKeys(player, seek) });
    this.stage = new Stage(player, onBox);
    this.timeline = new Timeline(player, range, seek);
    this.path = svg("svg", { class: "path", viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" });
    player.still.after(this.path);
    this.element = h(".screen", this.stage.element, transport(player, this.keys), this.timeline.element);
  }

  /** `held` is a box that is being moved with the keys. */
  showBox(held) {
    const { track, player } = this;
    const { frame, playing } = player;
    const box = held ?? track.boxAt(frame);
    const [given, unsure] = [held || track.keys.has(frame), track.doubtAt(frame) >= UNSURE];
    const text = !playing && (given ? "yours" : unsure ? "unsure" : "tracked");
    this.stage.show(
      box
        ? [
            {
              box,
              text,
              style: unsure ? DOUBTFUL : SURE,
              kind: playing ? "fixed" : "editable",
              dashed: !given,
            },
          ]
        : [],
    );
  }

  showTrack() {
    const { track, timeline } = this;
    fill(this.path, this.#pathLines());
    const doubt = track.path?.doubt ?? [];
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
    const every = Math.ceil(track.keys.size / MOST_KEYS_SHOWN);
    const given = [...track.keys]
      .filter((_, index) => index % every === 0)
      .map(([frame, box]) => marker(frame, box ? "" : ".absent"));
    const asked =
      track.nextFrame !== null &&
      !track.working &&
      !track.path.good_enough &&
      marker(track.nextFrame, ".asked");
    fill(timeline.lanes, h(".lane.key-lane", !given.length && h("span.caption", "Your boxes"), given, asked));
  }

  /** The centre's course through this clip, in one line for each stretch that is sure or unsure. */
  #pathLines() {
    const { track, range } = this;
    const { clip } = this.player;
    const lines = [];
    let line = null;
    for (
      let frame = Math.max(clip.start_frame, range.start_frame);
      frame < Math.min(clip.end_frame, range.end_frame);
      frame++
    ) {
      const box = track.boxAt(frame);
      const point = box && [box[0] + box[2] / 2, box[1] + box[3] / 2];
      const style = track.doubtAt(frame) >= UNSURE ? DOUBTFUL : SURE;
      if (point) line?.points.push(point);
      if (!point) line = null;
      else if (line?.style !== style) lines.push((line = { style, points: [point] }));
    }
    return lines.map(({ style, points }) => svg("polyline", { style, points: points.join(" ") }));
  }
}
