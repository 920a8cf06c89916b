// Each change that the page can make to a track, with the call that undoes it.

import { call } from "../lib/api.js";
import { counted } from "../lib/format.js";
import { link, project } from "../lib/project.js";
import { write } from "../lib/writes.js";
import { TRACKING } from "./track_state.js";

/** `place` is added to the step of the history, to say where it is shown undone. */
function change(info, method, fields, what, undo, place) {
  const request = (more) => ({ track: info.id, ...more });
  return write(method, request(fields), {
    what,
    undo: undo && [undo[0], request(undo[1])],
    patience: TRACKING,
    track: info.id,
    address: link("track", { track: info.id, frame: place?.frame }),
    ...place,
  });
}

/** Sets the key frame, or removes it if `key` is undefined. It is refused if someone else has changed it. */
export function setKey(track, frame, key) {
  const from = (before, after) => ({
    ...(after ? { key_frames: [after] } : { removed_frames: [frame] }),
    seen: { key_frames: before ? [before] : [] },
    annotator: project.annotator(),
  });
  const before = track.keys.get(frame);
  if (key) track.keys.set(frame, key);
  else track.keys.delete(frame);
  const what = `Frame ${frame} of track #${track.id} in ${track.info.video}`;
  const undo = ["UpdateTrack", from(key, before)];
  return change(track.info, "UpdateTrack", from(before, key), what, undo, { frame, quiet: true });
}

/** `fields` are some of label, start_frame and end_frame. */
export function describe(info, fields) {
  const before = Object.fromEntries(Object.keys(fields).map((name) => [name, info[name]]));
  const what = `Changed the ${"label" in fields ? "label" : "frames"} of track #${info.id}`;
  return change(info, "UpdateTrack", fields, what, ["UpdateTrack", before]);
}

export function finish({ info, keys }) {
  const seen = { key_frames: [...keys.values()] };
  return change(info, "FinishTrack", { seen }, `Finished track #${info.id}`, ["ReopenTrack"]);
}

export const reopen = (info) => change(info, "ReopenTrack", {}, `Reopened track #${info.id}`, ["FinishTrack"]);

export const split = (info, frame) =>
  change(info, "SplitTrack", { frame }, `Split track #${info.id} at frame ${frame}`, null, { frame });

export const join = (info, other) =>
  confirm(`Join track #${other} to #${info.id}? They can be split again, but this cannot be undone.`) &&
  change(info, "JoinTracks", { other }, `Joined track #${other} to #${info.id}`);

export const restore = (info) =>
  change(info, "RestoreTrack", {}, `Restored track #${info.id}`, ["WithdrawTrack"]);

export async function withdraw(info) {
  const { actions } = await call("GetTrack", { track: info.id });
  const warning =
    `Track #${info.id} gives the boxes of ${counted(actions, "action")}. ` +
    "They keep those boxes, but the track will not be listed or exported. Withdraw it?";
  if (actions && !confirm(warning)) return null;
  return change(info, "WithdrawTrack", {}, `Withdrew track #${info.id}`, ["RestoreTrack"]);
}
