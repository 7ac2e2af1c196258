// A player's note on a moment: the dialog that takes it, and the prompt under its position for the designer.

import { closeDialog, openDialog } from "../dialog.js";
import { button, el, fill, mainButton } from "../dom.js";
import { WORDS, notePlace } from "../words.js";
import { promptElement } from "./prompt.js";

export function openNoteForm(session) {
  const step = session.review?.step;
  // Play goes on while the note is typed, so the server is told the moment now.
  if (step === undefined) session.send("mark");
  const field = el("input", { "aria-label": WORDS.NOTE, placeholder: WORDS.NOTE_PLACEHOLDER, maxlength: 1000, required: true, autofocus: true });
  const trouble = el("p.trouble", { role: "alert" });
  const keep = mainButton(WORDS.KEEP_NOTE, null, { type: "submit" });
  const onsubmit = async (event) => {
    event.preventDefault();
    keep.disabled = true;
    const isKept = await session.send("note", { text: field.value, step }, (reason) => fill(trouble, reason));
    keep.disabled = false;
    if (!isKept) return;
    closeDialog();
    session.tell(WORDS.NOTED);
  };
  openDialog(WORDS.NOTE_TITLE, el("form.stack", { onsubmit }, field, el("p.muted", {}, WORDS.ABOUT_NOTE), trouble, el("div.row", {}, keep)));
}

export function notePrompt(session) {
  const note = session.review;
  return promptElement(
    { text: note.text, hint: notePlace(note) },
    session.table.over && mainButton(WORDS.REVIEW, () => session.reviewStep(note.step)),
    button(WORDS.LEAVE_REVIEW, () => session.leaveReview()),
  );
}
