import { part } from "#player/dom.js";

/** @typedef {{hear?: (news: any) => void, signal?: AbortSignal}} Options */

/** @type {Set<number>} When each unanswered request was sent. */
const underWay = new Set();

/**
 * Resolves with the route's answer; `hear` gets the news that comes before it.
 * @type {(route: string, request?: object, options?: Options) => Promise<any>}
 */
export const ask = (route, request = {}, options = {}) => {
  const sent = performance.timeOrigin + performance.now();
  underWay.add(sent);
  return post(route, JSON.stringify({ ...request, sent }), options).finally(() => underWay.delete(sent));
};

/**
 * The request names the others, as it may overtake the one that it is to stop.
 * @param {"analysis" | "suggestions" | "database"} kind
 */
export const stopSearch = (kind) => ask(`stop-${kind}`, { underWay: [...underWay] });

/** @param {string} route @param {string} body @param {Options} options */
async function post(route, body, { hear, signal }) {
  /** @type {(error: unknown) => never} */
  const lose = (error) => {
    if (signal?.aborted) throw error;
    part("offline").hidden = false;
    throw new Error("the workbench has stopped");
  };
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`/${route}${location.search}`, {
    method: "POST",
    headers,
    body,
    signal,
  }).catch(lose);
  part("offline").hidden = response.status !== 403;
  if (!response.ok || !response.body) throw new Error(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { value } = await reader.read().catch(lose);
    signal?.throwIfAborted();
    const lines = (rest + (value ?? lose(null))).split("\n");
    rest = lines.pop() ?? "";
    for (const news of lines.map((line) => JSON.parse(line))) {
      if ("error" in news) throw new Error(news.error);
      if ("done" in news) return news.done;
      hear?.(news);
    }
  }
}

/** Asks one thing at a time. Nothing more is heard of a question once another is asked, or it is dropped. */
export class LatestQuestion {
  #controller = new AbortController();

  /**
   * Resolves with undefined if it was dropped.
   * @param {string} route
   * @param {object} request
   * @param {(news: any) => void} [hear]
   */
  async ask(route, request, hear) {
    this.drop();
    const { signal } = (this.#controller = new AbortController());
    try {
      return await ask(route, request, { hear, signal });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  drop() {
    this.#controller.abort();
  }
}
