// Syntax highlighting for CodeMirror, from the server's patterns.

import { HighlightStyle, StreamLanguage, syntaxHighlighting, tags } from "./bundle/codemirror.js";

const TOKENS = {
  "comment.line.number-sign": "comment",
  "support.function": "typeName",
  "keyword.control": "keyword",
  "variable.language": "atom",
  "constant.numeric": "number",
  "keyword.operator": "operator",
};

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#9aa39c" },
  { tag: tags.punctuation, class: "cell-edge" },
  { tag: tags.keyword, color: "var(--gold)" },
  { tag: tags.string, color: "#a9dcb4" },
  { tag: [tags.typeName, tags.atom], color: "#8fd3ff" },
  { tag: tags.number, color: "#ffb98a" },
]);

/** In Python, \w takes in accented letters. The patterns use it only between brackets. */
const sticky = (pattern) => new RegExp(pattern.replaceAll("\\w", "\\p{L}\\p{M}\\p{N}_"), "uy");

export function highlighting({ patterns, quotes }) {
  const texts = Object.entries(quotes).map(([opening, closing]) => [`${opening}[^${closing}]*${closing}?`, "string"]);
  const words = Object.entries(patterns).map(([scope, pattern]) => [pattern, TOKENS[scope]]);
  const name = ["[\\w]+", null];
  const [inCode, inRow] = [
    [...texts, ...words, name],
    [["\\|", "punctuation"], [patterns["constant.numeric"], "number"], name],
  ].map((rules) => rules.map(([pattern, token]) => [sticky(pattern), token]));

  function token(stream) {
    for (const [pattern, token] of /^\s*\|/.test(stream.string) ? inRow : inCode) {
      pattern.lastIndex = stream.pos;
      if (pattern.test(stream.string) && pattern.lastIndex > stream.pos) {
        stream.pos = pattern.lastIndex;
        return token;
      }
    }
    stream.next();
    return null;
  }

  const language = StreamLanguage.define({ token, languageData: { commentTokens: { line: "#" } } });
  return [language, syntaxHighlighting(COLOURS)];
}
