import { part } from "#player/dom.js";

/**
 * Resolves with the route's answer; `hear` gets the news that comes before it.
 * @param {string} route
 * @param {object} [request]
 * @param {{hear?: (news: any) => void, signal?: AbortSignal}} [options]
 * @returns {Promise<any>}
 */
export async function ask(route, request = {}, { hear, signal } = {}) {
  const body = JSON.stringify({ ...request, sent: performance.timeOrigin + performance.now() });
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
