// A clip's votes in a box of x, y and time, seen at a slant. Time runs to the right.

import { get } from "../lib/api.js";
import { fill, h, svg } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { chooser } from "./review.js";

const project = (x, y, time) => [34 + 340 * time + 90 * x, 62 + 130 * y - 52 * x];
const line = (from, to, kind) =>
  svg("polyline", { class: kind, points: `${project(...from)} ${project(...to)}` });
const text = ([x, y], content, anchor) => svg("text", { x, y, "text-anchor": anchor }, content);

function picture({ cells }, { start_frame, end_frame }, most) {
  const corners = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ];
  const edges = corners.flatMap(([a, b]) => [
    line([a, b, 0], [a, b, 1], "edge"),
    line([a, 0, b], [a, 1, b], "edge"),
    line([0, a, b], [1, a, b], "edge"),
  ]);
  const dots = cells.toReversed().map(([x, y, time, votes]) => {
    const [[cx, cy], weight] = [project(x, y, time), Math.sqrt(votes / most)];
    return svg("circle", { cx, cy, r: 1.2 + 7 * weight, opacity: 0.35 + 0.6 * weight });
  });
  return svg(
    "svg",
    { class: "vote-space", viewBox: "0 0 480 216", role: "img", "aria-label": "Votes by position and time" },
    edges,
    dots,
    text([34, 208], start_frame, "middle"),
    text([204, 208], "frame", "middle"),
    text([374, 208], end_frame - 1, "middle"),
    text([24, 130], "y", "end"),
    text([70, 30], "x", "end"),
  );
}

/** Two clips side by side, on one scale. Each choice is {text, video, frame}. */
export function voteSpaces(label, choices, firstChosen) {
  const sides = [];
  function draw() {
    const most = Math.max(...sides.map(({ space }) => space?.cells[0]?.[3] ?? 1));
    for (const { holder, space, clip } of sides.filter(({ space }) => space)) {
      fill(holder, picture(space, clip, most), h("p.quiet", counted(space.votes, "vote")));
    }
  }
  return firstChosen.map((chosen) => {
    const side = { holder: h(".vote-holder") };
    sides.push(side);
    async function show(index) {
      const query = { video: choices[index].video, frame: choices[index].frame };
      side.index = index;
      try {
        const [space, clip] = await Promise.all([get("vote-space", { ...query, label }), get("clip", query)]);
        if (side.index === index) Object.assign(side, { space, clip });
        draw();
      } catch (error) {
        side.space = null;
        fill(side.holder, h("p.quiet", error.message));
      }
    }
    show(chosen);
    return h(
      "figure",
      chooser(
        "Clip",
        choices.map(({ text }, index) => [index, text]),
        chosen,
        show,
      ),
      side.holder,
    );
  });
}
