// Draws tracks and given traits as a row of counters.

import { openDialog } from "../dialog.js";
import { el } from "../dom.js";
import { worded } from "../words.js";

export function tracksElement(tracks, traits) {
  const counters = tracks.filter(isWorthShowing).map(counter);
  const tokens = traits.map(({ name, description }) => {
    const explain = () => openDialog(name, el("p", {}, description));
    return el("li", {}, el("button.trait", { type: "button", title: description, onclick: explain }, name));
  });
  return counters.length + tokens.length > 0 && el("ul.tracks", {}, counters, tokens);
}

/** A switch that is off, and a track that holds nothing, would only crowd the table. */
function isWorthShowing({ value, hidden }) {
  return hidden || (value !== null && value !== false && value.length !== 0);
}

function counter({ name, value, text }) {
  const number = typeof value === "number" ? { "data-counter": name, "data-value": value } : {};
  const shown = value !== true && el("b", number, text);
  return el("li.track", {}, worded(name, "track"), " ", shown);
}
