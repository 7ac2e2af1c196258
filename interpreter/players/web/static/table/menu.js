// A sitting in, a dialog out with the player's name, their settings and conceding.

import { closeDialog, openDialog } from "../dialog.js";
import { button, el, mainButton } from "../dom.js";
import { setting } from "../storage.js";
import { WORDS } from "../words.js";

export function openMenu(sitting) {
  const isPlaying = sitting.seat !== null && !sitting.table.over;
  const toggle = (name) => {
    const onchange = ({ target }) => sitting.changeSetting(name, target.checked);
    return el("label", {}, el("input", { type: "checkbox", checked: setting(name), onchange }), " ", WORDS[name]);
  };
  openDialog(
    WORDS.menu,
    isPlaying && nameForm(sitting),
    toggle(sitting.autoPassSetting),
    toggle("sortHand"),
    toggle("animate"),
    el("p.muted", {}, WORDS.keys),
    sitting.table.seeded && el("p.muted", {}, WORDS.seeded),
    isPlaying && el("div.row", {}, button(WORDS.concede, () => confirmConceding(sitting))),
  );
}

function nameForm(sitting) {
  const field = el("input", { value: sitting.table.seats[sitting.seat].name, maxlength: 40, required: true });
  const rename = (event) => {
    event.preventDefault();
    closeDialog();
    sitting.send("rename", { name: field.value });
  };
  return el("form.row", { onsubmit: rename }, el("label.row", {}, WORDS.yourName, field), button(WORDS.rename, null, { type: "submit" }));
}

function confirmConceding(sitting) {
  const concede = () => {
    closeDialog();
    sitting.send("concede");
  };
  openDialog(
    WORDS.concede,
    el("p", {}, WORDS.confirmConcede),
    el("div.row", {}, mainButton(WORDS.concede, concede), button(WORDS.cancel, closeDialog)),
  );
}
