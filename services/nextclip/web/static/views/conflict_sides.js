// The frames of a conflict, playing in a loop, over a card for each side.

import { previewAddress } from "../lib/api.js";
import { fill, h, setStyle } from "../lib/dom.js";
import { frameSpan, when } from "../lib/format.js";
import { keyButton } from "../lib/keys.js";

const AROUND = 20; // frames shown before and after
const LONGEST = 900;
const KEYS = 9;
const COLOURS = [3, 1, 2, 0, 4, 5, 6, 7];

export const nameOf = (side) => side.annotator || "someone unnamed";
const colour = (index) => ({ "--colour": `var(--label-${COLOURS[index % COLOURS.length]})` });
const share = (part, whole) => `${(100 * part) / whole}%`;

export function comparison(conflict, clip, onKeep) {
  const start_frame = Math.max(conflict.start_frame - AROUND, 0);
  const end_frame = Math.min(conflict.end_frame + AROUND, clip.video_frames, start_frame + LONGEST);
  const length = end_frame - start_frame;
  const video = h("video", { src: previewAddress("mp4", clip.video_id, { start_frame, end_frame }) });
  Object.assign(video, { muted: true, loop: true, autoplay: true, playsInline: true });
  const [boxes, number] = [h(".boxes.side-boxes"), h("span.side-frame")];
  const placed = (first, end) => ({
    left: share(first - start_frame, length),
    width: share(end - first, length),
  });

  function sideCard(side, index) {
    const marked = side.actions.map((action) => frameSpan(action) + (action.box ? " with a box" : ""));
    const seek = (event) => {
      const { left, width } = event.currentTarget.getBoundingClientRect();
      if (video.duration) video.currentTime = ((event.clientX - left) / width) * video.duration;
    };
    return h(
      ".side",
      { style: colour(index) },
      h(
        ".row",
        h("h2.cut", nameOf(side)),
        h("span.quiet.cut.grow", [side.source, when(side.create_time)].filter(Boolean).join(", ")),
      ),
      h("p.says", marked.join(", ") || "Not here"),
      h(
        ".side-lane",
        { onclick: seek },
        h(".spoken", { style: placed(side.watched_start, side.watched_end) }),
        side.actions.map((action) => h(".marked", { style: placed(action.start_frame, action.end_frame) })),
      ),
      keyButton(".primary", "Keep this", index < KEYS && `${index + 1}`, () => onKeep(side)),
    );
  }

  function outline({ box }, index) {
    const sizes = [clip.width, clip.height];
    const [left, top, width, height] = box.map((side, axis) => share(side, sizes[axis % 2]));
    return h("div", { style: { ...colour(index), left, top, width, height } });
  }

  const cards = conflict.sides.map(sideCard);
  const sides = h(".sides", cards);

  function follow(_now, { mediaTime }) {
    const frame = Math.min(start_frame + Math.round((mediaTime / video.duration) * length), end_frame - 1);
    const active = conflict.sides.map(({ actions }) =>
      actions.filter((action) => action.start_frame <= frame && frame < action.end_frame),
    );
    cards.forEach((card, index) => card.classList.toggle("active", active[index].length > 0));
    fill(
      boxes,
      active.map((actions, index) =>
        actions.filter(({ box }) => box).map((action) => outline(action, index)),
      ),
    );
    fill(number, `frame ${frame}`);
    setStyle(sides, { "--played": share(frame - start_frame, length) });
    if (video.isConnected) video.requestVideoFrameCallback(follow);
  }

  const onclick = () => (video.paused ? video.play() : video.pause());
  const screen = h(
    ".preview",
    { onclick },
    h(".fit", { style: { "--shape": clip.width / clip.height } }, video, boxes),
    number,
  );
  video.requestVideoFrameCallback(follow);
  video.onerror = () => fill(screen, h("span.side-frame", "This video cannot be shown."));
  return [screen, sides];
}
