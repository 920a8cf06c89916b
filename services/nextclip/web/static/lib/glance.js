// Keeps a hurried hand from acting on what the eye has not yet seen.
//
// For a moment after something new is on screen, the view's buttons and commands do nothing. And the
// second click of a double click reaches only the very button that took the first, if that changed nothing.

export const GLANCE = 300; // milliseconds; nobody judges a clip sooner

let seenAt = 0;
let timer = 0;
let clicked = null;

/** Says that the screen has just changed under the user's hand. */
export function appeared() {
  seenAt = Infinity;
  clicked = null;
  document.body.ariaDisabled = "true";
  clearTimeout(timer);
  timer = setTimeout(() => {
    seenAt = performance.now();
    document.body.ariaDisabled = null;
  }, GLANCE);
}

/** By when the key or button was pressed, as a busy page hears of it later. */
export const tooSoon = (event) => event.timeStamp < seenAt;

function guardClick(event) {
  const button = event.target.closest("button, .button");
  const unseen = tooSoon(event) && event.target.closest("#view");
  if (button && (unseen || (event.detail > 1 && button !== clicked))) {
    event.preventDefault();
    event.stopPropagation();
  } else clicked = button;
}

addEventListener("click", guardClick, { capture: true });
