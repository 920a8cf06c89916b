// The controls under the picture, and their keys.

import { fill, h, svg } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { keyButton } from "../lib/keys.js";
import { SPEEDS } from "./player.js";

export const PLAYER_LEGEND = [
  [["Space"], "Play, pause"],
  [["ArrowLeft", "ArrowRight"], "One frame; Shift: ten"],
  [["-", "+"], "Slower, faster"],
];

const ICONS = {
  play: "M4 2v12l10-6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
};
const icon = (name) =>
  svg("svg", { class: `icon ${name}`, viewBox: "0 0 16 16" }, svg("path", { d: ICONS[name] }));
const toggle = (player) => (player.playing ? player.pause() : player.play());

export function playerKeys(player, seek = (frame) => player.seek(frame)) {
  const step = (by) => (event) => seek(player.frame + by * (event.shiftKey ? 10 : 1));
  const speedUp = (by) => () => {
    player.speed = SPEEDS[clamp(SPEEDS.indexOf(player.speed) + by, 0, SPEEDS.length - 1)];
  };
  return {
    Space: () => toggle(player),
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    Home: () => seek(player.clip.start_frame),
    End: () => seek(player.clip.end_frame - 1),
    "-": speedUp(-1),
    "+": speedUp(1),
  };
}

export function transport(player, keys, ...extras) {
  const control = (title, content, onclick) =>
    keyButton(".plain", content, null, onclick, { title, "aria-label": title });
  const [frame, time] = [h("b.frame-number"), h("span.quiet")];
  const speeds = SPEEDS.map((speed) => keyButton("", `${speed}×`, null, () => (player.speed = speed)));
  const element = h(
    ".transport",
    control("One frame back", icon("back"), keys.ArrowLeft),
    control("Play or pause", [icon("play"), icon("pause")], keys.Space),
    control("One frame on", icon("forward"), keys.ArrowRight),
    h("span.counter", "Frame ", frame, time),
    h(".row.grow.centred", extras),
    h(".segments", { role: "group", "aria-label": "Speed" }, speeds),
  );
  function update() {
    fill(frame, player.frame);
    fill(time, `${player.seconds.toFixed(2)} s`);
    element.dataset.state = player.playing ? "playing" : player.settled ? "paused" : "seeking";
    const chosen = SPEEDS.indexOf(player.speed);
    speeds.forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
  }
  player.addEventListener("change", update);
  update();
  return element;
}
