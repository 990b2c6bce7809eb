// The line to the table: scenes come down a socket, and actions go up in order.

import { complain } from "./trouble.js";
import { words } from "./words.js";

export const { seat } = document.body.dataset;

// The page's own files lie behind its key too, if it has one.
const API = new URL(`../../api/${seat}`, import.meta.url).href;
const RETRY_MS = 1000;
const offline = () => (document.body.matches(".owner") ? words.offline : words.unreachable);

function address(path, query) {
  const language = document.documentElement.lang;
  return `${API}/${path}?${new URLSearchParams({ ...query, language })}`;
}

let queue = Promise.resolve();

/** Each message holds the parts of the scene that have changed. */
export function listen(onScene) {
  const socket = new WebSocket(address("live").replace("http", "ws"));
  socket.onopen = () => stale("");
  socket.onmessage = ({ data }) => onScene(JSON.parse(data));
  socket.onclose = async () => {
    onScene({ tone: null });
    stale(offline());
    // A socket does not say why it was refused. After a restart, it is for its key.
    const reply = await fetch(API + location.search).catch(() => null);
    if (reply?.status === 403) stale(await reply.text());
    else setTimeout(() => listen(onScene), RETRY_MS);
  };
}

function stale(why) {
  document.body.classList.toggle("stale", Boolean(why));
  complain(why);
}

/** The reply, or null once the player has been told why not. */
async function ask(url, options) {
  try {
    const reply = await fetch(url, options);
    complain(reply.ok ? "" : await reply.text());
    return reply.ok ? reply : null;
  } catch {
    complain(offline());
    return null;
  }
}

export const read = async (path, query) => (await ask(address(path, query)))?.json();

export function act(action, details = {}) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(details);
  return (queue = queue.then(() => ask(address(action), { method: "POST", headers, body })));
}
