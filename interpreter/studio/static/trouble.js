// Work that the server may refuse in; its refusal, shown at the top of the page, out.

import { Refusal } from "/static/server.js";

export function tell(error) {
  if (!(error instanceof Refusal)) throw error;
  document.getElementById("trouble").textContent = error.message;
}

export function clearTrouble() {
  document.getElementById("trouble").textContent = "";
}

/** The work as a handler, which drops any call that comes while it is still running. */
export function attempt(work) {
  let isRunning = false;
  return async (...given) => {
    if (isRunning) return;
    isRunning = true;
    clearTrouble();
    try {
      await work(...given);
    } catch (error) {
      tell(error);
    } finally {
      isRunning = false;
    }
  };
}
