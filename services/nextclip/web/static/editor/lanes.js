// One lane of the timeline for each label: drag to mark an action, to move it, or to move its ends.

import { drag, h } from "../lib/dom.js";
import { overlap } from "../lib/drafts.js";
import { clamp, frameSpan, percent } from "../lib/format.js";
import { colourOf } from "../lib/project.js";

const MOST_LANES = 6; // with more labels, those that have nothing to show get no lane

export function lanes(editor) {
  const { timeline, marks, player } = editor;
  const between = (a, b) => ({ start_frame: Math.min(a, b), end_frame: Math.max(a, b) + 1 });

  /** `reshape(frame, firstFrame)` gives the mark's span. The picture follows the end that moves. */
  function dragging(mark, reshape, onClick) {
    return (down) => {
      if (down.button !== 0) return;
      const first = timeline.frameAt(down);
      let moved = false;
      const onMove = (event) => {
        if (!timeline.element.isConnected) return; // the clip was answered in mid-drag
        if (!moved && Math.abs(event.clientX - down.clientX) < 3) return;
        if (!moved) marks.checkpoint(`Dragging ${mark.label}`);
        moved = true;
        marks.edit(mark, { ...reshape(timeline.frameAt(event), first), open: null, earlier: [] });
        player.seek(timeline.frameAt(event));
      };
      drag(down, onMove, () => moved || onClick(first));
    };
  }

  function markSpan(mark) {
    const { start_frame, end_frame } = mark;
    const pick = (frame) => {
      marks.select(mark);
      player.seek(frame);
    };
    const slide = (frame, first) => {
      const room = [marks.clip.start_frame - start_frame, marks.clip.end_frame - end_frame];
      const by = clamp(frame - first, Math.min(room[0], 0), Math.max(room[1], 0));
      return { start_frame: start_frame + by, end_frame: end_frame + by };
    };
    const end = (side, own, other) =>
      h(`.end.${side}`, {
        onpointerdown: dragging(
          mark,
          (frame) => between(frame, other),
          () => pick(own),
        ),
      });
    return h(
      mark === marks.selected ? ".span.selected" : ".span",
      { style: timeline.place(mark), onpointerdown: dragging(mark, slide, pick) },
      end("first", start_frame, end_frame - 1),
      h("span.cut", `${mark.label} ${frameSpan(mark)}`),
      end("last", end_frame - 1, start_frame),
    );
  }

  function suggestedSpan(found) {
    const onClick = () => editor.use(found);
    const onpointerdown = dragging({ label: found.label, box: null }, between, onClick);
    return h(
      ".span.suggested",
      { style: timeline.place(found), onpointerdown },
      found.score != null && h("span.cut", percent(found.score)),
    );
  }

  const clear = []; // the best first, so that nothing is drawn over anything
  for (const found of editor.unused)
    if (![...marks.all, ...clear].some((other) => overlap(other, found))) clear.push(found);

  const needed = (label) =>
    label === marks.label || [...marks.all, ...clear].some((span) => span.label === label);
  const shown = marks.labels.length > MOST_LANES ? marks.labels.filter(needed) : marks.labels;
  return shown.map((label) => {
    const own = (list) => list.filter((item) => item.label === label);
    const onpointerdown = dragging({ label, box: null }, between, (frame) => player.seek(frame));
    const empty = !own(marks.all).length && !own(clear).length;
    return h(
      ".lane",
      { style: colourOf(label), onpointerdown, "data-label": label },
      empty && h("span.caption.cut", `Drag here to mark ${label}`),
      own(clear).map(suggestedSpan),
      own(marks.all).map(markSpan),
    );
  });
}
