// Shows the server's refusals at the top of the page.

import { Refusal } from "/static/server.js";

export function showError(error) {
  if (!(error instanceof Refusal)) throw error;
  document.getElementById("trouble").textContent = error.message;
}

export function clearError() {
  document.getElementById("trouble").textContent = "";
}

/** Wraps the work as a handler that shows its refusal, and drops any call that comes while it is still running. */
export function guarded(work) {
  let isRunning = false;
  return async (...given) => {
    if (isRunning) return;
    isRunning = true;
    clearError();
    try {
      await work(...given);
    } catch (error) {
      showError(error);
    } finally {
      isRunning = false;
    }
  };
}
