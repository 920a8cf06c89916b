// Marks that are drawn but not saved.
//
// A draft is {video, frame, name, marks, stored}, for the clip that starts at that frame.
// `stored` is what the project held when it was drawn. A mark is an action with its `label`.

import { kept } from "./storage.js";

export const asAction = ({ start_frame, end_frame, box = null, track = null }) => ({
  start_frame,
  end_frame,
  box,
  track,
});
export const asMark = (span) => ({ label: span.label, ...asAction(span) });
export const sameSpan = (a, b) =>
  a.label === b.label && a.start_frame === b.start_frame && a.end_frame === b.end_frame;
export const overlap = (a, b) =>
  a.label === b.label && a.start_frame < b.end_frame && b.start_frame < a.end_frame;

const key = (mark) => JSON.stringify(asMark(mark));
export const isAmong = (marks, mark) => marks.some((other) => key(other) === key(mark));
export const sameMarks = (a, b) => String(a.map(key).sort()) === String(b.map(key).sort());

const draftName = ({ video, frame }) => `draft/${video}/${frame}`;
export const isChange = (draft) => !sameMarks(draft.marks, draft.stored ?? []);
export const isOf = (draft, clip) => draft?.video === clip.video_id && draft.frame === clip.start_frame;

export const drafts = {
  all: () => kept.under("draft/"),
  of: (clip) => kept.get(draftName({ video: clip.video_id, frame: clip.start_frame })),
  remove: (draft) => kept.remove(draftName(draft)),

  /** One that changes nothing is not kept. */
  put(draft) {
    if (isChange(draft)) this.hold(draft);
    else this.remove(draft);
  },

  /** Keeps the draft as it is, so that `useTrack` finds even an action that is stored. */
  hold: (draft) => kept.set(draftName(draft), draft),

  /** Gives the action that is marked on these frames its boxes from the track. */
  useTrack(video, label, span, track) {
    for (const draft of this.all().filter((other) => other.video === video)) {
      const mark = draft.marks.find((other) => sameSpan(other, { ...span, label }));
      if (!mark) continue;
      Object.assign(mark, { box: null, track });
      this.put(draft);
    }
  },
};
