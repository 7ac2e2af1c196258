// Fills the catalogues' templates as dsl/languages/templates.py does, with Intl for plurals, lists and numbers.

const FIELD = /\{(\w+)(?::([^{}]*))?\}/g;
const LAST_WORD = /(?<![\p{L}\p{N}_’'-])[\p{L}\p{N}_’]+(?= $)/u;
const CATEGORIES = ["zero", "one", "two", "few", "many", "other"];

/** Turns each template among `texts` into a function. A list of templates holds the forms of a plural. */
export function compiled(texts, locale, language) {
  const [rules, list] = [new Intl.PluralRules(locale), new Intl.ListFormat(locale)];
  const categories = CATEGORIES.filter((each) => rules.resolvedOptions().pluralCategories.includes(each));

  // Gettext orders the forms as Unicode does, but has none for fractions or millions.
  const formFor = (forms, value) => forms[categories.indexOf(rules.select(Array.isArray(value) ? value.length : value))] ?? forms.at(-1);

  function spelt(value, spec) {
    if (spec?.includes("|")) return formFor(spec.split("|"), value);
    if (Array.isArray(value)) return list.format(value);
    return spec === "," ? value.toLocaleString(locale) : String(value);
  }

  function filled(template, valueOf) {
    let [text, end] = ["", 0];
    for (const { 0: field, 1: name, 2: spec, index } of template.matchAll(FIELD)) {
      const words = spelt(valueOf(name), spec);
      text = index > end ? seamed(text + template.slice(end, index), words, language) : text + words;
      end = index + field.length;
    }
    return text + template.slice(end);
  }

  function compile(text) {
    if (text.constructor === Object) return Object.fromEntries(Object.entries(text).map(([key, each]) => [key, compile(each)]));
    if (typeof text === "string" && !text.includes("{")) return text;
    return (given) => {
      const valueOf = (name) => (given?.constructor === Object ? given[name] : given);
      return filled(Array.isArray(text) ? formFor(text, valueOf("count")) : text, valueOf);
    };
  }

  return compile(texts);
}

/** Joins a template's words to the value after them: "de " and "le talon" give "du talon". */
function seamed(before, after, { vowels, elisions, contractions }) {
  const found = LAST_WORD.exec(before);
  if (!found || !after) return before + after;
  const [word, [first]] = [found[0].toLowerCase(), after.split(" ")];
  const contracted = contractions[`${word} ${first}`];
  const joint = contracted ?? (vowels.includes(after[0].toLowerCase()) && Object.hasOwn(elisions, word) && elisions[word]);
  if (!joint) return before + after;
  const cased = word === found[0] ? joint : joint[0].toUpperCase() + joint.slice(1);
  return before.slice(0, found.index) + cased + after.slice(contracted ? first.length : 0);
}
