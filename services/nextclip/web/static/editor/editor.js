// One clip and all that marks actions in it. The view around it decides what becomes of the answer.

import { get, pause } from "../lib/api.js";
import { fill, h, toast } from "../lib/dom.js";
import { clamp, duration, frameSpan, percent } from "../lib/format.js";
import { kbd, keyButton, legend } from "../lib/keys.js";
import { colourOf, labelTag, link } from "../lib/project.js";
import { lanes } from "./lanes.js";
import { drafts, Marks, overlap, sameSpan } from "./marks.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { PLAYER_LEGEND, playerKeys, transport } from "./transport.js";

export class Editor {
  #nudging = false;
  #panel = h(".panel-body");

  /** `decisions(editor)` lists the view's buttons as {key, text, run, kind, disabled}. */
  constructor({ player, labels, suggestions = [], about, decisions }) {
    const { clip } = player;
    this.marks = new Marks(clip, labels);
    this.suggestions = suggestions.toSorted((a, b) => b.score - a.score).slice(0, 9);
    Object.assign(this, { player, clip, decisions, buttons: h(".decisions") });
    this.stage = new Stage(player, (box) => this.#setBox(box));
    this.timeline = new Timeline(player);
    const keys = this.#editingKeys();
    const tools = [
      keyButton("", "Start", "I", keys.I),
      keyButton("", "End", "O", keys.O),
      keyButton("", "Box", "B", keys.B),
    ];
    const facts = `Frames ${frameSpan(clip)} · ${duration(clip.seconds)} · ${clip.width}×${clip.height}`;
    this.element = h(
      ".editor",
      { "data-clip": clip.id },
      h(".screen", this.stage.element, transport(player, keys, tools), this.timeline.element),
      h(
        "aside.panel",
        h(
          ".panel-scroll",
          h("section", h("h1.clip-name", clip.name), h("p.quiet", facts), about),
          this.#panel,
          h("section.keys", h("h3", "Keys"), legend(this.#legend())),
        ),
        this.buttons,
      ),
    );
    this.marks.addEventListener("change", () => this.render());
    player.addEventListener("change", () => this.#showBoxes());
    this.render();
    this.#showVotes();
  }

  /** The best suggestion that nothing marked overlaps: the one that a single key accepts. */
  get offer() {
    return this.suggestions.find((found) => !this.marks.all.some((mark) => overlap(mark, found)));
  }

  keys() {
    const decisions = this.decisions(this).map(({ key, run }) => [key, run]);
    const keys = { ...this.#editingKeys(), ...Object.fromEntries(decisions) };
    const box = this.#nudging && this.marks.selected?.box;
    if (!box) return keys;
    const done = () => this.#nudge(false);
    return { ...keys, ...this.stage.nudgeKeys(box), B: done, Enter: done, Escape: done };
  }

  render() {
    const { marks, timeline, player } = this;
    const suggestions = this.suggestions.filter((found) => !marks.all.some((mark) => sameSpan(mark, found)));
    fill(timeline.lanes, lanes({ timeline, marks, player, suggestions, use: (found) => this.#use(found) }));
    fill(
      this.#panel,
      marks.labels.length > 1 &&
        h("section", h("h3", "Marking ", kbd("L")), h(".row.wrap", marks.labels.map(this.#labelChoice))),
      suggestions.length > 0 && h("section", h("h3", "Suggested"), suggestions.map(this.#suggestionRow)),
      h(
        "section",
        h("h3", "Marked"),
        marks.all.map(this.#markRow),
        !marks.all.length &&
          h("p.quiet", "Press ", kbd("I"), " on an action's first frame and ", kbd("O"), " on its last."),
        this.#nudging &&
          h("p.hint", "Arrows move the box; with Shift they resize it. ", kbd("Enter"), " when done."),
      ),
    );
    const button = ({ key, text, run, kind = "", disabled }) => keyButton(kind, text, key, run, { disabled });
    fill(this.buttons, this.decisions(this).map(button));
    this.#showBoxes();
  }

  #labelChoice = (label) =>
    keyButton(".chip", h("span.cut", label), null, () => this.#setLabel(label), {
      style: colourOf(label),
      "aria-pressed": String(label === this.marks.label),
    });

  #suggestionRow = (found) =>
    keyButton(
      found === this.offer ? ".item.suggestion.offered" : ".item.suggestion",
      [labelTag(found.label), h("span.grow", frameSpan(found)), h("span.quiet", percent(found.score))],
      String(this.suggestions.indexOf(found) + 1),
      () => this.#use(found),
      { title: "Mark it, to adjust it or to add more" },
    );

  #markRow = (mark) =>
    h(
      mark === this.marks.selected ? ".item.mark.selected" : ".item.mark",
      { onclick: (event) => event.target.closest("button") || this.#goTo(mark) },
      labelTag(mark.label),
      h("span.grow", frameSpan(mark)),
      (mark.box || mark.track) &&
        keyButton(".small", mark.track ? "Clear track" : "Clear box", null, () =>
          this.marks.change(mark, { box: null }),
        ),
      keyButton(".plain.small", "×", null, () => this.marks.remove(mark), {
        "aria-label": "Remove",
        title: "Remove",
      }),
    );

  #legend() {
    return [
      ...PLAYER_LEGEND,
      [["ArrowUp", "ArrowDown"], "Select an action"],
      [["[", "]"], "Its first, last frame"],
      [["Delete", "Escape"], "Remove it, deselect"],
      [["T"], "Box it on every frame"],
    ];
  }

  #editingKeys() {
    const { marks, player } = this;
    const next = (list, item, by) =>
      list.at((Math.max(list.indexOf(item), by < 0 ? 0 : -1) + by) % list.length);
    const select = (by) => () => marks.all.length && this.#goTo(next(marks.all, marks.selected, by));
    return {
      ...playerKeys(player),
      ...Object.fromEntries(this.suggestions.map((found, index) => [index + 1, () => this.#use(found)])),
      I: () => marks.startAt(player.frame),
      O: () => marks.endAt(player.frame),
      B: () => this.#nudge(true),
      L: () => this.#setLabel(next(marks.labels, marks.label, 1)),
      T: () => this.#track(),
      ArrowUp: select(-1),
      ArrowDown: select(1),
      "[": () => marks.selected && player.seek(marks.selected.start_frame),
      "]": () => marks.selected && player.seek(marks.selected.end_frame - 1),
      Delete: () => marks.selected && marks.remove(marks.selected),
      Escape: () => marks.select(null),
    };
  }

  #track() {
    const { marks, player, clip } = this;
    if (!marks.selected) return toast("First mark the action whose boxes you want.");
    const { label, start_frame, end_frame, track } = marks.selected;
    const frame = clamp(player.frame, start_frame, end_frame - 1);
    if (!track) drafts.put(marks.draft);
    const query = {
      video: clip.video_id,
      frame,
      label,
      start: start_frame,
      end: end_frame,
      back: location.hash,
    };
    location.hash = link("track", track ? { ...query, track } : query);
  }

  #setLabel(label) {
    this.marks.label = label;
    this.marks.select(null);
  }

  #goTo(mark) {
    this.marks.select(mark);
    this.player.seek(mark.start_frame);
  }

  #use(found) {
    if (!this.marks.all.some((mark) => sameSpan(mark, found))) this.marks.add(found);
    this.player.seek(found.start_frame);
  }

  #setBox(box) {
    const { marks, player, clip } = this;
    const mark = marks.at(player.frame);
    if (mark) return marks.change(mark, { box });
    marks.add({ start_frame: player.frame, end_frame: clip.end_frame, box });
    toast("The action starts on this frame. Press ", kbd("O"), " on its last.");
  }

  #nudge(on) {
    this.#nudging = on;
    if (!on) return this.render();
    this.player.pause();
    this.#setBox(this.marks.at(this.player.frame)?.box ?? this.stage.centreBox());
  }

  #showBoxes() {
    const { marks, player, offer } = this;
    const now = (span) => span.start_frame <= player.frame && player.frame < span.end_frame;
    const editable = (mark) => mark === marks.selected && !player.playing;
    const boxOf = (span, kind, text) => ({ box: span.box, kind, text, style: colourOf(span.label) });
    const inAction = [...marks.all, ...(offer ? [offer] : [])].find(now);
    this.stage.picture.style.setProperty(
      "--action",
      inAction ? colourOf(inAction.label)["--colour"] : "transparent",
    );
    this.stage.show([
      ...(offer?.box && now(offer) ? [{ ...boxOf(offer, "fixed", `${offer.label}?`), dashed: true }] : []),
      ...marks.all
        .filter((mark) => mark.box && (now(mark) || editable(mark)))
        .map((mark) => boxOf(mark, editable(mark) ? "editable" : "fixed", mark.label)),
    ]);
  }

  /** The server may have to train for this, so the clip gets to start first, and one that is gone asks nothing. */
  async #showVotes() {
    await pause(300);
    if (!this.element.isConnected) return;
    const { clip, marks } = this;
    const query = [
      ["video", clip.video_id],
      ["frame", clip.start_frame],
      ...marks.labels.map((label) => ["label", label]),
    ];
    const curves = await get("votes", query).catch(() => null);
    if (!curves) return;
    this.timeline.showCurves(
      curves.length ? "Detector's votes" : "The detector's votes appear here once it has an example",
      curves.map(({ label, values }) => ({ values, style: colourOf(label) })),
    );
  }
}
