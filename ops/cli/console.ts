/** A command's results go to standard output. */
export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Progress and problems go to standard error. */
export function say(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** `counted(1200, 'event')` is "1,200 events". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export const saySetAside = (stream: string, reason: string): void =>
  say(`Set aside ${stream}, which cannot be read (${reason}).`);
