// Asks for one name in a dialog.

import { closeDialog, openDialog } from "/static/dialog.js";
import { el, mainButton } from "/static/dom.js";
import { GRID_WORDS as WORDS } from "/static/words.js";

/** Resolves to "" if the dialog is closed. */
export function askName(title, label, value = "") {
  return new Promise((resolve) => {
    const field = el("input", { value, required: true, dir: "auto" });
    const onsubmit = (event) => {
      event.preventDefault();
      resolve(field.value.trim());
      closeDialog();
    };
    openDialog(title, el("form.row", { onsubmit }, el("label.row", {}, label, field), mainButton(WORDS.CONFIRM, null, { type: "submit" })));
    field.closest("dialog").addEventListener("close", () => resolve(""));
    field.select();
    field.focus();
  });
}
