// The toolbar above the table: title, phase, clock and the buttons that open dialogs.

import { button, el, fill } from "../dom.js";
import { WORDS, worded } from "../words.js";
import { openInvitations } from "./invitations.js";
import { openMenu } from "./menu.js";
import { openNoteForm } from "./notes.js";
import { openRules } from "./rules.js";

export class Toolbar {
  #title = el("h1", {}, "Cardwright");
  #phase = el("span.phase");
  #clock = el("span.clock", { role: "timer", "aria-label": WORDS.CLOCK });
  #toSide = button(WORDS.TO_SIDE, () => document.getElementById("side").scrollIntoView({ block: "end" }), { "data-to-side": true });
  #takeBack;
  #invite;
  #buttons;
  #session;

  constructor(element, session) {
    const isFramed = window.self !== window.top;
    this.#session = session;
    this.#takeBack = button(WORDS.TAKE_BACK, () => session.send("take_back"));
    this.#invite = button(WORDS.INVITE, () => openInvitations(session));
    this.#buttons = el(
      "div.row",
      { hidden: true },
      this.#takeBack,
      this.#invite,
      this.#toSide,
      !isFramed && button(WORDS.NOTE, () => openNoteForm(session), { "data-note": true }),
      button(WORDS.RULES, () => openRules(session.welcome, session.rulebookText)),
      button(WORDS.MENU, () => openMenu(session)),
    );
    const home = !isFramed && el("a.home", { href: "/" }, el("img", { src: "/static/icon.svg", alt: WORDS.LOBBY }));
    fill(element, home, this.#title, this.#phase, this.#clock, this.#buttons);
    setInterval(() => this.#tick(), 1000);
  }

  draw() {
    const { welcome, shown, canTakeBack, table, decision } = this.#session;
    this.#title.textContent = welcome.title;
    this.#phase.textContent = shown.phase.slice(1).slice(-2).map((name) => worded(name, "phase")).join(" › ");
    this.#buttons.hidden = false;
    this.#takeBack.hidden = !canTakeBack || Boolean(table.take_back);
    this.#invite.hidden = !welcome.tokens;
    document.title = decision ? `${WORDS.YOUR_MOVE} · ${welcome.title}` : welcome.title;
    this.#tick();
  }

  /** On a narrow screen the log and the talk lie out of sight, below the table. */
  showUnread(count) {
    this.#toSide.textContent = count > 0 ? WORDS.UNREAD(count) : WORDS.TO_SIDE;
    this.#toSide.toggleAttribute("data-main", count > 0);
  }

  #tick() {
    const { table, tableCameAt } = this.#session;
    if (!table) return;
    const { seconds, running, timed } = table.clock;
    const now = Math.floor(seconds + (running ? (performance.now() - tableCameAt) / 1000 : 0));
    this.#clock.textContent = `${Math.floor(now / 60)}:${String(now % 60).padStart(2, "0")}`;
    this.#clock.toggleAttribute("data-timed", timed);
  }
}
