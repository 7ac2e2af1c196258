// Follows a run of bots' games on the server, with a progress bar and a Stop button, and shows its report.

import { button, el } from "/static/dom.js";
import { STUDIO_WORDS as WORDS } from "/static/words.js";

/**
 * Resolves to `{data, page}`; both are null if it was stopped too soon.
 * `show` is given the progress. `early` is given any `data` that comes before the end, and returns what is done next.
 */
export async function followRun(draft, verb, body, doing, show, early) {
  const bar = el("progress", { "aria-label": doing });
  const stop = button(WORDS.STOP, null, { disabled: true });
  const caption = el("p", {}, doing);
  show(el("div.running", {}, caption, bar, stop));
  const { run } = await draft.request(verb, body);
  let [isStopping, hasData] = [false, false];
  stop.disabled = false;
  stop.onclick = () => ([isStopping, stop.disabled, stop.textContent] = [true, true, WORDS.STOPPING]);
  for (;;) {
    const { share, done, ...outcome } = await draft.request("follow", { run, stop: isStopping });
    if (done) return outcome;
    if (early && outcome.data && !hasData) caption.textContent = bar.ariaLabel = early(outcome.data);
    hasData = Boolean(outcome.data);
    if (share > 0) bar.value = share;
  }
}

/** The report's own page, as tall as its content, so that the panel alone scrolls. */
export function pageElement(page, title, file) {
  const frame = el("iframe.charts", { title, src: page });
  frame.onload = () => {
    const root = frame.contentDocument.documentElement;
    root.classList.add("embedded");
    frame.dataset.loaded = "";
    new ResizeObserver(() => (frame.style.height = `${Math.ceil(root.getBoundingClientRect().height)}px`)).observe(root);
  };
  const links = [
    el("a", { href: page, target: "_blank" }, WORDS.OPEN_REPORT),
    el("a", { href: page, download: file }, WORDS.DOWNLOAD_REPORT),
  ];
  return el("div.stack", {}, el("p.links", {}, links), frame);
}
