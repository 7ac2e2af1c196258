// The rules of a game as it is set up: paragraphs, and tables that open when asked.

import { el } from "./dom.js";

export function passages(rules) {
  return rules.map(({ title, text, headings, rows }) => {
    const about = text && el("p", {}, prose(text));
    if (rows.length === 0) return (title || text) && el("section.rule", {}, title && el("h3", {}, title), about);
    const head = el("thead", {}, el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading))));
    const body = el("tbody", {}, rows.map(row));
    const table = el("div.rule-table", { tabindex: 0, role: "group", "aria-label": title }, el("table", {}, head, body));
    return el("details.rule", {}, el("summary", {}, title), about, table);
  });
}

function row([name, ...cells]) {
  return el("tr", {}, el("th", { scope: "row" }, name), cells.map((cell) => el("td", {}, prose(cell))));
}

/** A trait's text stands for every card that bears it, so its numbers are left as names. */
function prose(text) {
  return text.split(/\{([^{}]+)\}/).map((part, at) => (at % 2 ? el("em", {}, part.replaceAll("_", " ")) : part));
}
