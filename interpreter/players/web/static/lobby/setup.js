// The form that opens a table: preset, seats, options and rulings.

import { el, fill, mainButton, select } from "../dom.js";
import { passages } from "../passages.js";
import { Refusal, fetchRulesAsSetUp, openTable, tableLink } from "../server.js";
import { recall, remember } from "../storage.js";
import { WORDS, worded } from "../words.js";

const HUMAN = "human";

/** Where the host sits: at the shared screen, in the first person's seat, or else watching. */
export function hostToken(tokens, oneScreen) {
  const people = tokens.seats.filter(Boolean);
  return oneScreen && people.length > 1 ? tokens.screen : (people[0] ?? tokens.host);
}

/** `rival` is the one of `bots` that the other seats start with. */
export function setupForm(rulebook, { bots, rival }, owner) {
  const [least, most] = rulebook.players;
  const counts = Array.from({ length: most - least + 1 }, (_, more) => least + more);
  const presets = rulebook.presets.map(({ name }) => [name, worded(name)]);
  const preset = select([["", WORDS.noPreset], ...presets], "", { name: "preset", onchange: applyPreset });
  const aboutPreset = el("span.muted");
  const players = select(counts.map((count) => [count, count]), least, { name: "players" });
  const seatRows = Array.from({ length: most }, (_, seat) => seatRow(seat, bots, rival));
  const sharing = select([["devices", WORDS.ownDevices], ["screen", WORDS.oneScreen]], "devices", { name: "sharing" });
  const pace = select(WORDS.paces, recall("pace", 600), { name: "pace" });
  const seed = el("input", { type: "number", name: "seed", min: 0, max: Number.MAX_SAFE_INTEGER });
  const [options, rulings] = [rulebook.options, rulebook.rulings].map((list) => list.map(question));
  const questions = [...options, ...rulings];
  const [sharingField, paceField] = [field(WORDS.sharing, sharing), field(WORDS.pace, pace)];
  const trouble = el("p.trouble", { role: "alert" });
  const submit = mainButton(WORDS.deal, null, { type: "submit" });
  const about = el("p", {}, rulebook.description);
  const rules = el("div.stack");
  const howToPlay = el("details.how-to-play", { ontoggle: describe }, el("summary", {}, WORDS.rules), rules);
  const changes = () => Object.fromEntries(questions.flatMap((each) => each.changes()));
  let lastAsked = null;
  const seats = () => seatRows.slice(0, Number(players.value)).map(({ read }) => read());

  function applyPreset() {
    const chosen = rulebook.presets.find(({ name }) => name === preset.value);
    aboutPreset.textContent = chosen?.description ?? "";
    if (chosen?.players) players.value = chosen.players;
    for (const { name, reset } of questions) reset(chosen?.options[name]);
  }

  function showWhatApplies() {
    const people = seats().filter(({ kind }) => kind === HUMAN).length;
    seatRows.forEach(({ row }, seat) => (row.hidden = seat >= Number(players.value)));
    sharingField.hidden = people < 2;
    paceField.hidden = people === seats().length;
    fill(trouble);
  }

  /** Asks how the texts read under the form's settings. A refusal is explained on dealing. */
  async function describe() {
    const settings = { rulebook: rulebook.name, players: Number(players.value), preset: preset.value || undefined, options: changes() };
    const asked = JSON.stringify(settings);
    if (asked === lastAsked) return;
    lastAsked = asked;
    try {
      const reply = await fetchRulesAsSetUp(settings);
      if (asked !== lastAsked) return;
      about.textContent = reply.description;
      fill(rules, passages(reply.rules.slice(1)));
      for (const { name, show } of questions) show(reply.questions[name]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asked === lastAsked) fill(rules, el("p.muted", {}, error.message));
    }
  }

  async function deal(event) {
    event.preventDefault();
    const table = {
      rulebook: rulebook.name,
      seats: seats(),
      preset: preset.value || undefined,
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

  const optionFields = [...options.map(({ row }) => row), owner && field(WORDS.seed, seed, WORDS.aboutSeed)];
  showWhatApplies();
  return el(
    "form.stack",
    { onsubmit: deal, onchange },
    about,
    presets.length > 0 && [field(WORDS.preset, preset), aboutPreset],
    most > least && field(WORDS.players, players),
    el("fieldset", {}, el("legend", {}, WORDS.seats), seatRows.map(({ row }) => row), aboutBots(bots)),
    sharingField,
    paceField,
    optionFields.some(Boolean) && el("details", {}, el("summary", {}, WORDS.options), optionFields),
    rulings.length > 0 &&
      el("details", { ontoggle: describe }, el("summary", {}, WORDS.rulings), el("p.muted", {}, WORDS.aboutRulings), rulings.map(({ row }) => row)),
    howToPlay,
    el("div.deal", {}, trouble, submit),
  );
}

function field(label, control, about) {
  return el("label.field", {}, el("span", {}, label), control, about && el("span.muted", {}, about));
}

function aboutBots(bots) {
  const entries = bots.map((bot) => [el("dt", {}, WORDS.bot(bot)), el("dd", {}, WORDS.aboutBot(bot))]);
  return el("div.muted", { id: "bots" }, el("dl", {}, entries), el("p", {}, WORDS.botsAreFair));
}

function seatRow(seat, bots, rival) {
  const kinds = [[HUMAN, WORDS.person], ...bots.map((bot) => [bot, WORDS.bot(bot)])];
  const kind = select(kinds, seat === 0 ? HUMAN : rival, { "aria-label": WORDS.seatNumber(seat), "aria-describedby": "bots" });
  const name = el("input", {
    "aria-label": WORDS.seatName(seat),
    placeholder: WORDS.namePlaceholder,
    maxlength: 40,
    value: seat === 0 && recall("name"),
  });
  return {
    row: el("div.seat-row", {}, el("span", {}, WORDS.seatNumber(seat)), name, kind),
    read: () => ({ kind: kind.value, name: name.value.trim() || undefined }),
  };
}

/** An option or a ruling. Only an answer that differs from the preset's is sent. */
function question({ name, description, default: standard, answers, range }) {
  const isNumber = typeof standard === "number" && (range !== null || answers.length < 2);
  const control = isNumber
    ? el("input", { type: "number", name, required: true, min: range?.[0], max: range?.[1] })
    : select(answers.map((answer) => [answer, worded(answer)]), standard, { name });
  const read = () => (isNumber ? Number(control.value) : answers[control.selectedIndex]);
  let settled;
  const reset = (value) => {
    settled = value ?? standard;
    control.value = String(settled);
  };
  reset();
  const about = el("span.muted", {}, description);
  const row = el("label.field", {}, el("span", {}, worded(name)), control, about);
  return {
    name,
    reset,
    row,
    // With no text, it is a ruling of a variant that is off.
    show: (text) => {
      row.hidden = text === undefined;
      about.textContent = text ?? "";
    },
    changes: () => (read() === settled ? [] : [[name, read()]]),
  };
}
