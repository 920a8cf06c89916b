// The page's sections, and the views in each.

import { h } from "./dom.js";
import { lastAddress } from "./project.js";

/** A section opens on its first view. A view without a text has no tab. */
export const SECTIONS = [
  { title: "Start", hint: "Name what to find, and mark a first example", views: { start: null } },
  { title: "Label", hint: "The clips that teach the detector most", views: { label: null, clip: null } },
  {
    title: "Find",
    hint: "The likeliest clips, to find every one",
    views: { finds: "Many at once", "label?strategy=find": "One by one", search: "By words" },
  },
  {
    title: "Audit",
    hint: "Clips drawn at random, to measure what was missed",
    views: { "label?strategy=audit": null },
  },
  {
    title: "Report",
    hint: "Progress, events, counts and downloads",
    views: { progress: "Progress", events: "Events", report: "Report", export: "Export" },
  },
  {
    title: "Review",
    hint: "Correct, withdraw and settle answers",
    views: { review: "Answers", conflicts: "Conflicts" },
  },
  { title: "Track", hint: "Box an object on every frame", views: { track: null } },
  {
    title: "Project",
    hint: "Look after videos, labels and leases",
    views: { videos: "Videos", labels: "Labels", leases: "Leases" },
  },
];

export const sectionOf = (view) => SECTIONS.find(({ views }) => Object.hasOwn(views, view));

/** Each strategy of Label has its own place among the sections. */
export function placeOf(view, query) {
  const place = `${view}?strategy=${query.strategy}`;
  return sectionOf(place) ? place : view;
}

/** Track opens on its list, and not on the last track. */
export const addressOf = (place) => (place === "track" ? "#track" : lastAddress(place));

/** Links to the views of the same section. */
export function tabs(current) {
  const shown = Object.entries(sectionOf(current).views).filter(([, text]) => text);
  const tab = ([place, text]) =>
    h("a.button", { href: addressOf(place), "aria-current": place === current && "page" }, text);
  return shown.length > 0 && h("nav.segments", shown.map(tab));
}
