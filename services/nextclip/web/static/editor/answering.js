// Turns what is marked into a write.

import { newId } from "../lib/api.js";
import { toast } from "../lib/dom.js";
import { asMark, drafts } from "../lib/drafts.js";
import { counted, frameSpan } from "../lib/format.js";
import { kbd } from "../lib/keys.js";
import { project } from "../lib/project.js";
import { write } from "../lib/writes.js";
import { coverActions } from "./clip_tracks.js";

/** Not kept, so that a duplicated tab gets its own. The server takes this window's earlier answers as seen. */
export const SESSION = newId();

/** Says what all of the clip holds, as it was shown. What others have said since then is not replaced. */
export function answerRequest(clip, answers, task = null) {
  const watched = { video: clip.video_id, watched_start: clip.start_frame, watched_end: clip.end_frame };
  return {
    ...(task ? { task: task.id } : watched),
    answers,
    annotator: project.annotator(),
    based_on: clip.version,
    session: SESSION,
  };
}

/** Says that `given` are all the actions in the clip. Resolves to the receipt, or to null if it is refused. */
export function sendAnswer(marks, given, task = null) {
  const dropped = marks.all.filter((mark) => !given.includes(mark));
  const what = `${marks.clip.name}: ${summary(given)}${dropped.length ? ` (dropped: ${summary(dropped)})` : ""}`;
  const draft = { ...marks.draft, marks: [...given, ...dropped] };
  const request = answerRequest(marks.clip, marks.answers(given), task);
  coverActions(marks, given);
  const receipt = write("Annotate", request, { ...marks.place, what, draft });
  drafts.remove(draft);
  return receipt;
}

function summary(given) {
  if (given.length === 1) return `${given[0].label}, frames ${frameSpan(given[0])}`;
  return given.length ? counted(given.length, "action") : "not here";
}

/** The buttons that store what is on screen, through `answer(given)`. */
export function saveDecisions({ marks, offer, suggestions }, answer) {
  const savable = marks.all.length > 0 || marks.edited;
  const save = () =>
    savable ? answer(marks.all) : toast("Nothing is marked. If the action is not here, press ", kbd("N"));
  const accept = () => {
    if (offer) return answer([...marks.all, asMark(offer)]);
    return marks.edited ? save() : toast("There is no suggestion to accept.");
  };
  const sure = offer?.score >= 0.5;
  const kind = `${savable && !sure ? ".primary" : ""}${suggestions.length ? "" : ".whole"}`;
  return [
    {
      key: "A",
      text: "Accept",
      run: accept,
      kind: sure ? ".primary" : "",
      disabled: !offer,
      hidden: !suggestions.length,
    },
    { key: "Enter", text: "Save", run: save, kind, disabled: !savable },
  ];
}
