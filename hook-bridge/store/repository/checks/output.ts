// A check's output as a terminal would have shown it.
import { stripVTControlCharacters } from "node:util";

/** Of a check that prints more than twice this, the middle is dropped. */
const KEPT_AT_EACH_END = 8_000_000;

export class Output {
  private start = "";
  private end = "";
  private dropped = 0;

  add(text: string): void {
    if (this.start.length < KEPT_AT_EACH_END) this.start += text;
    else this.end += text;
    if (this.end.length < 2 * KEPT_AT_EACH_END) return;
    this.dropped += this.end.length - KEPT_AT_EACH_END;
    this.end = this.end.slice(-KEPT_AT_EACH_END);
  }

  /** Without colours. A line that was written over, as a progress bar is, has what was written last. */
  text(): string {
    const gap = this.dropped > 0 ? `\n[${this.dropped} characters are left out]\n` : "";
    return stripVTControlCharacters(this.start + gap + this.end)
      .split("\n")
      .map((line) => line.split("\r").findLast((written) => written !== "") ?? "")
      .join("\n");
  }
}
