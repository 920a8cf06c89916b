// Spans that match a description. A search makes no label: each opens in its clip, to be marked there.

import { call, insist } from "../lib/api.js";
import { fill, h, notice, videoName, waiting } from "../lib/dom.js";
import { frameSpan } from "../lib/format.js";
import { tabs } from "../lib/navigation.js";
import { remember } from "../lib/project.js";
import { spanLink } from "./clip.js";
import { preview } from "./preview.js";

const COUNT = 48;

export async function searchView(root, query, signal) {
  const body = h(".finds");
  const words = h("input.grow", {
    type: "search",
    "aria-label": "What happens",
    placeholder: "What happens, such as: a person falls",
    maxlength: 200,
    value: query.text,
  });
  let searches = 0;

  async function search() {
    const [mine, text] = [++searches, words.value.trim()];
    remember("search", { text });
    if (!text)
      return fill(body, notice("Describe what to look for", "This finds first examples, before any label."));
    fill(body, waiting("Searching…"));
    const shown = await insist(() => call("Search", { text, count: COUNT }), signal).then(
      ({ matches }) => (matches.length ? h(".tiles", matches.map(tile)) : notice("Nothing matches")),
      (error) => notice("This cannot be searched for", error.message),
    );
    if (mine === searches) fill(body, shown);
  }

  function onsubmit(event) {
    event.preventDefault();
    search();
  }

  root.classList.add("padded");
  fill(root, h("form.row.bar", { onsubmit }, tabs("search"), words, h("button.primary", "Search")), body);
  if (!query.text) words.focus();
  await search();
}

function tile(match) {
  const href = spanLink(match.video_id, { ...match, score: null }, { back: "search" });
  const caption = h(".caption-row", videoName(match.video), h("span.quiet", frameSpan(match)));
  return h(".tile.find", h("a", { href }, preview(match, match), caption));
}
