// The menu dialog: the player's name, their settings, and conceding.

import { closeDialog, openDialog } from "../dialog.js";
import { button, el, mainButton, select } from "../dom.js";
import { languageSwitch } from "../language.js";
import { setting } from "../storage.js";
import { WORDS } from "../words.js";
import { openNoteForm } from "./notes.js";

const TOGGLES = { autoPass: WORDS.AUTO_PASS, autoPassAmongPeople: WORDS.AUTO_PASS_AMONG_PEOPLE, sortHand: WORDS.SORT_HAND, animate: WORDS.ANIMATE };
const PLAYBACKS = [[1.6, WORDS.PLAYBACKS.slow], [1, WORDS.PLAYBACKS.steady], [0.5, WORDS.PLAYBACKS.quick], [0, WORDS.PLAYBACKS.endings]];

export function openMenu(session) {
  const isPlaying = session.seat !== null && !session.table.over;
  const toggle = (name) => {
    const onchange = ({ target }) => session.changeSetting(name, target.checked);
    return el("label", {}, el("input", { type: "checkbox", checked: setting(name), onchange }), " ", TOGGLES[name]);
  };
  openDialog(
    WORDS.MENU,
    el("div.row", {}, button(WORDS.NOTE_TITLE, () => openNoteForm(session)), seatsBack(session)),
    isPlaying && nameForm(session),
    toggle(session.autoPassSetting),
    toggle("sortHand"),
    toggle("animate"),
    el(
      "label.row",
      {},
      WORDS.PLAYBACK,
      select(PLAYBACKS, setting("playback"), { onchange: ({ target }) => session.changeSetting("playback", Number(target.value)) }),
    ),
    el("label.row", {}, WORDS.LANGUAGE, languageSwitch()),
    el("p.muted", {}, WORDS.KEYS),
    session.table.seeded && el("p.muted", {}, WORDS.SEEDED),
    isPlaying && el("div.row", {}, button(WORDS.CONCEDE, () => confirmGivingUp(WORDS.CONCEDE, () => session.send("concede")))),
  );
}

/** A button for each of this browser's seats that a bot is playing. */
export function seatsBack(session) {
  const { table, welcome } = session;
  const isLent = (seat) => !table.over && table.seats[seat].kind !== "human" && !table.seats[seat].conceded;
  const takeBack = (seat) => () => {
    closeDialog();
    session.send("seat", { seat, kind: "human" });
  };
  return welcome.seats.filter(isLent).map((seat) => button(WORDS.SEAT_BACK, takeBack(seat)));
}

function nameForm(session) {
  const field = el("input", { value: session.table.seats[session.seat].name, maxlength: 40, required: true });
  const rename = (event) => {
    event.preventDefault();
    closeDialog();
    session.send("rename", { name: field.value });
  };
  return el("form.row", { onsubmit: rename }, el("label.row", {}, WORDS.YOUR_NAME, field), button(WORDS.RENAME, null, { type: "submit" }));
}

export function confirmGivingUp(label, giveUp) {
  // The dialog opens under the pointer, so the rest of a double click must not reach it.
  const confirm = ({ detail }) => {
    if (detail > 1) return;
    closeDialog();
    giveUp();
  };
  openDialog(label, el("p", {}, WORDS.CONFIRM_CONCEDE), el("div.row", {}, mainButton(label, confirm), button(WORDS.CANCEL, closeDialog)));
}
