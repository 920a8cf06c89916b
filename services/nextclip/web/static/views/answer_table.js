// Review's rows. A row that is shown stays where it is, whatever becomes of its answer, and so does the focus.

import { h } from "../lib/dom.js";
import { answerRow } from "./answer_row.js";

const HEADINGS = ["", "Video", "Label", "Answer", "By", ""];

export class AnswerTable {
  /** The ids that are ticked. They may be more than are shown. */
  ticked = new Set();
  #rows = new Map();
  #body = h("tbody");
  #all = h("input", { type: "checkbox", "aria-label": "Choose all that are shown" });

  /** `scroller` is the element that scrolls. `onTick` hears of each change to `ticked`. */
  constructor(scroller, onTick) {
    this.scroller = scroller;
    this.onTick = onTick;
    this.#all.addEventListener("change", () => this.tick(this.#all.checked ? this.#rows.keys() : []));
    const headings = [this.#all, ...HEADINGS].map((content) => h("th", content));
    this.element = h("table.list.answers", h("thead", h("tr", headings)), this.#body);
  }

  /** Newest first. */
  get annotations() {
    return [...this.#rows.values()].map(({ entry }) => entry.annotation).sort((a, b) => b.id - a.id);
  }

  clear() {
    this.#rows.clear();
    this.#body.replaceChildren();
    this.tick([]);
  }

  tick(ids) {
    this.ticked = new Set(ids);
    for (const [id, { box }] of this.#rows) box.checked = this.ticked.has(id);
    this.#all.checked = this.#rows.size > 0 && [...this.#rows.keys()].every((id) => this.ticked.has(id));
    this.onTick();
  }

  /** Adds these entries, or brings their rows up to date. */
  show(entries) {
    const { top } = this.scroller.getBoundingClientRect();
    const inSight = (row) => row.getBoundingClientRect().bottom > top;
    const anchor =
      [...this.#body.children].find((row) => row.contains(document.activeElement) && inSight(row)) ??
      [...this.#body.children].find(inSight);
    const [id, before] = [Number(anchor?.dataset.id), anchor?.getBoundingClientRect().top];
    for (const entry of entries) this.#put(entry);
    if (anchor) this.scroller.scrollTop += this.#rows.get(id).element.getBoundingClientRect().top - before;
    this.element.hidden = !this.#rows.size;
  }

  /** Brings up to date the rows of those of these annotations that are shown. */
  update(annotations) {
    const shown = annotations.filter(({ id }) => this.#rows.has(id));
    this.show(shown.map((annotation) => ({ ...this.#rows.get(annotation.id).entry, annotation })));
  }

  #put(entry) {
    const { id } = entry.annotation;
    const old = this.#rows.get(id);
    if (JSON.stringify(old?.entry.annotation) === JSON.stringify(entry.annotation)) return;
    const onchange = () => this.tick([...this.ticked, id].filter((other) => other !== id || box.checked));
    const box = h("input", {
      type: "checkbox",
      "aria-label": "Choose",
      checked: this.ticked.has(id),
      onchange,
    });
    const element = answerRow(entry, box);
    element.dataset.id = id;
    this.#rows.set(id, { entry, element, box });
    if (!old) return this.#body.insertBefore(element, this.#olderThan(id));
    const focused = old.element.contains(document.activeElement);
    old.element.replaceWith(element);
    if (focused) element.querySelector(".restore, .withdraw").focus({ preventScroll: true });
  }

  #olderThan(id) {
    let older = null;
    for (let row = this.#body.lastChild; row && Number(row.dataset.id) < id; row = row.previousSibling)
      older = row;
    return older;
  }
}
