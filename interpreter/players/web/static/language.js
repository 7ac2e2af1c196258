// The switch between languages. The choice is a cookie, so that pages, requests and sockets all carry it.

import { select } from "./dom.js";
import { LANGUAGE, LANGUAGES, WORDS } from "./words.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

export function languageSwitch() {
  const onchange = ({ target }) => {
    document.cookie = `cardwright-language=${target.value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
    top.location.reload(); // A table may be framed in the studio.
  };
  const control = select(Object.entries(LANGUAGES), LANGUAGE.code, { name: "language", "aria-label": WORDS.LANGUAGE, onchange });
  for (const option of control.options) option.lang = option.value;
  return control;
}
