// Answers that disagree, one conflict at a time: the frames, who said what, and a key to keep each side.

import { call, insist } from "../lib/api.js";
import { chooser, fill, h, notice } from "../lib/dom.js";
import { clamp, counted, frameSpan } from "../lib/format.js";
import { appeared } from "../lib/glance.js";
import { keyButton, listen } from "../lib/keys.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { labelTag, link, project, remember } from "../lib/project.js";
import { write } from "../lib/writes.js";
import { comparison, nameOf } from "./conflict_sides.js";

const PAGE = 200;

export async function conflictsView(root, query, signal) {
  const [count, body] = [h("span.quiet.grow"), h(".conflict-body")];
  let [label, conflicts, place, asked] = [query.label ?? "", [], 0, 0];
  let shown = null; // the conflict on screen, which alone a key may settle

  /** Stays with the conflict on screen if it is still open, and otherwise with its place in the list. */
  async function load() {
    const mine = ++asked;
    await outbox.settled();
    const page = await insist(() => call("ListConflicts", { label, page_size: PAGE }), signal);
    if (mine !== asked) return;
    const known = new Set(conflicts.map(({ id }) => id));
    const stayed = page.conflicts.findIndex(({ id }) => id === shown?.id);
    const returned =
      known.size === page.total - 1 ? page.conflicts.findIndex(({ id }) => !known.has(id)) : -1;
    conflicts = page.conflicts;
    fill(count, counted(page.total, "conflict"));
    await show([returned, stayed, place].find((index) => index >= 0));
  }

  async function show(index) {
    place = clamp(index, 0, Math.max(conflicts.length - 1, 0));
    const conflict = conflicts[place];
    if (conflict && conflict.id === shown?.id) return void fill(body, body.firstChild, list());
    shown = null;
    if (!conflict) {
      const why = "One arises when two people answer the same frames differently, unseen by each other.";
      return void fill(body, notice("No conflicts", why));
    }
    const { video, start_frame: frame } = conflict;
    const { clip } = await insist(() => call("GetClip", { video, frame }), signal);
    if (conflict !== conflicts[place]) return;
    fill(body, card(conflict, clip), list());
    shown = conflict;
    appeared();
  }

  async function settle(sides) {
    const conflict = shown;
    if (!conflict) return;
    shown = null;
    const request = {
      conflict: conflict.id,
      keep: sides.map(({ id }) => id),
      annotator: project.annotator(),
    };
    const whose = sides.length > 1 ? "every action" : `the answer of ${nameOf(sides[0])}`;
    await write("Settle", request, { what: `Kept ${whose} in ${conflict.video}` });
    await load();
  }

  const editor = ({ video, start_frame, label }) =>
    link("clip", { video, frame: start_frame, label, back: "conflicts" });

  function card(conflict, clip) {
    return h(
      "section.card.conflict",
      h(
        ".row",
        labelTag(conflict.label),
        h("h2.cut", { title: conflict.video }, conflict.video),
        h("span.quiet.grow.frames", `frames ${frameSpan(conflict)}`),
        keyButton("", "Keep every action", "B", () => settle(conflict.sides)),
        keyButton("", "Mark it yourself", "E", () => (location.hash = editor(conflict))),
      ),
      comparison(conflict, clip, (side) => settle([side])),
    );
  }

  function list() {
    const item = (conflict, index) =>
      h(
        "button.plain",
        { "aria-current": index === place && "true", onclick: () => show(index) },
        h("span.cut", conflict.video),
        h("span.quiet.cut", `${conflict.label}, ${frameSpan(conflict)}`),
      );
    const items = h("nav.card.conflict-list", { "aria-label": "Conflicts" }, conflicts.map(item));
    requestAnimationFrame(() => items.children[place]?.scrollIntoView({ block: "nearest" }));
    return items;
  }

  function commands() {
    if (!shown) return {};
    const conflict = shown;
    return {
      ...Object.fromEntries(conflict.sides.map((side, index) => [index + 1, () => settle([side])])),
      B: () => settle(conflict.sides),
      E: () => (location.hash = editor(conflict)),
      ArrowDown: () => show(place + 1),
      ArrowUp: () => show(place - 1),
    };
  }

  function choose(chosen) {
    [label, place] = [chosen, 0];
    remember("conflicts", { label });
    load();
  }

  const labels = [["", "Any label"], ...project.status.labels.map(({ label }) => [label, label])];
  root.classList.add("padded");
  fill(root, h(".row.wrap.bar", tabs("conflicts"), count, chooser("Label", labels, label, choose)), body);
  listen(commands, signal);
  outbox.addEventListener("answered", load, { signal });
  await load();
}
