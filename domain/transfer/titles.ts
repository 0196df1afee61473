import type { ContractStatus } from '../contracts/contract.ts';
import { readPlainStatus } from './keywords.ts';
import type { SheetRow } from './sheet.ts';

const FILLER =
  /\b(?:my|our|all|status|list|report|log|deals?|files?|escrows|transactions?|contracts|sales|properties|ytd|q[1-4]|as of|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b|\d/gi;

/** Cancelled, from `CANCELLED FILES - 2027`. Null for a title that says anything more, such as `Open and closed`. */
function statusNamedBy(title: string): ContractStatus | null {
  const reading = readPlainStatus(title.slice(0, 200).replace(FILLER, ' '));
  return reading.ok ? reading.value : null;
}

function statusOfTitle({ cells }: SheetRow): ContractStatus | null {
  const [title = '', ...others] = cells.filter((cell) => cell.trim() !== '');
  return others.length === 0 ? statusNamedBy(title) : null;
}

interface Titles {
  sheetName: string;
  /** The rows before the headings. */
  above: readonly SheetRow[];
  /** The rows after the headings that are not deals. */
  between: readonly SheetRow[];
}

/** Offices keep ended deals on their own sheet or under a title. Returns a lookup of each line's status. */
export function statusByTitles({
  sheetName,
  above,
  between,
}: Titles): (line: number) => ContractStatus | null {
  // Several statuses above the headings are a legend for the sheet's colors.
  const [only, ...more] = above.flatMap((row) => statusOfTitle(row) ?? []);
  const overAll = (more.length === 0 && only) || statusNamedBy(sheetName);
  const sections = between.flatMap((row) => {
    const status = statusOfTitle(row);
    return status ? { line: row.line, status } : [];
  });
  return (line) => sections.findLast((section) => section.line < line)?.status ?? overAll;
}
