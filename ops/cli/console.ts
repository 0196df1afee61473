/** What a command has to say goes to standard output. */
export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Progress and problems go to standard error. */
export function say(line: string): void {
  process.stderr.write(`${line}\n`);
}
