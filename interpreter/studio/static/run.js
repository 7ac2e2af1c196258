// Games that bots play on the server in; their progress, a way to stop them, and their page out.

import { button, el } from "/static/dom.js";
import { WORDS } from "./words.js";

/**
 * Resolves to `{data, page}`; both are null if it was stopped too soon.
 * `show` is given the progress. `early` is given any `data` that comes before the end, and returns what is done next.
 */
export async function followRun(draft, verb, body, doing, show, early) {
  const bar = el("progress", { "aria-label": doing });
  const stop = button(WORDS.stop, null, { disabled: true });
  const caption = el("p", {}, doing);
  show(el("div.running", {}, caption, bar, stop));
  const { run } = await draft.ask(verb, body);
  let [isStopping, isTold] = [false, false];
  stop.disabled = false;
  stop.onclick = () => ([isStopping, stop.disabled, stop.textContent] = [true, true, WORDS.stopping]);
  for (;;) {
    const { share, done, ...outcome } = await draft.ask("follow", { run, stop: isStopping });
    if (done) return outcome;
    if (early && outcome.data && !isTold) caption.textContent = bar.ariaLabel = early(outcome.data);
    isTold = Boolean(outcome.data);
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
    el("a", { href: page, target: "_blank" }, WORDS.openReport),
    el("a", { href: page, download: file }, WORDS.downloadReport),
  ];
  return el("div.stack", {}, el("p.links", {}, links), frame);
}
