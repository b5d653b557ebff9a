import { part } from "#player/dom.js";
import { load, save } from "#player/storage.js";
import { SAMPLE_RATE, synthesised } from "#player/synthesis.js";

const MUTED_KEY = "levelsmith:muted";

/** A theme's sounds, and the buttons that mute them. */
export class Sounds {
  #sources;
  /** @type {AudioContext | undefined} Browsers allow one only after a key or a tap. */
  #context;
  /** @type {Map<string, Promise<AudioBuffer | undefined>>} */
  #buffers = new Map();
  #buttons = [part("mute"), part("list-mute")];

  /** @param {Record<string, string>} sources Each a data URL, or digits. */
  constructor(sources) {
    this.#sources = new Map(Object.entries(sources));
    if (this.#sources.size === 0) return;
    for (const button of this.#buttons) {
      button.hidden = false;
      button.addEventListener("click", () => this.toggle());
    }
    for (const type of ["keydown", "pointerup"]) addEventListener(type, () => this.#wake(), true);
    addEventListener("storage", ({ key }) => key === MUTED_KEY && this.#refresh());
    document.addEventListener("visibilitychange", () => this.#refresh());
    this.#refresh();
  }

  get #isSilent() {
    return load(MUTED_KEY) === true || document.hidden;
  }

  /** @param {string} name */
  has(name) {
    return this.#sources.has(name);
  }

  /** @param {string} name One that the theme lacks is passed over. */
  play(name, delayMs = 0) {
    if (!this.#isSilent) void this.#start(name, delayMs);
  }

  toggle() {
    if (this.#sources.size > 0) save(MUTED_KEY, load(MUTED_KEY) !== true);
    this.#refresh();
  }

  #wake() {
    if (!this.#context) {
      this.#context = new AudioContext();
      void this.#start("music", 0);
    }
    this.#refresh();
  }

  #refresh() {
    for (const button of this.#buttons) button.setAttribute("aria-pressed", String(load(MUTED_KEY) === true));
    // A machine without a sound device refuses both.
    (this.#isSilent ? this.#context?.suspend() : this.#context?.resume())?.catch(() => {});
  }

  /** @param {string} name @param {number} delayMs */
  async #start(name, delayMs) {
    const [context, source] = [this.#context, this.#sources.get(name)];
    if (!context || !source) return;
    if (!this.#buffers.has(name)) this.#buffers.set(name, bufferOf(context, source));
    const buffer = await this.#buffers.get(name);
    if (!buffer) return;
    const node = new AudioBufferSourceNode(context, { buffer, loop: name === "music" });
    node.connect(context.destination);
    node.start(context.currentTime + delayMs / 1000);
  }
}

/**
 * Undefined for a file that this browser cannot play.
 * @type {(context: AudioContext, source: string) => Promise<AudioBuffer | undefined>}
 */
const bufferOf = async (context, source) => {
  if (source.startsWith("data:")) {
    const bytes = Uint8Array.from(atob(source.split(",")[1]), (byte) => byte.charCodeAt(0));
    return context.decodeAudioData(bytes.buffer).catch(() => undefined);
  }
  const samples = synthesised(source);
  const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
  buffer.copyToChannel(samples, 0);
  return buffer;
};
