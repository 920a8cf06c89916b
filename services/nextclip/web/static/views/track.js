// Boxing objects through a video: each box leads to the frame that the tracker asks for next.

import { call, insist, post } from "../lib/api.js";
import { fill, h, waiting } from "../lib/dom.js";
import { counted, frameSpan } from "../lib/format.js";
import { lastStep, onUndo, undoHistory, undoLast } from "../lib/history.js";
import { keyButton, legend, listen } from "../lib/keys.js";
import { outbox } from "../lib/outbox.js";
import { link, remember } from "../lib/project.js";
import { TrackEditor } from "../editor/track_editor.js";
import { advice, objects, objectsShown, settings, settingsShown } from "../editor/track_panel.js";
import { TrackScene } from "../editor/track_scene.js";
import { playerAt } from "../editor/track_screen.js";
import { PLAYER_LEGEND } from "../editor/transport.js";
import { trackList } from "./track_list.js";

const LEGEND = [
  ...PLAYER_LEGEND,
  [["[", "]"], "Your last, next box"],
  [["B"], "Move the box with the arrows"],
  [["Shift"], "Drag a new box over the old"],
  [["Delete"], "Remove your box"],
  [["Z", "X"], "Zoom, or use the wheel; the right button pans"],
];

/** With `start`, `end` and `label`, a track gives the boxes of that marked action, and leads `back` to it. */
export async function trackView(root, query, signal) {
  post("track/warm-up").catch(() => {});
  if (!query.video && !query.track) return trackList(root, query, signal);
  fill(root, waiting("Loading the clip…"));
  await outbox.settled();
  const id = query.track ? Number(query.track) : null;
  const info = id && (await insist(() => call("GetTrack", { track: id }), signal)).track;
  const frame = Number(query.frame ?? info?.key_frames.find(({ box }) => box).frame ?? 0);
  const player = await playerAt(query.video ?? info.video, frame, signal);
  const span = { start_frame: Number(query.start), end_frame: Number(query.end) };
  const action = query.start ? { label: query.label, ...span, track: id } : null;
  const scene = new TrackScene(player.clip.video_id, action, signal);
  await scene.load(id);
  await scene.resume();
  if (action && id) await scene.useForAction();
  if (signal.aborted) return player.close();

  const editor = new TrackEditor(scene, player, signal);
  editor.fresh.label = query.label ?? "";
  show(root, editor, query, signal);
  onUndo((step) => editor.showUndone(step), signal);
  addEventListener("pagehide", () => editor.letGo(), { signal });
  signal.addEventListener("abort", () => editor.held?.moved && editor.letGo());
  await editor.screen.seek(frame);
  if (query.box && !scene.selected) editor.hold(query.box.split(",").map(Number));
  if (!scene.selected) scene.glimpse(player.clip);
  await editor.follow(true);
}

/** Fills the element again only when `shown` has changed, so that nothing is replaced under the hand. */
function refill(element, shown, make) {
  const text = JSON.stringify(shown);
  if (text === element.shown) return;
  element.shown = text;
  fill(element, make());
  element.hidden = !element.firstChild;
}

function show(root, editor, query, signal) {
  const { scene, screen } = editor;
  const [about, listed, own] = [h("section"), h("section.track-objects"), h("section.track-settings")];
  const buttons = h(".decisions");
  const leave = () => {
    if (!editor.held?.moved && editor.track?.enough) editor.finish();
    editor.letGo();
    location.hash = query.back?.startsWith("#") ? query.back : link("track");
  };

  function renderFrame() {
    screen.stage.show(editor.boxes());
    const wanted = decisions(editor, leave);
    const button = ({ key, text, run, kind, disabled, title }) =>
      keyButton(kind, text, key, run, { disabled, title });
    refill(buttons, wanted, () => wanted.map(button));
  }

  function render() {
    if (signal.aborted) return;
    const { track } = editor;
    const { name } = screen.player.clip;
    const given = track && counted(track.keys.size, "key frame");
    const facts = [`Frames ${frameSpan(screen.range)}`, given].filter(Boolean).join(" · ");
    fill(about, h("h1.clip-name", { title: name }, name), h("p.quiet", facts), advice(editor));
    refill(listed, objectsShown(editor), () => objects(editor));
    refill(own, settingsShown(editor), () => settings(editor));
    screen.showTrack(track);
    renderFrame();
    const shown = scene.action ? scene.action.track : track?.id;
    if (!scene.creating) remember("track", { ...query, video: scene.video, track: shown });
  }

  const keyHelp = h("section.keys", h("h3", "Keys"), legend(LEGEND));
  const panel = h("aside.panel", h(".panel-scroll", about, listed, own, keyHelp), buttons);
  fill(root, h(".editor", screen.element, panel));
  scene.addEventListener("change", render);
  screen.addEventListener("clip", () => scene.tell());
  screen.addEventListener("frame", renderFrame);
  undoHistory.addEventListener("change", renderFrame, { signal });
  listen(() => keys(editor, leave), signal);
  render();
}

function confirmation({ track, held, frame }) {
  if (held) return "Set this box";
  if (track?.keys.has(frame)) return track.enough ? "Box one more" : "Next frame";
  return track?.path && !track.boxAt(frame) ? "It is hidden here" : "This is right";
}

function decisions(editor, leave) {
  const { track, held } = editor;
  const [live, enough] = [Boolean(track) && !track.info.withdrawn, Boolean(track?.enough) && !held];
  const open = live && !track.info.finished;
  const third = { kind: ".third", disabled: !live };
  return [
    {
      key: "Enter",
      text: confirmation(editor),
      run: () => editor.confirm(),
      kind: enough ? ".whole" : ".primary.whole",
      disabled: !held && !open,
    },
    { ...third, key: "H", text: "Hidden", run: () => editor.hide(false), title: "Not visible here" },
    { ...third, key: "G", text: "Gone", run: () => editor.hide(true), title: "Gone from here on" },
    { ...third, key: "U", text: "Undo", run: undoLast, disabled: !lastStep() },
    { key: "F", text: "Finish", run: () => editor.finish(), kind: "", disabled: !open, title: "Store every box" },
    { key: "D", text: "Done", run: leave, kind: enough ? ".primary" : "" },
  ];
}

function keys(editor, leave) {
  const { track, held, frame, screen } = editor;
  if (screen.stage.busy) return { U: () => {} };
  const given = [...(track?.keys.keys() ?? [])].sort((a, b) => a - b);
  const toKey = (found) => () => found !== undefined && screen.seek(found);
  const usual = {
    ...screen.keys,
    ...Object.fromEntries(decisions(editor, leave).map(({ key, run }) => [key, run])),
    B: () => screen.seen && editor.hold(track?.boxAt(frame) ?? screen.stage.centreBox()),
    N: () => editor.select(null),
    J: () => editor.selectNext(),
    M: () => editor.selectNeediest(),
    "[": toKey(given.findLast((other) => other < frame)),
    "]": toKey(given.find((other) => other > frame)),
    Delete: () => editor.removeKey(),
  };
  if (!held) return usual;
  const drop = () => editor.hold(null);
  return {
    ...usual,
    ...screen.stage.nudgeKeys(held.box, (box) => editor.hold(box, { moved: true })),
    B: usual.Enter,
    C: () => editor.nextChoice(),
    Escape: drop,
    Delete: drop,
    U: drop,
  };
}
