// What the lobby's dialogs share: one request at a time, its refusal in words, and downloads.

import { el, fill } from "../dom.js";
import { Refusal } from "../server.js";

/** An event handler that does `work` and shows its refusal in `trouble`. A second click meanwhile does nothing. */
export function once(trouble, work) {
  let isBusy = false;
  return async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    fill(trouble);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(trouble, error.message);
    } finally {
      isBusy = false;
    }
  };
}

export const troubleLine = () => el("p.trouble", { role: "alert" });

/** Starts the download that the server has offered, and gives a link that starts it again. */
export function download({ address, file }) {
  const link = el("a", { href: address, download: file }, file);
  link.click();
  return link;
}
