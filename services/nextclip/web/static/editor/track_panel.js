// Beside the picture in Track: what to do next, the scene's objects, and the settings of the selected one.

import { chooser, h, toast } from "../lib/dom.js";
import { counted, frameSpan, percent } from "../lib/format.js";
import { kbd, keyButton } from "../lib/keys.js";
import { portrait, trackName } from "./track_state.js";
import { describe, join, reopen, restore, split, withdraw } from "./track_writes.js";

export function advice({ track, held, proposing, scene }) {
  const reason = (state, ...content) => h(`p.reason.${state}`, { "data-state": state }, content);
  if (held) {
    const other = held.choices?.length > 1 && [" ", kbd("C"), " proposes another."];
    const arrows = "Drag the box, or move it with the arrows; with Shift they resize it. ";
    return reason("holding", arrows, kbd("Enter"), " sets it.", other);
  }
  if (proposing) return reason("working", "Finding the object's edges…");
  if (track?.error) return h("p.hint", track.error.message);
  if (!track && !scene.creating)
    return reason("new", "On a frame that shows the object well, draw a box around it, or click it.");
  if (!track?.path || track.working) return reason("working", "Following the object…");
  const { info, path, wanted } = track;
  if (info.withdrawn) return reason("withdrawn", "This track is withdrawn.");
  if (info.finished) return reason("enough", h("b", "Finished. "), "The box of every frame is stored.");
  const far = `Still following ${counted(path.pending, "frame")}.`;
  if (path.pending && wanted === null) return reason("working", far);
  const wrong = path.pending ? far : `About ${percent(path.wrong_share)} of the frames may be wrong.`;
  if (track.enough || wanted === null) return reason("enough", h("b", "You can stop. "), wrong);
  const ask = track.boxAt(wanted)
    ? `Box the object on frame ${wanted}, or confirm the box that is there. `
    : `The tracker does not see the object on frame ${wanted}. Box it, or say that it is hidden or gone. `;
  return reason("asking", ask, wrong);
}

function state({ info, path, enough, working }) {
  if (info.withdrawn || info.finished) return info.withdrawn ? "withdrawn" : "finished";
  return !path || working ? "" : enough ? "good enough" : "needs a box";
}

/** What `objects` and `settings` show, so that they are made again only when that changes. */
export const objectsShown = ({ scene }) =>
  scene.tracks.map((track) => [trackName(track.info), state(track), track === scene.selected]);
export function settingsShown({ track, scene, screen }) {
  const info = track && { ...track.info, key_frames: null };
  return [info, !scene.creating, scene.action, screen.player.clip.id, scene.others.map(({ id }) => id)];
}

export function objects(editor) {
  const { scene } = editor;
  const row = (track) =>
    keyButton(
      track === scene.selected ? ".item.object.selected" : ".item.object",
      [portrait(track.info), h("span.grow.cut", trackName(track.info)), h("span.quiet", state(track))],
      null,
      () => editor.select(track),
      { title: `Frames ${frameSpan(track.info)}` },
    );
  const several = scene.tracks.length > 1;
  const tools = [
    keyButton(".small", "New", "N", () => editor.select(null), { title: "Track another object" }),
    several && keyButton(".small", "Next", "J", () => editor.selectNext(), { title: "The next object" }),
    several &&
      keyButton(".small", "Most needed", "M", () => editor.selectNeediest(), {
        title: "The object and frame where a box helps most",
      }),
  ];
  if (!scene.tracks.length) return [];
  return [h("h3", "Objects"), h(".objects", scene.tracks.map(row)), h(".row.wrap", tools)];
}

const labelField = (value, events) =>
  h("input", {
    "aria-label": "What it is",
    placeholder: "What it is (optional)",
    maxlength: 200,
    value,
    onkeydown: (event) => event.key === "Enter" && event.target.blur(),
    ...events,
  });

function newSettings({ fresh, scene, screen }) {
  const { clip } = screen.player;
  if (scene.creating || (scene.action && !scene.action.track)) return [];
  const onchange = (event) => {
    fresh.whole = event.target.checked;
    scene.tell();
  };
  const whole = h("input", { type: "checkbox", checked: fresh.whole, onchange });
  return [
    labelField(fresh.label, { oninput: (event) => (fresh.label = event.target.value) }),
    clip.end_frame - clip.start_frame < clip.video_frames &&
      h("label.row", whole, "Follow it through the whole video"),
  ];
}

export function settings(editor) {
  const { track, scene, screen } = editor;
  if (!track) return newSettings(editor);
  const { info } = track;
  const afterwards = (written) =>
    Promise.resolve(written).then(
      () => editor.reload(),
      (error) => toast(error.message),
    );
  const button = (text, run) => keyButton(".small", text, null, () => afterwards(run()));
  if (info.withdrawn) return h(".row", button("Restore", () => restore(info)));
  const frameField = (name, field, offset) =>
    h("input.frame-field", {
      type: "number",
      "aria-label": name,
      min: 0,
      max: screen.player.clip.video_frames - 1,
      required: true,
      value: info[field] - offset,
      onkeydown: (event) => event.key === "Enter" && event.target.blur(),
      onblur: ({ target }) => {
        const frame = target.valueAsNumber + offset;
        if (frame !== info[field] && target.reportValidity()) afterwards(describe(info, { [field]: frame }));
      },
    });
  const splitHere = () =>
    editor.frame > info.start_frame
      ? split(info, editor.frame)
      : toast("First go to the frame on which the new track should start.");
  const others = scene.others.map((other) => [String(other.id), trackName(other.info)]);
  const joinTo = (other) => other && afterwards(join(info, Number(other)));
  const unused = scene.action && scene.action.track !== info.id;
  return [
    h("h3", `Track #${info.id}`),
    labelField(info.label, { onchange: ({ target }) => afterwards(describe(info, { label: target.value })) }),
    h(".row", "Frames", frameField("First frame", "start_frame", 0), "to", frameField("Last frame", "end_frame", 1)),
    h(
      ".row.wrap",
      unused && button("Use for the action", () => scene.useForAction()),
      button("Split here", splitHere),
      others.length > 0 && chooser("Join", [["", "Join…"], ...others], "", joinTo),
      info.finished && button("Reopen", () => reopen(info)),
      button("Withdraw", () => withdraw(info)),
    ),
  ];
}
