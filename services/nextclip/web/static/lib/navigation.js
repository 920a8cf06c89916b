// The page's sections, and the views in each.
// The address `#events?label=fall` calls `eventsView(root, {label: "fall"}, signal)` of `views/events.js`.
// `root` is the element to fill, and `signal` aborts when the view is left.

import { h } from "./dom.js";
import { link } from "./project.js";

/** A section opens on its first view. A view without a text has no tab. */
export const SECTIONS = [
  { title: "Start", views: { start: null } },
  { title: "Label", views: { label: null, clip: null } },
  { title: "Find", views: { finds: "Detector's finds", search: "Search by words" } },
  { title: "Report", views: { progress: "Progress", events: "Events", report: "Report" } },
  { title: "Review", views: { review: "Answers", conflicts: "Conflicts" } },
  { title: "Track", views: { track: null } },
  { title: "Project", views: { videos: "Videos", labels: "Labels", leases: "Leases" } },
];

export const sectionOf = (view) => SECTIONS.find(({ views }) => Object.hasOwn(views, view));

export const loadView = async (name) => (await import(`../views/${name}.js`))[`${name}View`];

/** Links to the views of the same section. */
export function tabs(current) {
  const shown = Object.entries(sectionOf(current).views).filter(([, text]) => text);
  return h(
    "nav.segments",
    shown.map(([view, text]) => h("a.button", { href: link(view), "aria-current": view === current && "page" }, text)),
  );
}
