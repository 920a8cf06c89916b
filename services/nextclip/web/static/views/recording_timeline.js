// A whole recording's events, watched frames and scores, from hours across down to a second.

import { call } from "../lib/api.js";
import { drag, fill, h, setStyle, svg } from "../lib/dom.js";
import { clamp } from "../lib/format.js";

const FEWEST_FRAMES = 30;
const POINTS = 1000;
const TICK_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 86_400];

/** As a player shows it: 1:02:03, or 2:03.5. */
export function timeOf(seconds, decimals = 0) {
  const rounded = Number(seconds.toFixed(decimals));
  const [hours, minutes] = [Math.floor(rounded / 3600), Math.floor(rounded / 60) % 60];
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, "0");
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/** `onPick` is given the frame that was clicked. */
export function recordingTimeline(video, label, { events, watched, threshold }, onPick, signal) {
  const picture = svg("svg", { viewBox: `0 0 ${POINTS} 100`, preserveAspectRatio: "none" });
  const [ticks, playhead, overview] = [h(".ticks"), h(".now"), h(".shown-part")];
  const lanes = h(".recording-lanes", { onpointerdown }, picture, playhead);
  const rate = video.frames / video.seconds;
  let [start, length, frame, timer, asked] = [0, video.frames, 0, 0, 0];
  let scores = { start: 0, length, values: [] };

  const x = (at) => (POINTS * (at - start)) / length;
  const shareAt = ({ clientX }) => (clientX - lanes.getBoundingClientRect().left) / lanes.clientWidth;

  function bars(name, spans, top, height) {
    const inSight = spans.filter(([first, end]) => first < start + length && start < end);
    const shape = ([first, end]) =>
      `M${x(first)} ${top}h${Math.max(x(end) - x(first), 1.5)}v${height}H${x(first)}z`;
    return svg("path", { class: name, d: inSight.map(shape).join("") });
  }

  function draw() {
    const from = (source) =>
      events.filter((event) => event.source === source).map((event) => [event.start_frame, event.end_frame]);
    const seen = watched.map((stretch) => [stretch.watched_start, stretch.watched_end]);
    const edge = (at) => x(scores.start + (at * scores.length) / scores.values.length);
    const steps = scores.values.map((value, at) => `V${100 - 64 * value}H${edge(at + 1)}`).join("");
    fill(
      picture,
      bars("seen", seen, 0, 100),
      steps && svg("path", { class: "scores", d: `M${edge(0)} 100${steps}V100z` }),
      svg("path", { class: "threshold", d: `M0 ${100 - 64 * threshold}H${POINTS}` }),
      bars("by-detector", from("detector"), 6, 22),
      bars("by-person", from("person"), 6, 22),
    );
    drawTicks();
    setStyle(overview, {
      "margin-left": `${(100 * start) / video.frames}%`,
      width: `${(100 * length) / video.frames}%`,
    });
    setStyle(playhead, { left: `${(100 * x(frame + 0.5)) / POINTS}%` });
  }

  function drawTicks() {
    const gap = TICK_SECONDS.find((seconds) => length / rate / seconds <= 10) ?? TICK_SECONDS.at(-1);
    const marks = [];
    for (let count = Math.ceil(start / rate / gap); count * gap * rate < start + length; count += 1) {
      const left = `${(100 * x(count * gap * rate)) / POINTS}%`;
      marks.push(h("span", { style: { left } }, timeOf(count * gap, gap < 1 ? 1 : 0)));
    }
    fill(ticks, marks);
  }

  async function loadScores() {
    const [mine, start_frame] = [++asked, Math.floor(start)];
    const end_frame = Math.min(Math.ceil(start + length), video.frames);
    const request = { video: video.id, labels: [label], start_frame, end_frame, points: POINTS };
    const response = await call("GetScores", request).catch(() => null); // the coarser curve stays
    if (!response || mine !== asked || signal.aborted) return;
    scores = {
      start: start_frame,
      length: end_frame - start_frame,
      values: response.curves[0]?.values ?? [],
    };
    draw();
  }

  function move(newStart, newLength) {
    length = newLength;
    start = clamp(newStart, 0, video.frames - length);
    draw();
    clearTimeout(timer);
    timer = setTimeout(loadScores, 150);
  }

  /** The frame at `share` of the width stays where it is. */
  function zoom(factor, share = clamp((frame - start) / length, 0, 1)) {
    const zoomed = clamp(length * factor, Math.min(FEWEST_FRAMES, video.frames), video.frames);
    move(start + share * (length - zoomed), zoomed);
  }

  function onpointerdown(down) {
    const before = start;
    let dragged = false;
    const onMove = (event) => {
      dragged ||= Math.abs(event.clientX - down.clientX) > 4;
      if (dragged) move(before - (shareAt(event) - shareAt(down)) * length, length);
    };
    drag(
      down,
      onMove,
      () => dragged || onPick(clamp(Math.floor(start + shareAt(down) * length), 0, video.frames - 1)),
    );
  }

  function onWheel(event) {
    event.preventDefault();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY))
      move(start + (length * event.deltaX) / lanes.clientWidth, length);
    else zoom(Math.exp(clamp(event.deltaY, -120, 120) / 300), shareAt(event));
  }

  /** The view turns the page when playing runs out of it, but stays where a person has dragged it. */
  function showFrame(shown) {
    const inSight = (at) => start <= at && at < start + length;
    const leaves = !inSight(shown) && (inSight(frame) || Math.abs(shown - frame) > rate);
    frame = shown;
    if (leaves) move(frame - length / 10, length);
    else setStyle(playhead, { left: `${(100 * x(frame + 0.5)) / POINTS}%` });
  }

  lanes.addEventListener("wheel", onWheel, { passive: false });
  draw();
  loadScores();
  return { element: h(".recording-timeline", h(".whole", overview), lanes, ticks), zoom, showFrame };
}
