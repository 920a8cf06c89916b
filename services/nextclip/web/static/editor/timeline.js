// Stills, curves and lanes over a range of frames, with the playhead. Every frame is equally wide.

import { previewAddress } from "../lib/api.js";
import { drag, fill, h, setStyle, svg } from "../lib/dom.js";
import { clamp } from "../lib/format.js";

export const STILLS = 16;

export class Timeline {
  constructor(player, range = player.clip, seek = (frame) => player.seek(frame)) {
    const { clip } = player;
    this.range = range;
    this.curves = h(".curves");
    this.lanes = h(".lanes");
    const playhead = h(".playhead");
    const strip = { "background-image": `url("${previewAddress("jpg", clip.video_id, clip)}")` };
    const stills = Array.from({ length: STILLS }, (_, index) =>
      h(".still", h("", { style: { ...strip, "--index": index, "--shape": clip.width / clip.height } })),
    );
    const onpointerdown = (event) => {
      const area = this.element.getBoundingClientRect(); // a drag into another clip replaces the element
      const scrub = (moved) => seek(this.frameAt(moved, area));
      scrub(event);
      drag(event, scrub);
    };
    this.element = h(
      ".timeline",
      { onpointerdown },
      h(".film", h(".stills", { style: this.place(clip) }, stills)),
      this.curves,
      this.lanes,
      h(".ends.quiet", h("span", range.start_frame), h("span", range.end_frame - 1)),
      playhead,
    );
    const follow = () => setStyle(playhead, { left: `${100 * this.#share(player.frame + 0.5)}%` });
    player.addEventListener("change", follow);
    follow();
  }

  frameAt(event, { left, width } = this.element.getBoundingClientRect()) {
    const { start_frame, end_frame } = this.range;
    const frame = start_frame + Math.floor(((event.clientX - left) / width) * (end_frame - start_frame));
    return clamp(frame, start_frame, end_frame - 1);
  }

  /** The style that lays an element over these frames. */
  place({ start_frame, end_frame }) {
    const [from, to] = [start_frame, end_frame].map((frame) => 100 * clamp(this.#share(frame), 0, 1));
    return { left: `${from}%`, width: `${to - from}%` };
  }

  /** Each is {values, style}, with values from 0 to 1 that are spread over the range. */
  showCurves(caption, curves) {
    const drawn = curves.map(({ values, style }) => {
      const points = values.map((value, index) => `${index + 0.5},${(1 - value).toFixed(3)}`);
      const line = `0,${1 - values[0]} ${points.join(" ")} ${values.length},${1 - values.at(-1)}`;
      return svg(
        "svg",
        { viewBox: `0 -0.05 ${values.length} 1.05`, preserveAspectRatio: "none", style },
        svg("polygon", { points: `0,1 ${line} ${values.length},1` }),
        svg("polyline", { points: line }),
      );
    });
    fill(this.curves, drawn, h("span.caption", caption));
  }

  #share(frame) {
    return (frame - this.range.start_frame) / (this.range.end_frame - this.range.start_frame);
  }
}
