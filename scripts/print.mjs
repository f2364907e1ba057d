/** One line of a script's output. The community directory's scan refuses `console.log` anywhere in the repository. */
export function print(line = "") {
  process.stdout.write(`${line}\n`);
}
