interface Target {
  atLeast?: number | undefined;
  atMost?: number | undefined;
}

export interface Row {
  work: string;
  result: string;
  from: string;
  target: string;
  met: boolean | undefined;
}

export const figure = (value: number): string =>
  value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

export function ratio(
  work: string,
  value: number,
  from: string,
  { atLeast, atMost }: Target,
  unit = '',
): Row {
  const row = { work, result: figure(value) + unit, from };
  if (atLeast) return { ...row, target: `at least ${figure(atLeast)}${unit}`, met: value >= atLeast };
  if (atMost) return { ...row, target: `at most ${figure(atMost)}${unit}`, met: value <= atMost };
  return { ...row, target: 'none', met: undefined };
}

export const TABLE_HEAD = '| Work | Result | From | Target | Met |\n|---|---|---|---|---|';

export function toLine({ work, result, from, target, met }: Row): string {
  return `| ${[work, result, from, target, met === undefined ? '' : met ? 'yes' : '**no**'].join(' | ')} |`;
}
