// Every view. Each also has its place in `lib/navigation.js`.

import { clipView } from "./clip.js";
import { conflictsView } from "./conflicts.js";
import { eventsView } from "./events.js";
import { exportView } from "./export.js";
import { findsView } from "./finds.js";
import { labelView } from "./label.js";
import { labelsView } from "./labels.js";
import { leasesView } from "./leases.js";
import { progressView } from "./progress.js";
import { reportView } from "./report.js";
import { reviewView } from "./review.js";
import { searchView } from "./search.js";
import { startView } from "./start.js";
import { trackView } from "./track.js";
import { videosView } from "./videos.js";

/**
 * The address `#events?label=fall` calls `eventsView(root, {label: "fall"}, signal)`.
 * `root` is the element to fill, and `signal` aborts when the view is left.
 */
export const VIEWS = {
  clip: clipView,
  conflicts: conflictsView,
  events: eventsView,
  export: exportView,
  finds: findsView,
  label: labelView,
  labels: labelsView,
  leases: leasesView,
  progress: progressView,
  report: reportView,
  review: reviewView,
  search: searchView,
  start: startView,
  track: trackView,
  videos: videosView,
};
