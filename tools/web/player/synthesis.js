// Makes a short sound from a number. Its last digit says what kind, and the rest vary the pitch and the length.

export const SAMPLE_RATE = 22_050;

/** @type {Record<string, (phase: number) => number>} */
const WAVES = {
  sine: (phase) => Math.sin(2 * Math.PI * phase),
  triangle: (phase) => 4 * Math.abs((phase % 1) - 0.5) - 1,
  square: (phase) => (phase % 1 < 0.5 ? 0.45 : -0.45),
  saw: (phase) => (phase % 1) - 0.5,
  // A new level for each half of a period, so that noise too has a pitch.
  noise: (phase) => (Math.sin(Math.floor(2 * phase) * 78.233) * 43_758.5453) % 1,
};

/**
 * By the last digit. `glide` is in octaves over the whole sound, and `notes` in semitones, one after another.
 * @type {{wave: string, hertz: number, seconds: number, glide?: number, notes?: number[]}[]}
 */
const KINDS = [
  { wave: "square", hertz: 880, seconds: 0.22, notes: [0, 7, 7] }, // coin
  { wave: "saw", hertz: 1100, seconds: 0.2, glide: -2.5 }, // shot
  { wave: "noise", hertz: 900, seconds: 0.55, glide: -2.5 }, // explosion
  { wave: "triangle", hertz: 440, seconds: 0.6, notes: [0, 4, 7, 12, 12] }, // fanfare
  { wave: "saw", hertz: 260, seconds: 0.14, glide: -1.6 }, // hit
  { wave: "square", hertz: 280, seconds: 0.2, glide: 1.3 }, // jump
  { wave: "triangle", hertz: 520, seconds: 0.06 }, // blip
  { wave: "noise", hertz: 420, seconds: 0.16, glide: -0.5 }, // scrape
  { wave: "triangle", hertz: 380, seconds: 0.4, notes: [0, 5, -2, 3, -5, 0] }, // warble
  { wave: "sine", hertz: 1900, seconds: 0.16, glide: 0.5, notes: [0, -4, 2] }, // chirp
];

/** @param {string} digits */
export const synthesised = (digits) => {
  const { wave, hertz, seconds, glide = 0, notes = [0] } = KINDS[Number(digits.slice(-1))];
  const rest = Number(digits.slice(-9, -1));
  /** From -1 to 1, and 0 for a lone digit. @type {(stride: number) => number} */
  const variation = (stride) => 2 * ((rest * stride + 0.5) % 1) - 1;
  const pitch = hertz * 2 ** (0.6 * variation(0.618034));
  const samples = new Float32Array(Math.round(SAMPLE_RATE * seconds * 2 ** (0.4 * variation(0.414214))));
  for (let at = 0, phase = 0; at < samples.length; at++) {
    const time = at / samples.length;
    phase += (pitch * 2 ** (glide * time + notes[Math.floor(time * notes.length)] / 12)) / SAMPLE_RATE;
    // It swells for a few milliseconds, or else it would click.
    samples[at] = 0.25 * WAVES[wave](phase) * Math.min(1, at / 80) * (1 - time);
  }
  return samples;
};
