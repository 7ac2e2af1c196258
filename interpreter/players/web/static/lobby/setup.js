// The form that opens a table: preset, seats, options and rulings.

import { el, fill, mainButton, select } from "../dom.js";
import { passages } from "../passages.js";
import { Refusal, fetchRulesAsSetUp, openTable, tableLink } from "../server.js";
import { recall, remember } from "../storage.js";
import { WORDS, botName, playerRange, useNames, worded } from "../words.js";
import { deckPicker } from "./deck-picker.js";
import { troubleLine } from "./requests.js";

const HUMAN = "human";
const PACES = [[1200, WORDS.PACES.slow], [600, WORDS.PACES.steady], [0, WORDS.PACES.instant]];

/** Where the host sits: at the shared screen, in the first person's seat, or else watching. */
export function hostToken(tokens, oneScreen) {
  const people = tokens.seats.filter(Boolean);
  return oneScreen && people.length > 1 ? tokens.screen : (people[0] ?? tokens.host);
}

/** `rival` is the one of `bots` that the other seats start with. */
export function setupForm(rulebook, { bots, rival }, owner) {
  useNames(rulebook.names);
  const [least, most] = rulebook.players;
  const counts = Array.from({ length: most - least + 1 }, (_, more) => least + more);
  const presets = presetChoices(rulebook.presets, applyPreset);
  const preset = () => presets.querySelector(":checked").value || undefined;
  const showAll = el("input", { type: "checkbox" });
  const showAllField = el("label.muted", { hidden: true }, showAll, " ", WORDS.ALL_SETTINGS);
  const players = select(counts.map((count) => [count, count]), least, { name: "players" });
  const seatRows = Array.from({ length: most }, (_, seat) => seatRow(seat, bots, rival));
  const sharing = select([["devices", WORDS.OWN_DEVICES], ["screen", WORDS.ONE_SCREEN]], "devices", { name: "sharing" });
  const pace = select(PACES, recall("pace", 600), { name: "pace" });
  const seed = el("input", { type: "number", name: "seed", min: 0, max: Number.MAX_SAFE_INTEGER });
  const [options, rulings] = [rulebook.options, rulebook.rulings].map((list) => list.map(question));
  const questions = [...options, ...rulings];
  const [sharingField, paceField] = [field(WORDS.SHARING, sharing), field(WORDS.PACE, pace)];
  const trouble = troubleLine();
  const submit = mainButton(WORDS.DEAL, null, { type: "submit" });
  const about = el("p", {}, rulebook.description);
  const rules = el("div.stack");
  const howToPlay = el("details.how-to-play", {}, el("summary", {}, WORDS.RULES), rules);
  const changes = () => Object.fromEntries(questions.flatMap((each) => each.changes()));
  let lastAsked = null;
  let described = null;
  let playersByHand = least;
  players.addEventListener("change", () => (playersByHand = players.value));
  const seats = () => seatRows.slice(0, Number(players.value)).map(({ read }) => read());

  function applyPreset() {
    const chosen = rulebook.presets.find(({ name }) => name === preset());
    players.value = chosen?.players ?? playersByHand;
    for (const { name, reset } of questions) reset(chosen?.options[name]);
  }

  function showWhatApplies() {
    const people = seats().filter(({ kind }) => kind === HUMAN).length;
    seatRows.forEach(({ row }, seat) => (row.hidden = seat >= Number(players.value)));
    sharingField.hidden = people < 2;
    paceField.hidden = people === seats().length;
    if (!described) return;
    for (const { deck } of seatRows) deck.offer(described.decks);
    const hidden = questions.filter(({ name, show }) => !show(described.questions[name], described.applying.includes(name) || showAll.checked));
    showAllField.hidden = !showAll.checked && hidden.every(({ name }) => described.questions[name] === undefined);
    optionSection.hidden = !owner && options.every(({ row }) => row.hidden);
    rulingSection.hidden = rulings.every(({ row }) => row.hidden);
  }

  /** Asks how the texts read under the form's settings, which of those apply, and whether a rule refuses them. */
  async function describe() {
    const settings = { rulebook: rulebook.name, players: Number(players.value), preset: preset(), options: changes() };
    const asked = JSON.stringify(settings);
    if (asked === lastAsked) return;
    lastAsked = asked;
    try {
      const reply = await fetchRulesAsSetUp(settings, owner);
      if (asked !== lastAsked) return;
      about.textContent = reply.description;
      fill(rules, passages(reply.rules.slice(1)));
      fill(trouble);
      described = reply;
      showWhatApplies();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asked !== lastAsked) return;
      fill(rules, el("p.muted", {}, error.message));
      fill(trouble, error.message);
    }
  }

  async function deal(event) {
    event.preventDefault();
    const table = {
      rulebook: rulebook.name,
      seats: seats(),
      preset: preset(),
      options: changes(),
      pace: Number(pace.value),
      one_screen: sharing.value === "screen",
      seed: seed.value ? Number(seed.value) : undefined,
    };
    submit.disabled = true;
    try {
      const { id, tokens } = await openTable(table, owner);
      remember(`host:${id}`, tokens.host);
      remember("name", table.seats[0].name ?? "");
      remember("pace", table.pace);
      location.assign(tableLink(id, hostToken(tokens, table.one_screen)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      trouble.textContent = error.message;
    } finally {
      submit.disabled = false;
    }
  }

  function onchange() {
    showWhatApplies();
    describe();
  }

  const optionFields = [...options.map(({ row }) => row), owner && field(WORDS.SEED, seed, WORDS.ABOUT_SEED)];
  const optionSection = el("details", { hidden: !optionFields.some(Boolean) }, el("summary", {}, WORDS.OPTIONS), optionFields);
  const rulingSection = el(
    "details",
    { hidden: rulings.length === 0 },
    el("summary", {}, WORDS.RULINGS),
    el("p.muted", {}, WORDS.ABOUT_RULINGS),
    rulings.map(({ row }) => row),
  );
  onchange();
  return el(
    "form.stack",
    { onsubmit: deal, onchange },
    about,
    rulebook.presets.length > 0 && presets,
    most > least && field(WORDS.PLAYERS, players),
    el("fieldset", {}, el("legend", {}, WORDS.SEATS), seatRows.map(({ row }) => row), aboutBots(bots)),
    sharingField,
    paceField,
    optionSection,
    rulingSection,
    showAllField,
    howToPlay,
    el("div.deal", {}, trouble, submit),
  );
}

function presetChoices(presets, onchange) {
  const choice = ({ name, description, players }) =>
    el(
      "label.preset",
      {},
      el("input", { type: "radio", name: "preset", value: name, checked: name === "", onchange }),
      el("b", {}, name ? worded(name, "preset") : WORDS.NO_PRESET),
      el("span.muted", {}, [description, players && `(${playerRange(players, players)})`].filter(Boolean).join(" ")),
    );
  return el("fieldset.presets", {}, el("legend", {}, WORDS.PRESET), [{ name: "", description: WORDS.ABOUT_NO_PRESET }, ...presets].map(choice));
}

function field(label, control, about) {
  return el("label.field", {}, el("span", {}, label), control, about && el("span.muted", {}, about));
}

function aboutBots(bots) {
  const entries = bots.map((bot) => [el("dt", {}, botName(bot)), el("dd", {}, WORDS.ABOUT_BOTS[bot])]);
  return el("div.muted", { id: "bots" }, el("dl", {}, entries), el("p", {}, WORDS.BOTS_ARE_FAIR));
}

function seatRow(seat, bots, rival) {
  const kinds = [[HUMAN, WORDS.PERSON], ...bots.map((bot) => [bot, botName(bot)])];
  const kind = select(kinds, seat === 0 ? HUMAN : rival, { "aria-label": WORDS.SEAT_NUMBER(seat + 1), "aria-describedby": "bots" });
  const name = el("input", {
    "aria-label": WORDS.SEAT_NAME(seat + 1),
    placeholder: WORDS.NAME_PLACEHOLDER,
    maxlength: 40,
    value: seat === 0 && recall("name"),
  });
  const deck = deckPicker(seat);
  return {
    row: el("div.seat-row", {}, el("span", {}, WORDS.SEAT_NUMBER(seat + 1)), name, kind, deck.row),
    deck,
    read: () => ({ kind: kind.value, name: name.value.trim() || undefined, ...deck.read() }),
  };
}

/** An option or a ruling. Only an answer that differs from the preset's is sent. */
function question({ name, description, default: standard, answers, range }) {
  const isNumber = typeof standard === "number" && (range !== null || answers.length < 2);
  const control = isNumber
    ? el("input", { type: "number", name, required: true, min: range?.[0], max: range?.[1] })
    : select(answers.map((answer) => [answer, worded(answer, "answer")]), standard, { name });
  const read = () => (isNumber ? Number(control.value) : answers[control.selectedIndex]);
  let settled;
  const reset = (value) => {
    settled = value ?? standard;
    control.value = String(settled);
  };
  reset();
  const about = el("span.muted", {}, description);
  const row = el("label.field", {}, el("span", {}, worded(name, "option")), control, about);
  return {
    name,
    reset,
    row,
    // With no text, it is a ruling of a variant that is off. An answer given by hand stays in sight.
    show: (text, applies) => {
      row.hidden = text === undefined || !(applies || read() !== settled);
      about.textContent = text ?? "";
      return !row.hidden;
    },
    changes: () => (read() === settled ? [] : [[name, read()]]),
  };
}
