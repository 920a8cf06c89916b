// One clip and all that marks actions in it. The view around it decides what becomes of the answer.

import { call, pause } from "../lib/api.js";
import { fill, h, toast } from "../lib/dom.js";
import { isOf, overlap, sameSpan } from "../lib/drafts.js";
import { duration, frameSpan } from "../lib/format.js";
import { appeared } from "../lib/glance.js";
import { kbd, keyButton, legend } from "../lib/keys.js";
import { colourOf, project } from "../lib/project.js";
import { lanes } from "./lanes.js";
import { MarkBoxes } from "./mark_boxes.js";
import { markList } from "./mark_list.js";
import { Marks } from "./marks.js";
import { Timeline } from "./timeline.js";
import { PLAYER_LEGEND, playerKeys, transport } from "./transport.js";

const LEGEND = [
  ...PLAYER_LEGEND,
  [["ArrowUp", "ArrowDown"], "Select an action"],
  [["[", "]"], "Its first, last frame"],
  [["Delete", "Escape"], "Remove it, deselect"],
  [["M"], "Move it to the next label"],
  [["J"], "Next tracked object"],
  [["Z", "X"], "Zoom in, out"],
];

const following = (list, item, by) =>
  list.at((Math.max(list.indexOf(item), by < 0 ? 0 : -1) + by) % list.length);

export class Editor {
  #panel = h(".panel-body");
  #buttons = h(".decisions");

  /**
   * `decisions(editor)` lists the view's buttons as {key, text, run, kind, disabled, hidden}. `place` is as
   * `Marks` has it. With `unaided`, nothing that the detector thinks is shown. `about` stands above the marks,
   * and `guide` below them.
   */
  constructor({
    player,
    labels,
    place,
    suggestions = [],
    region = null,
    unaided = false,
    about,
    guide = null,
    decisions,
  }) {
    const { clip } = player;
    this.player = player;
    this.clip = clip;
    this.decisions = decisions;
    this.marks = new Marks(clip, labels, place);
    this.suggestions = unaided ? [] : suggestions.toSorted((a, b) => b.score - a.score).slice(0, 9);
    this.boxes = new MarkBoxes(this, unaided ? null : region);
    this.timeline = new Timeline(player);
    this.timeline.curves.hidden = unaided;
    const keys = this.#editingKeys();
    const tools = [
      keyButton("", "Start", "I", keys.I, { title: "This is the action's first frame" }),
      keyButton("", "End", "O", keys.O, { title: "This is the action's last frame" }),
      keyButton("", "Box", "B", keys.B, { title: "Place a box with the arrows, or drag on the picture" }),
      keyButton("", "Track", "T", keys.T, { title: "Box the action on every frame" }),
    ];
    const facts = `Frames ${frameSpan(clip)} · ${duration(clip.seconds)} · ${clip.width}×${clip.height}`;
    this.element = h(
      ".editor",
      { "data-clip": clip.id },
      h(".screen", this.boxes.stage.element, transport(player, keys, tools), this.timeline.element),
      h(
        "aside.panel",
        h(
          ".panel-scroll",
          h("section", h("h1.clip-name", { title: clip.name }, clip.name), h("p.quiet", facts), about),
          this.#panel,
          guide,
          h("section.keys", h("h3", "Keys"), legend(LEGEND)),
        ),
        this.#buttons,
      ),
    );
    this.marks.addEventListener("change", () => this.render());
    player.addEventListener("change", () => this.boxes.show());
    this.render();
    appeared();
    if (!unaided) this.#showScores().catch(() => {}); // a clip can be labelled without them
  }

  /** The suggestion that a single key accepts. There is none once the annotator has marked something. */
  get offer() {
    const { edited, all } = this.marks;
    return edited ? null : this.suggestions.find((found) => !all.some((mark) => overlap(mark, found)));
  }

  get unused() {
    return this.suggestions.filter((found) => !this.marks.all.some((mark) => sameSpan(mark, found)));
  }

  keys() {
    const decisions = this.decisions(this).map(({ key, run }) => [key, run]);
    return { ...this.#editingKeys(), ...Object.fromEntries(decisions), ...this.boxes.nudgeKeys() };
  }

  /** Whether the step that was undone is an edit of this clip. If so, the clip is shown as it was before. */
  showUndone(step) {
    if (step.writes.length || !isOf(step.draft, this.clip)) return false;
    this.boxes.nudging = false;
    this.marks.load();
    return true;
  }

  render() {
    fill(this.timeline.lanes, lanes(this));
    fill(this.#panel, markList(this));
    const button = ({ key, text, run, kind = "", disabled, hidden }) =>
      keyButton(kind, text, key, run, { disabled, hidden });
    fill(this.#buttons, this.decisions(this).map(button));
    this.boxes.show();
  }

  setLabel(label) {
    this.marks.label = label;
    this.marks.select(null);
  }

  goTo(mark) {
    this.marks.select(mark);
    this.player.seek(mark.start_frame);
  }

  use(found) {
    if (this.unused.includes(found)) this.marks.add(found);
    this.player.seek(found.start_frame);
  }

  #editingKeys() {
    const { marks, player } = this;
    const select = (by) => () => marks.all.length && this.goTo(following(marks.all, marks.selected, by));
    const nextLabel = () => following(marks.labels, marks.label, 1);
    const ifSelected = (command) => () => marks.selected && command(marks.selected);
    return {
      ...playerKeys(player),
      ...this.boxes.keys(),
      ...Object.fromEntries(this.suggestions.map((found, index) => [index + 1, () => this.use(found)])),
      I: () => this.#start(),
      O: () => marks.endAt(player.frame),
      L: () => this.setLabel(nextLabel()),
      M: ifSelected((mark) => this.#move(mark, nextLabel())),
      ArrowUp: select(-1),
      ArrowDown: select(1),
      "[": ifSelected((mark) => player.seek(mark.start_frame)),
      "]": ifSelected((mark) => player.seek(mark.end_frame - 1)),
      Delete: ifSelected((mark) => marks.remove(mark)),
      Escape: () => marks.select(null),
    };
  }

  #start() {
    const { marks, player } = this;
    if (marks.selected && !marks.selected.open && player.frame < marks.selected.start_frame)
      toast("The start has moved. If this is another action, press ", kbd("O"), " on its last frame.");
    marks.startAt(player.frame);
  }

  #move(mark, label) {
    if (label === mark.label) toast("Switch another label on in Start, to move an action to it.");
    else this.marks.change(mark, { label, earlier: [] });
  }

  /** The server may have to train for this, so the clip gets to start first, and one that is gone asks nothing. */
  async #showScores() {
    await pause(300);
    if (!this.element.isConnected) return;
    const { clip, marks } = this;
    const { video_id: video, start_frame, end_frame } = clip;
    const labels = marks.labels.filter((label) => project.statusOf(label));
    const request = { video, labels, start_frame, end_frame };
    const { curves } = labels.length ? await call("GetScores", request) : { curves: [] };
    this.timeline.showCurves(
      curves.length ? "Detector's score" : "The detector's score appears here once it has an example",
      curves.map(({ label, values }) => ({ values, style: colourOf(label) })),
    );
  }
}
