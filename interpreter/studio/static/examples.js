// The Examples panel, which runs the examples and lists those that fail first.

import { button, el } from "/static/dom.js";
import { STUDIO_WORDS as WORDS } from "/static/words.js";
import { Report, failureElement } from "./report.js";

export function examplesPanel(draft, editorPane, playFrom) {
  function exampleElement(example) {
    const { name, line, playable, failure, assumes } = example;
    const tone = failure ? "bad" : "good";
    const head = el(
      "div.head",
      {},
      el("span", { role: "img", "aria-label": failure ? WORDS.FAILS : WORDS.PASSES, "data-tone": tone }, failure ? "✗" : "✓"),
      editorPane.lineLink(line, name),
      playable && button(WORDS.PLAY, () => playFrom(example), { "aria-label": WORDS.PLAY_FROM(name) }),
    );
    return el("li", {}, head, failure && failureElement(failure, editorPane), assumes && el("p.note", {}, WORDS.ASSUMES(assumes)));
  }

  return new Report(draft, WORDS.EXAMPLES, WORDS.RUN_EXAMPLES, async (text, show) => {
    const { examples } = await draft.request("examples", { text });
    examples.forEach((each, n) => (each.namesakes = examples.slice(0, n).filter(({ name }) => name === each.name).length));
    const failed = examples.filter(({ failure }) => failure);
    const passed = examples.filter(({ failure }) => !failure);
    if (examples.length === 0) return show(el("p", {}, WORDS.NO_EXAMPLES));
    const passing = examples.length === 1 ? WORDS.ONE_PASSES : WORDS.ALL_PASS(examples.length);
    const verdict = failed.length ? WORDS.SOME_FAIL({ count: failed.length, examples: WORDS.EXAMPLE_COUNT(examples.length) }) : passing;
    show(
      el("h2", { "data-tone": failed.length ? "bad" : "good" }, verdict),
      el("ul.entries", {}, [...failed, ...passed].map(exampleElement)),
    );
  });
}
