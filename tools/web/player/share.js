/**
 * Hands a line to the phone's share sheet, or else to the clipboard. It is shown too, as either may refuse.
 * @type {(facts: (string | false)[], output: HTMLElement) => Promise<void>}
 */
export const share = async (facts, output) => {
  // The path of a page on disk is nobody else's business.
  const address = location.protocol.startsWith("http") && location.origin + location.pathname;
  const text = [facts.filter(Boolean).join(" · "), address].filter(Boolean).join(" ");
  output.textContent = text;
  delete output.dataset.copied;
  try {
    if (matchMedia("(pointer: coarse)").matches && navigator.share) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    output.dataset.copied = "";
  } catch {
    getSelection()?.selectAllChildren(output);
  }
};
