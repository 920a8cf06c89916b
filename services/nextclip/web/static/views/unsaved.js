import { h } from "../lib/dom.js";
import { drafts, isChange, isOf } from "../lib/drafts.js";
import { link } from "../lib/project.js";

/** Links to the clips, other than this one, in which something was drawn and never saved. */
export function unsavedWork(clip) {
  const others = drafts.all().filter((draft) => isChange(draft) && !(clip && isOf(draft, clip)));
  const links = others.map(({ video, frame, name }) =>
    h("a", { href: link("clip", { video, frame }) }, name),
  );
  return (
    others.length > 0 &&
    h("p.hint.unsaved", "Drawn but not saved: ", links.flatMap((a) => [", ", a]).slice(1))
  );
}
