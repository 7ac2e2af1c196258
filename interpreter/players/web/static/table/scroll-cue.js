// Says so when a box holds more than it shows.

import { el } from "../dom.js";
import { WORDS } from "../words.js";

const SLACK_PX = 4;

/** Puts a cue after the box, which shows while something lies above or below what is in sight. */
export function cueScrolling(box) {
  if (!box) return;
  if (!box.nextElementSibling?.matches(".scroll-cue")) {
    box.after(el("div.scroll-cue", { "aria-hidden": "true" }, el("span", {}, WORDS.SCROLL_FOR_MORE)));
    box.addEventListener("scroll", () => cueScrolling(box), { passive: true });
  }
  const hidden = box.scrollHeight - box.clientHeight;
  // A box that fills from the bottom counts its position from there, below zero.
  const above = getComputedStyle(box).flexDirection === "column-reverse" ? hidden + box.scrollTop : box.scrollTop;
  box.nextElementSibling.dataset.more = hidden - above > SLACK_PX ? "below" : above > SLACK_PX ? "above" : "";
}
