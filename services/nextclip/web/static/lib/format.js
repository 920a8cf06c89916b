// Numbers and times as people read them.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const percent = (share) => `${Math.round(share * 100)}%`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The first and the last frame, both part of the span. */
export const frameSpan = (span) => `${span.start_frame}–${span.end_frame - 1}`;

export function duration(seconds) {
  if (seconds < 59.5)
    return `${seconds < 10 && seconds >= 0.05 ? seconds.toFixed(1) : Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Of what GetIndexing gives, while it has a stage. */
export function indexingText({ stage, done, total, seconds_left }) {
  const share = total ? ` ${percent(done / total)}` : "…";
  return `${stage}${share}${seconds_left ? `, ${duration(seconds_left)} left` : ""}`;
}

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
export const when = (time) => WHEN.format(new Date(time));
