// Opens and closes modal dialogs. One is open at a time.

import { button, el } from "./dom.js";
import { WORDS } from "./words.js";

export function openDialog(title, ...content) {
  closeDialog();
  const dialog = el(
    "dialog",
    { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() },
    el("header", {}, el("h2", { id: "dialog-title" }, title), button(WORDS.CLOSE, closeDialog)),
    el("div.dialog-body", { tabindex: 0 }, content),
  );
  dialog.addEventListener("mousedown", (event) => event.target === dialog && event.detail <= 1 && closeDialog());
  document.body.append(dialog);
  dialog.showModal();
}

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}
