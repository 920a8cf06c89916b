// Boxing one object through a video: each box leads to the frame that the tracker asks for next.

import { get, insist, newId, post } from "../lib/api.js";
import { fill, h, toast, waiting } from "../lib/dom.js";
import { clamp, counted, frameSpan, percent } from "../lib/format.js";
import { kbd, keyButton, legend, listen } from "../lib/keys.js";
import { outbox } from "../lib/outbox.js";
import { link, project, remember } from "../lib/project.js";
import { thisTab } from "../lib/storage.js";
import { drafts } from "../editor/marks.js";
import { Player } from "../editor/player.js";
import { TrackScreen } from "../editor/track_screen.js";
import { TrackState } from "../editor/track_state.js";
import { PLAYER_LEGEND } from "../editor/transport.js";
import { trackList } from "./track_list.js";

const LEGEND = [
  ...PLAYER_LEGEND,
  [["[", "]"], "Your last, next box"],
  [["B"], "Move the box with the arrows"],
  [["Shift"], "Drag a new box over the old"],
  [["Delete"], "Remove your box"],
];

/** With `start`, `end` and `label`, the track gives the boxes of that marked action, and leads `back` to it. */
export async function trackView(root, query, signal) {
  post("track/warm-up").catch(() => {});
  if (!query.video && !query.track) return trackList(root, signal);
  fill(root, waiting("Loading the clip…"));
  await outbox.settled();
  const track = new TrackState(signal);
  if (query.track) track.adopt(await insist(() => get("track", { track: query.track }), signal));
  const [about, buttons, place] = [h("section"), h(".decisions"), h(".screen")];
  const name = h("input", {
    "aria-label": "What it is",
    placeholder: "What it is (optional)",
    maxlength: 200,
    value: query.label,
  });
  let [screen, range, held, creating, moves] = [null, null, null, false, 0];

  const clipAt = (frame) =>
    insist(() => get("clip", { video: query.video ?? track.info.video, frame }), signal);

  function mount(player) {
    const old = screen;
    screen = new TrackScreen({ player, track, range, seek, onBox: give });
    (old?.element ?? place).replaceWith(screen.element);
    if (old?.player === player) return render();
    old?.player.close();
    player.addEventListener("change", renderFrame);
    render();
  }

  /** Loads another clip if the frame lies in one. */
  async function seek(wanted) {
    const [frame, mine] = [clamp(wanted, range.start_frame, range.end_frame - 1), ++moves];
    const { clip } = screen.player;
    if (frame < clip.start_frame || frame >= clip.end_frame) {
      const player = await clipAt(frame)
        .then(Player.load)
        .catch((error) => toast(error.message));
      if (!player || mine !== moves || signal.aborted) return player?.close();
      mount(player);
    }
    screen.player.seek(frame);
  }

  const goOn = (force) =>
    (force || !track.path.good_enough) && track.nextFrame !== null && seek(track.nextFrame);

  /** A box that was only adjusted may be adjusted further, so the page stays on its frame. */
  async function give(box, adjusted = false) {
    const { frame } = screen.player;
    screen.player.pause();
    held = null;
    if (frame < range.start_frame || frame >= range.end_frame)
      return toast(`The track covers frames ${frameSpan(range)}.`);
    if (!box && !track.canLose(frame)) return toast("A track needs a frame on which the object is visible.");
    if (creating) return toast("The first box is still being saved.");
    const mine = moves;
    const followed = await (track.info ? track.set(frame, box) : create(newTrack(frame, box)));
    if (followed && !adjusted && mine === moves && !held) goOn();
  }

  function newTrack(frame, box) {
    const { start_frame, end_frame } = range;
    const about = {
      video: query.video,
      label: name.value,
      annotator: project.annotator(),
      request_id: newId(),
    };
    return { ...about, start_frame, end_frame, key_frames: [{ frame, box }] };
  }

  /** The request is kept until it is answered: sent again after a reload, it names the same track. */
  async function create(body) {
    creating = true;
    thisTab.set("new-track", { address: location.hash, body });
    track.adopt(body);
    track.info = null;
    render();
    const info = await outbox.send("track/create", body, "The first box of a track");
    creating = false;
    thisTab.remove("new-track");
    if (!info) return (track.keys.clear(), render(), false);
    track.adopt(info);
    if (query.back) drafts.useTrack(query.video, query.label, info);
    if (!signal.aborted) remember("track", { ...query, track: info.id });
    return track.follow();
  }

  function confirm() {
    const { frame } = screen.player;
    if (held) return give(held);
    if (track.keys.has(frame)) return track.working || !track.path || goOn(true);
    if (track.path && !track.working) give(track.boxAt(frame));
  }

  function hold(box) {
    if (screen.player.playing) screen.player.pause();
    held = box;
    render();
  }

  function done() {
    if (held) give(held, true);
    location.hash = query.back?.startsWith("#") ? query.back : link("track");
  }

  function decisions() {
    const { frame } = screen.player;
    const [started, enough] = [Boolean(track.info), track.path?.good_enough && !track.working];
    const given = track.keys.has(frame) && !held;
    const text = held ? "Set this box" : given ? (enough ? "Box one more" : "Next frame") : "This is right";
    return [
      {
        key: "Enter",
        text,
        run: confirm,
        kind: enough ? ".whole" : ".primary.whole",
        disabled: !held && !started,
      },
      { key: "H", text: "Hidden", run: () => started && give(null), kind: ".third", disabled: !started },
      {
        key: "U",
        text: "Undo",
        run: () => track.canUndo && seek(track.undo()),
        kind: ".third",
        disabled: !track.canUndo,
      },
      { key: "D", text: "Done", run: done, kind: enough ? ".primary.third" : ".third" },
    ];
  }

  function keys() {
    const { frame } = screen.player;
    const given = [...track.keys.keys()].sort((a, b) => a - b);
    const toKey = (found) => () => found !== undefined && seek(found);
    const usual = {
      ...screen.keys,
      ...Object.fromEntries(decisions().map(({ key, run }) => [key, run])),
      B: () => hold(track.boxAt(frame) ?? screen.stage.centreBox()),
      "[": toKey(given.findLast((other) => other < frame)),
      "]": toKey(given.find((other) => other > frame)),
      Delete: () => track.info && track.keys.has(frame) && give(undefined, true),
    };
    return held
      ? {
          ...screen.stage.nudgeKeys(held, hold),
          Enter: confirm,
          B: confirm,
          D: done,
          Escape: () => hold(null),
        }
      : usual;
  }

  function advice() {
    const { path, working, error, nextFrame } = track;
    if (held)
      return h("p.hint", "Arrows move the box; with Shift they resize it. ", kbd("Enter"), " sets it.");
    if (error) return h("p.hint", error.message);
    if (working || creating) return h("p.reason", { "data-state": "working" }, "Following the object…");
    if (!path) return h("p.reason", "Go to a frame that shows the object well, and draw a box around it.");
    const wrong = `About ${percent(path.wrong_share)} of the frames may be wrong.`;
    if (path.good_enough || nextFrame === null)
      return h("p.reason.enough", { "data-state": "enough" }, h("b", "You can stop. "), wrong);
    const ask = `Box the object on frame ${nextFrame}, or confirm the box that is there. `;
    return h("p.reason", { "data-state": "asking", "data-frame": nextFrame }, ask, wrong);
  }

  function renderFrame() {
    screen.showBox(held);
    const wanted = decisions();
    if (buttons.shown === (buttons.shown = JSON.stringify(wanted))) return;
    fill(
      buttons,
      wanted.map(({ key, text, run, kind, disabled }) => keyButton(kind, text, key, run, { disabled })),
    );
  }

  function render() {
    const { clip } = screen.player;
    const fresh = !track.info && !creating && !query.back;
    const whole = range.end_frame - range.start_frame === clip.video_frames;
    const onchange = () => {
      range = whole ? clip : { start_frame: 0, end_frame: clip.video_frames };
      mount(screen.player);
    };
    const partial = clip.end_frame - clip.start_frame < clip.video_frames;
    const boxes = `${track.keys.size} ${track.keys.size === 1 ? "box" : "boxes"} for ${counted(range.end_frame - range.start_frame, "frame")}`;
    fill(
      about,
      h("h1.clip-name", clip.name),
      h(
        "p.quiet",
        [track.info?.label, `Frames ${frameSpan(range)}`, track.info && boxes].filter(Boolean).join(" · "),
      ),
      advice(),
      fresh && name,
      fresh &&
        partial &&
        h(
          "label.row",
          h("input", { type: "checkbox", checked: whole, onchange }),
          "Follow it through the whole video",
        ),
    );
    screen.showTrack();
    renderFrame();
  }

  const frame = Number(query.frame ?? track.info?.key_frames[0].frame ?? 0);
  const player = await Player.load(await clipAt(frame));
  if (signal.aborted) return player.close();
  range =
    track.info ??
    (query.start ? { start_frame: Number(query.start), end_frame: Number(query.end) } : player.clip);
  const panel = h(
    "aside.panel",
    h(".panel-scroll", about, h("section.keys", h("h3", "Keys"), legend(LEGEND))),
    buttons,
  );
  fill(root, h(".editor", place, panel));
  mount(player);
  seek(frame);
  track.addEventListener("change", render);
  addEventListener("pagehide", () => held && give(held, true), { signal });
  signal.addEventListener("abort", () => {
    if (held) give(held, true);
    screen.player.close();
  });
  listen(keys, signal);
  const unanswered = thisTab.get("new-track");
  const mine = moves;
  const followed = track.info
    ? track.follow()
    : unanswered?.address === location.hash && create(unanswered.body);
  if ((await followed) && mine === moves) goOn();
}
