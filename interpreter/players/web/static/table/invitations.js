// The host's dialog with each seat's link and who plays it.

import { openDialog } from "../dialog.js";
import { button, el, select } from "../dom.js";
import { tableLink } from "../server.js";
import { WORDS, botName } from "../words.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export function openInvitations(session) {
  const { id, tokens, bots, address } = session.welcome;
  const origin = address && new URL(address).host !== location.host ? address : location.origin;
  const named = (kind) => [kind, kind === "human" ? WORDS.PERSON : botName(kind)];
  const invitation = (name, token, control) =>
    el("div.invitation", {}, el("b", {}, name), control, token && linkField(name, tableLink(id, token, origin)));
  const seatRow = ({ name, kind }, seat) => {
    const onchange = ({ target }) => session.send("seat", { seat, kind: target.value });
    const offered = [...new Set([...(tokens.seats[seat] ? ["human"] : []), ...bots, kind])].map(named);
    const player = select(offered, kind, { "aria-label": WORDS.PLAYED_BY(name), disabled: session.table.over, onchange });
    return invitation(name, tokens.seats[seat], player);
  };
  openDialog(
    WORDS.INVITE,
    el("p", {}, WORDS.ABOUT_INVITE),
    LOOPBACK.includes(new URL(origin).hostname) && el("p.muted", {}, WORDS.LOOPBACK_ONLY),
    session.table.seats.map(seatRow),
    tokens.seats.filter(Boolean).length > 1 && invitation(WORDS.SCREEN_LINK, tokens.screen),
    invitation(WORDS.SPECTATOR_LINK, tokens.spectator),
  );
}

function linkField(name, link) {
  const field = el("input", { readonly: true, value: link, "aria-label": WORDS.LINK_FOR(name), onfocus: () => field.select() });
  const copy = async ({ target }) => {
    field.select();
    // The clipboard is missing on plain HTTP, which is how a home network is reached.
    const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    if (copied || document.execCommand("copy")) target.textContent = WORDS.COPIED;
  };
  return el("div.link", {}, field, button(WORDS.COPY, copy));
}
