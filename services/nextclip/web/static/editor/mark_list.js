// The panel's account of one clip: the label being marked, the suggestions, and the marks.

import { h } from "../lib/dom.js";
import { frameSpan, percent } from "../lib/format.js";
import { kbd, keyButton } from "../lib/keys.js";
import { colourOf, labelTag } from "../lib/project.js";

export function markList(editor) {
  const { marks, unused } = editor;

  const labelChoice = (label) =>
    keyButton(".chip", h("span.cut", label), null, () => editor.setLabel(label), {
      style: colourOf(label),
      "aria-pressed": String(label === marks.label),
    });

  const suggestionRow = (found) =>
    keyButton(
      found === editor.offer ? ".item.suggestion.offered" : ".item.suggestion",
      [
        labelTag(found.label),
        h("span.grow", frameSpan(found)),
        found.score != null && h("span.quiet", percent(found.score)),
      ],
      String(editor.suggestions.indexOf(found) + 1),
      () => editor.use(found),
      { title: "Mark it, to adjust it or to add more" },
    );

  const markRow = (mark) =>
    h(
      mark === marks.selected ? ".item.mark.selected" : ".item.mark",
      { onclick: (event) => event.target.closest("button") || editor.goTo(mark) },
      labelTag(mark.label),
      h("span.grow", frameSpan(mark)),
      mark.conflict && h("span.state.conflict", { title: "Two answers disagree about it" }, "conflict"),
      (mark.box || mark.track) &&
        keyButton(".small", mark.track ? "Clear track" : "Clear box", null, () =>
          marks.change(mark, { box: null }),
        ),
      keyButton(".plain.small", "×", null, () => marks.remove(mark), {
        "aria-label": "Remove",
        title: "Remove",
      }),
    );

  const firstSteps = h(
    "p.quiet",
    "Press ",
    kbd("I"),
    " on an action's first frame and ",
    kbd("O"),
    " on its last.",
  );
  return [
    marks.labels.length > 1 &&
      h("section", h("h3", "Marking ", kbd("L")), h(".row.wrap", marks.labels.map(labelChoice))),
    h(
      "section",
      h("h3", "Marked"),
      marks.all.length ? marks.all.map(markRow) : firstSteps,
      marks.relabelled.length > 0 &&
        h(
          "p.hint",
          `There is no label ${marks.relabelled[0]} now, so its marks are under ${marks.asked[0]}.`,
        ),
      editor.boxes.nudging &&
        h("p.hint", "Arrows move the box; with Shift they resize it. ", kbd("Enter"), " when done."),
    ),
    unused.length > 0 && h("section", h("h3", "Suggested"), unused.map(suggestionRow)),
  ];
}
