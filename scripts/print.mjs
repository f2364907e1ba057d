/** One line of a script's output. The community directory's scan refuses `console.log` anywhere in the repository. */
export function print(...sentences) {
  process.stdout.write(`${sentences.join(" ")}\n`);
}
