import { h } from "../lib/dom.js";
import { drafts, isChange, isOf } from "../lib/drafts.js";
import { record } from "../lib/history.js";
import { keyButton } from "../lib/keys.js";
import { link } from "../lib/project.js";

const address = ({ video, frame }) => link("clip", { video, frame });

/** Links to the clips, other than this one, in which something was drawn and never saved. */
export function unsavedWork(clip) {
  const others = drafts.all().filter((draft) => isChange(draft) && !(clip && isOf(draft, clip)));
  if (!others.length) return null;
  const element = h("p.hint.unsaved", "Drawn but not saved: ", others.map(entry));

  function entry(draft) {
    function discard() {
      record({ what: `Discarding the marks in ${draft.name}`, draft, address: address(draft) });
      drafts.remove(draft);
      element.replaceWith(unsavedWork(clip) ?? "");
    }
    const name = `Discard the marks in ${draft.name}`;
    const button = keyButton(".plain.small", "×", null, discard, { "aria-label": name, title: name });
    return [h("a", { href: address(draft) }, draft.name), button];
  }

  return element;
}
