// HTTP requests and the table's WebSocket. No other module talks to the server.

import { WORDS } from "./words.js";

const POLICY_VIOLATION = 1008;
const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 5000;

/** The server said no, or could not be reached. The message is for the player. */
export class Refusal extends Error {}

async function request(path, { body, token } = {}) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const sent = body ? { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) } : {};
  const response = await fetch(path, { headers, ...sent }).catch(() => {
    throw new Refusal(WORDS.UNREACHABLE);
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw Object.assign(new Refusal(refusal.reason ?? response.statusText), { code: refusal.code });
}

export const json = async (path, options) => (await request(path, options)).json();

export const fetchLobby = (token) => json("/api/lobby", { token });
export const fetchMyGames = (token) => json("/api/lobby?mine", { token });
export const fetchHome = (token) => json("/api/home", { token });
/** `verb` is one of the requests of My games. The body of `import` is a file. */
export const askHome = (verb, body, token) => json(`/api/home/${verb}`, { body, token });
export const fetchRulesAsSetUp = (body, token) => json("/api/rules", { body, token });
export const fetchTables = (token) => json("/api/tables", { token });
export const fetchVisited = (tokens) => json("/api/visited", { body: { tokens } });
export const removeTable = (id, token) => json(`/api/tables/${id}/remove`, { body: {}, token });
export const fetchPlaytests = (rulebook, token) => json("/api/playtests", { body: { rulebook }, token });
export const fetchReport = (rulebook, group, token) => json("/api/report", { body: { rulebook, group }, token });
export const fetchNote = (id, number, token) => json(`/api/tables/${id}/notes/${number}`, { token });
export const openTable = (body, token) => json("/api/tables", { body, token });
export const fetchRules = (id, token) => json(`/api/tables/${id}/rules`, { token });
export const fetchSave = async (id, token) =>
  (await request(`/api/tables/${id}/save`, { token })).blob();

export const tableLink = (id, token, origin = location.origin) => `${origin}/table/${id}#${token}`;

/** A table's socket, which joins again by itself until the server refuses its token. */
export class Connection {
  #socket;
  #replies = new Map();
  #lastRef = 0;
  #retry = FIRST_RETRY_MS;

  /** `listener` has `frame(message)`, `onDropped()` and `onRefused(reason)`. */
  constructor(id, hello, listener) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#join(`${scheme}://${location.host}/api/tables/${id}/socket`, hello, listener);
  }

  /** Resolves once the server has stored the message and sent its frames, or throws a Refusal. */
  send(type, fields = {}) {
    if (this.#socket.readyState !== WebSocket.OPEN) {
      return Promise.reject(new Refusal(WORDS.UNREACHABLE));
    }
    const ref = ++this.#lastRef;
    this.#socket.send(JSON.stringify({ type, ref, ...fields }));
    return new Promise((resolve, reject) => this.#replies.set(ref, { resolve, reject }));
  }

  #join(address, hello, listener) {
    let refusal = null;
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => this.#socket.send(JSON.stringify({ type: "hello", ...hello }));
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      const reply = this.#replies.get(message.ref);
      this.#replies.delete(message.ref);
      this.#retry = FIRST_RETRY_MS;
      if (message.type === "done") reply?.resolve();
      else if (message.type !== "refused") listener.frame(message);
      else if (reply) reply.reject(new Refusal(message.reason));
      else refusal = message.reason;
    };
    this.#socket.onclose = ({ code }) => {
      for (const { reject } of this.#replies.values()) reject(new Refusal(WORDS.UNREACHABLE));
      this.#replies.clear();
      if (code === POLICY_VIOLATION) return listener.onRefused(refusal ?? WORDS.BAD_LINK);
      listener.onDropped();
      setTimeout(() => this.#join(address, hello, listener), this.#retry);
      this.#retry = Math.min(2 * this.#retry, MAX_RETRY_MS);
    };
  }
}
