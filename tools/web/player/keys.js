export const ARROW_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

/**
 * A key that types no Latin letter or digit is known by its place on the keyboard.
 * @type {(event: KeyboardEvent) => string}
 */
export const nameOfKey = ({ key, code }) =>
  (/^[a-z\d]$/i.exec(key)?.[0] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1])?.toLowerCase() ?? key;
