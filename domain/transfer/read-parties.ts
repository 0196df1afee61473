import { COLUMN_HEADINGS } from '../contracts/columns.ts';
import { EDITABLE_CARDS, type PartyField } from '../contracts/party.ts';
import { readEmail } from '../input/read/email.ts';
import { phonesIn, readPhone } from '../input/read/phone.ts';
import type { Reading } from '../input/read/reading.ts';
import type { Side } from '../side.ts';
import { TARGET_LABELS, type Target } from './headings.ts';
import { type RowReading, readText } from './row-reading.ts';

type Parties = Record<PartyField, string | null>;

/** A card holds one phone number. A second number is left out instead of refusing the row. */
function readFirstPhone(row: RowReading, field: PartyField, text: string): Reading<string> {
  const whole = readPhone(text);
  const [first, ...others] = whole.ok ? [] : phonesIn(text);
  if (!first || others.length === 0) return whole;
  row.leaveOut(
    COLUMN_HEADINGS[field],
    others.join(', '),
    `a card holds one number, so ${others.join(' and ')} is left out`,
  );
  return readPhone(first);
}

const joined = (row: RowReading, ...parts: Target[]): string | null =>
  parts
    .map((part) => row.text(part))
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim() || null;

/** The client is the buyer or the seller, by the row's side. What that card cannot take is kept as a note. */
function addClient(row: RowReading, parties: Parties, side: Side | null): void {
  const name = joined(row, 'client_name') ?? joined(row, 'client_first_name', 'client_last_name');
  const isNamed = (role: Side): boolean =>
    role !== 'both' && name !== null && parties[`${role}_name`]?.toLowerCase() === name.toLowerCase();
  const role = (['buyer', 'seller'] as const).find(isNamed) ?? side;
  const card = EDITABLE_CARDS.find((each) => each.role === role);
  const isAnother = card && role && name && parties[card.name] && !isNamed(role);
  const cells = [
    ['name', name],
    ['email', row.text('client_email')],
    ['phone', row.text('client_phone')],
  ] as const;
  for (const [part, text] of cells) {
    if (!text) continue;
    const label = TARGET_LABELS[`client_${part}`];
    if (!card || isAnother) {
      row.leaveOut(label, text, card ? `the row names another ${role}` : 'the row has no one side');
      continue;
    }
    const field = card[part];
    const reading =
      part === 'phone' ? readFirstPhone(row, field, text) : (part === 'email' ? readEmail : readText)(text);
    if (!reading.ok) row.leaveOut(label, text, reading.reason);
    else if (parties[field] === null) parties[field] = reading.value;
    else if (part !== 'name' && parties[field] !== reading.value)
      row.leaveOut(label, text, `the ${role}'s own column has another`);
  }
}

export function readParties(row: RowReading, side: Side | null): Parties {
  const fields: Partial<Parties> = {};
  for (const { name, email, phone } of EDITABLE_CARDS) {
    fields[name] = row.optional(name, readText);
    fields[email] = row.optional(email, readEmail);
    fields[phone] = row.optional(phone, (text) => readFirstPhone(row, phone, text));
  }
  fields.buyer_name ??= joined(row, 'buyer_first_name', 'buyer_last_name');
  fields.seller_name ??= joined(row, 'seller_first_name', 'seller_last_name');
  addClient(row, fields as Parties, side);
  return fields as Parties;
}
