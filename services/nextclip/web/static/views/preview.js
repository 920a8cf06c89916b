// A moving preview: a strip of stills that the style sheet flips through, and the clip itself under the pointer.

import { download, previewAddress } from "../lib/api.js";
import { fill, h, videoName } from "../lib/dom.js";
import { clamp, duration, frameSpan } from "../lib/format.js";
import { labelTag, project } from "../lib/project.js";

const AT_ONCE = 3; // of a browser's six connections, so that a save never queues behind pictures
const LONGEST = 600; // frames
const wanted = new Set();
let loading = 0;

async function loadNext() {
  const [picture] = wanted;
  if (!picture || loading >= AT_ONCE) return;
  wanted.delete(picture);
  if (!picture.isConnected) return loadNext();
  loading += 1;
  loadNext();
  try {
    const image = h("img", { alt: "", src: URL.createObjectURL(await download(picture.dataset.strip)) });
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    picture.prepend(image);
  } catch (error) {
    fill(picture, h("span.quiet", { title: error.message }, "No preview"));
  }
  loading -= 1;
  loadNext();
}

const inSight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    target.classList.toggle("in-sight", isIntersecting);
    if (isIntersecting && !target.firstChild) wanted.add(target);
    else wanted.delete(target);
    if (!target.isConnected) inSight.unobserve(target);
  }
  loadNext();
});

/** `video` is {video_id, width, height}; `box`, if any, is outlined. */
export function preview(video, { start_frame, end_frame, box }) {
  const span = { start_frame, end_frame: Math.min(end_frame, start_frame + LONGEST) };
  const seconds = Math.min(Math.max((span.end_frame - start_frame) / 30, 1), 4);
  const picture = h(".flip", { "data-strip": previewAddress("jpg", video.video_id, span) });
  inSight.observe(picture);
  let timer, playing;
  const play = () => {
    playing = h("video", { src: previewAddress("mp4", video.video_id, span), loop: true, autoplay: true });
    playing.muted = playing.playsInline = true;
    picture.after(playing);
  };
  const stop = () => {
    clearTimeout(timer);
    playing?.removeAttribute("src");
    playing?.load();
    playing?.remove();
  };
  const [left, top, width, height] = (box ?? []).map(
    (side, axis) => `${(100 * side) / (axis % 2 ? video.height : video.width)}%`,
  );
  return h(
    ".preview",
    {
      style: { "--seconds": `${seconds}s` },
      onpointerenter: () => (timer = setTimeout(play, 350)),
      onpointerleave: stop,
    },
    h(
      ".fit",
      { style: { "--shape": video.width / video.height } },
      picture,
      box && h(".box", { style: { left, top, width, height } }),
    ),
  );
}

/** The whole clip, over a bar that shows where these spans lie in it. */
export function clipPreview(clip, spans) {
  const share = (frame) => clamp((frame - clip.start_frame) / (clip.end_frame - clip.start_frame), 0, 1);
  const stretch = ({ start_frame, end_frame }) =>
    h("span", { style: { left: `${100 * share(start_frame)}%`, right: `${100 - 100 * share(end_frame)}%` } });
  const element = preview(clip, clip);
  element.append(h(".span-bar", spans.map(stretch)));
  return element;
}

/** "Not here" is said only of the labels that are switched on, and names them unless it holds for all. */
function badges({ known }) {
  const chosen = project.chosen();
  const found = known.filter(({ actions }) => actions.length).map(({ label }) => label);
  const absent = known.filter(
    ({ label, whole, actions }) => whole && !actions.length && chosen.includes(label),
  );
  const plain = absent.length > 0 && absent.length === chosen.length && !found.length;
  const texts = plain ? ["not here"] : absent.map(({ label }) => `no ${label}`);
  return h(
    ".badges",
    found.map(labelTag),
    texts.map((text) => h("span.tag.absent", text)),
  );
}

/** A clip of the pool as a link with these properties, badged with what is known of it. */
export function clipTile(clip, properties, ...extras) {
  const length =
    clip.end_frame - clip.start_frame === clip.video_frames ? duration(clip.seconds) : frameSpan(clip);
  const caption = h(".caption-row", videoName(clip.name), h("span.quiet", length));
  return h(".tile", h("a", properties, preview(clip, clip), caption), badges(clip), extras);
}
