// Plays a recording of any length from any frame, one clip's preview after another.

import { call, download, previewAddress } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";

/** `onFrame` hears of each frame that is shown. The boxes of `events` are outlined. */
export function recordingPlayer(video, events, onFrame, signal) {
  const screen = h("video", { playsinline: true, onclick: toggle, onended: goOn });
  const [boxes, problem] = [h("div"), h("p.problem")];
  const shape = { "--shape": video.width / video.height };
  let [current, next, asked] = [null, null, 0];
  screen.muted = true;

  async function fetchClip(frame) {
    const { clip } = await call("GetClip", { video: video.id, frame });
    return { clip, content: await download(previewAddress("mp4", video.id, clip)) };
  }

  const holds = (loaded, frame) =>
    loaded && loaded.clip.start_frame <= frame && frame < loaded.clip.end_frame;

  async function show(frame, playing = false) {
    const mine = ++asked;
    onFrame(frame);
    try {
      if (!holds(current, frame)) {
        const loaded = await (next?.frame === frame ? next.loading : fetchClip(frame));
        if (mine !== asked || signal.aborted) return;
        URL.revokeObjectURL(screen.src);
        [current, screen.src] = [loaded, URL.createObjectURL(loaded.content)];
        prefetch(loaded.clip.end_frame);
      }
      screen.currentTime = (current.clip.times[frame - current.clip.start_frame] + 1) / 1000;
      fill(problem);
      if (playing) screen.play().catch(() => {}); // another click has interrupted it
    } catch (error) {
      next = null;
      fill(problem, error.message);
    }
  }

  function prefetch(frame) {
    next = frame < video.frames ? { frame, loading: fetchClip(frame) } : null;
    next?.loading.catch(() => {}); // it is reported if playing gets that far
  }

  function goOn() {
    if (next) show(next.frame, true);
  }

  function toggle() {
    if (screen.paused) screen.play().catch(() => {});
    else screen.pause();
  }

  function follow(_now, { mediaTime }) {
    const { start_frame, end_frame, times } = current.clip;
    const frame = Math.min(
      start_frame + times.findLastIndex((time) => time <= mediaTime * 1000 + 0.5),
      end_frame - 1,
    );
    const showing = events.filter(
      (event) => event.box && event.start_frame <= frame && frame < event.end_frame,
    );
    fill(boxes, showing.map(outline));
    screen.dataset.frame = frame;
    onFrame(frame);
    screen.requestVideoFrameCallback(follow);
  }

  function outline({ box }) {
    const [left, top, width, height] = box.map(
      (side, axis) => `${(100 * side) / (axis % 2 ? video.height : video.width)}%`,
    );
    return h(".outline", { style: { left, top, width, height } });
  }

  screen.requestVideoFrameCallback(follow);
  signal.addEventListener("abort", () => URL.revokeObjectURL(screen.src));
  return {
    element: h(".recording-screen", h(".recording-picture", { style: shape }, screen, boxes), problem),
    show,
    play: (frame) => show(frame, true),
    toggle,
  };
}
