// What labels' detectors are told: a zone of the picture, and which labels exclude each other.

import { call, insist, previewAddress } from "../lib/api.js";
import { chooser, drag, fill, h, setStyle } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { labelTag } from "../lib/project.js";
import { write } from "../lib/writes.js";

const SIDES = ["left", "top", "width", "height"];
const SMALLEST = 0.02;
const tenths = (share) => +(100 * share).toFixed(1);

export function labelRulesCard(signal) {
  const [picker, choices, sets] = [h("span"), h(".row.wrap"), h("div")];
  const [outline, picture] = [h(".zone-outline"), h("img", { alt: "The first clip", draggable: false })];
  const frame = h(".zone-frame", { onpointerdown: draw }, picture, outline);
  const fields = SIDES.map((side) =>
    h("input.share", { type: "number", min: 0, max: 100, step: "any", required: true, "aria-label": side }),
  );
  let [rules, label] = [[], ""];

  const chosen = () => [...choices.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
  const zoneOf = (name) => rules.find((one) => one.label === name)?.zone ?? null;

  function show(zone) {
    const shares = zone ?? [0, 0, 1, 1];
    setStyle(outline, Object.fromEntries(SIDES.map((side, at) => [side, `${100 * shares[at]}%`])));
    fields.forEach((field, at) => (field.value = tenths(shares[at])));
  }

  async function save(zone) {
    const what = zone ? `Kept ${label} to a zone` : `Gave ${label} the whole picture`;
    const undo = ["SetZone", { label, zone: zoneOf(label) }];
    if (!(await write("SetZone", { label, zone }, { what, undo }))) show(zoneOf(label));
  }

  function draw(down) {
    const { left, top, width, height } = frame.getBoundingClientRect();
    const at = (event) => [clamp((event.clientX - left) / width, 0, 1), clamp((event.clientY - top) / height, 0, 1)];
    const [x, y] = at(down);
    let zone = null;
    const move = (event) => {
      const [across, below] = at(event);
      zone = [Math.min(x, across), Math.min(y, below), Math.abs(across - x), Math.abs(below - y)];
      show(zone);
    };
    drag(down, move, () => (zone && Math.min(zone[2], zone[3]) >= SMALLEST ? save(zone) : show(zoneOf(label))));
  }

  function setRow(names) {
    const undo = ["SetExclusive", { labels: names }];
    const release = () =>
      write("SetExclusive", { labels: names, release: true }, { what: `Released ${names.join(", ")}`, undo });
    return h(".row.wrap", names.map(labelTag), h("button.small", { onclick: release }, "Release"));
  }

  function declare(event) {
    event.preventDefault();
    const labels = chosen();
    write("SetExclusive", { labels }, { what: `${labels.join(", ")} now exclude each other` });
  }

  function typed(event) {
    event.preventDefault();
    save(fields.map((field) => field.valueAsNumber / 100));
  }

  const element = h(
    ".columns.label-tools.label-rules",
    h(
      "section.card",
      h("h2", "Zone"),
      h("p.quiet", "Drag over the picture. The label's detector then keeps to actors whose middles lie inside."),
      h(".row.wrap", picker, h("button", { onclick: () => save(null) }, "Whole picture")),
      frame,
      h("form.row.wrap", { onsubmit: typed }, fields, "%", h("button", "Save zone")),
    ),
    h(
      "section.card",
      h("h2", "Exclusive labels"),
      h("p.quiet", "As in an ethogram: the detector gives each actor one of these at a time."),
      sets,
      h("form", { onsubmit: declare }, choices, h("button", "Make exclusive")),
    ),
  );

  async function load(names) {
    element.hidden = !names.length;
    if (!names.length) return;
    ({ rules } = await insist(() => call("ListLabelRules"), signal));
    label = names.includes(label) ? label : names[0];
    const options = names.map((name) => [name, name]);
    fill(picker, chooser("Label of the zone", options, label, (name) => show(zoneOf((label = name)))));
    show(zoneOf(label));
    const ticked = new Set(chosen());
    const choice = (name) =>
      h("label", h("input", { type: "checkbox", value: name, checked: ticked.has(name) }), labelTag(name));
    fill(choices, names.map(choice));
    const firsts = rules.filter((one) => one.excludes.length && one.excludes.every((other) => one.label < other));
    fill(sets, firsts.map((one) => setRow([one.label, ...one.excludes])));
    const [clip] = picture.src ? [] : (await insist(() => call("ListClips", { page_size: 1 }), signal)).clips;
    if (clip) picture.src = previewAddress("jpg", clip.video_id, clip);
  }

  return { element, load };
}
