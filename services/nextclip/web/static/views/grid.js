// A grid of any length, of which only the rows in sight exist.

import { h, setStyle } from "../lib/dom.js";
import { clamp } from "../lib/format.js";

const PAGE = 120;
const [LEAST_WIDTH, GAP, CAPTION] = [200, 14, 34];
const TALLEST = 8_000_000; // pixels; browsers cannot scroll much further

const looks = (clip) => JSON.stringify({ ...clip, version: null });

export class Grid {
  #pages = new Map();
  #cells = new Map();
  #total = 0;
  #columns = 1;
  #rowHeight = 1;
  #asked = 0;

  /** `cell(item)` makes an item's element. */
  constructor(cell, signal) {
    this.cell = cell;
    this.canvas = h(".grid-canvas", { onkeydown: (event) => this.#onKey(event) });
    this.element = h(".grid", { onscroll: () => this.#render() }, this.canvas);
    const resized = new ResizeObserver(() => this.#render());
    resized.observe(this.element);
    signal.addEventListener("abort", () => resized.disconnect());
  }

  /** `fetchPage(offset, limit)` resolves to {total, clips}. Cells that have not changed are left as they are. */
  async load(fetchPage) {
    const asked = ++this.#asked;
    const first = await fetchPage(0, PAGE);
    if (asked === this.#asked) {
      this.fetchPage = fetchPage;
      this.#pages = new Map([[0, first.clips]]);
      this.#total = first.total;
      this.#render();
    }
    return this.#total;
  }

  /** Makes every cell again. */
  redraw() {
    this.#cells.clear();
    this.canvas.replaceChildren();
    this.#render();
  }

  #item(index) {
    const [pages, page] = [this.#pages, Math.floor(index / PAGE)];
    if (!pages.has(page)) {
      pages.set(page, null);
      this.fetchPage(page * PAGE, PAGE).then(
        ({ clips }) => pages.set(page, clips) && this.#render(),
        () => pages.delete(page),
      );
    }
    return pages.get(page)?.[index % PAGE];
  }

  #render() {
    const { clientHeight, scrollTop } = this.element;
    const room = this.canvas.clientWidth + GAP;
    const columns = (this.#columns = Math.max(Math.floor(room / (LEAST_WIDTH + GAP)), 1));
    const step = Math.floor(room / columns);
    const rowHeight = (this.#rowHeight = Math.round((step - GAP) * 0.66) + CAPTION + GAP);
    const height = Math.min(Math.ceil(this.#total / columns) * rowHeight, TALLEST);
    setStyle(this.canvas, {
      height: `${height}px`,
      "--width": `${step - GAP}px`,
      "--height": `${rowHeight - GAP}px`,
    });
    const first = Math.max(Math.floor(scrollTop / rowHeight) - 1, 0) * columns;
    const end = Math.min((Math.ceil((scrollTop + clientHeight) / rowHeight) + 1) * columns, this.#total);
    for (const [index, { element }] of this.#cells) {
      if (index < first || index >= end) this.#cells.delete(index) && element.remove();
    }
    for (let index = end - 1, following = null; index >= first; index--) {
      const item = this.#item(index);
      let cell = this.#cells.get(index);
      if (!cell || (item && item !== cell.item && looks(item) !== looks(cell.item))) {
        cell?.element.remove();
        cell = { element: item ? this.cell(item) : h(".tile.blank") };
        cell.element.dataset.index = index;
        this.canvas.insertBefore(cell.element, following);
        this.#cells.set(index, cell);
      }
      cell.item = item ?? cell.item;
      following = cell.element;
      following.style.translate = `${(index % columns) * step}px ${Math.floor(index / columns) * rowHeight}px`;
    }
  }

  focus(index) {
    const target = clamp(index, 0, this.#total - 1);
    const top = Math.floor(target / this.#columns) * this.#rowHeight;
    const { element } = this;
    element.scrollTop = clamp(element.scrollTop, top + this.#rowHeight - element.clientHeight, top);
    this.#render();
    this.#cells.get(target)?.element.querySelector("a")?.focus({ preventScroll: true });
  }

  #onKey(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.#columns, ArrowDown: this.#columns }[event.key];
    if (!by) return;
    event.preventDefault();
    this.focus(Number(event.target.closest("[data-index]").dataset.index) + by);
  }
}
