// The Cards panel. The grid, its library and its styles are loaded when the panel is first shown.

import { el, fill } from "/static/dom.js";
import { GRID_WORDS as WORDS } from "/static/words.js";

const STYLES = ["/studio/static/bundle/tabulator.css", "/static/styles/card.css", "/studio/static/cards/cards.css"];

const loadStyle = (href) => new Promise((resolve) => document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve })));

export function cardsPanel(draft, editorPane, hasBundle) {
  const element = el("div.cards");
  let [editor, playtest] = [null, null];
  draft.addEventListener("playtest", async ({ detail }) => {
    playtest = detail;
    (await editor)?.showFigures(playtest);
  });

  async function open() {
    const [{ CardsEditor }] = await Promise.all([import("./editor.js"), ...STYLES.map(loadStyle)]);
    const opened = await CardsEditor.open(element, draft, editorPane);
    if (playtest) opened.showFigures(playtest);
    return opened;
  }

  async function shown() {
    if (!hasBundle) return fill(element, el("p.findings", {}, WORDS.NO_GRID));
    (await (editor ??= open())).shown();
  }

  return { title: WORDS.CARDS, element, wide: hasBundle, shown };
}
