// Turns what is marked into a write.

import { newId } from "../lib/api.js";
import { counted, frameSpan } from "../lib/format.js";
import { outbox } from "../lib/outbox.js";
import { project } from "../lib/project.js";
import { drafts } from "./marks.js";

/** Says that `given` are all the actions in the clip. Returns the body sent, and a promise of the receipt. */
export function sendAnswer(marks, given, task) {
  const { clip } = marks;
  const answer = marks.answer(given);
  const ofTask = task && marks.labels.every((label) => task.labels.includes(label));
  const watched = { video: clip.video_id, watched_start: clip.start_frame, watched_end: clip.end_frame };
  const body = {
    ...answer,
    ...(ofTask ? { task: task.id } : watched),
    annotator: project.annotator(),
    request_id: newId(),
  };
  const draft = { ...marks.draft, marks: given };
  const receipt = outbox.send("annotate", body, `The answer for ${clip.name}`, { draft });
  drafts.remove(draft);
  return { body, receipt };
}

export function summary(given) {
  if (given.length === 1) return `${given[0].label}, frames ${frameSpan(given[0])}`;
  return given.length ? counted(given.length, "action") : "Not here";
}
