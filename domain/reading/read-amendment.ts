import { type Contract, closingDateOf } from '../contracts/contract.ts';
import { takesTerms } from '../contracts/schedule/terms.ts';
import { isDone } from '../contracts/step.ts';
import { type Refused, refuse } from '../decision.ts';
import { acceptanceIn } from './deal/acceptance.ts';
import { moneyIn } from './deal/money.ts';
import { isAddressOf } from './deal/same-address.ts';
import { termsIn } from './deal/terms.ts';
import { doubted, type Fact, sourceOf } from './fact.ts';
import { type FilledForm, filledFormOf } from './filled-form.ts';
import { GENERAL_AMENDMENT } from './forms/general.ts';
import { nameOf, type Part, packetOf } from './packet.ts';
import type { Page } from './page.ts';
import type { AmendmentReading, ReadAmendment } from './reading.ts';
import { DATE } from './values/dates.ts';

const IN_FREE_TEXT = 'It is written in the free text, which can be misread.';

/** The lines of a known form's free text, to be read as an amendment in its own words. */
function freeTextOf(form: FilledForm, { sheets }: Part): FilledForm {
  const remarks = form.texts('remarks');
  const written = sheets.map(({ page, lines }) => ({
    page,
    lines: lines.filter(([phrase]) =>
      remarks.some(
        ({ page: on, box }) =>
          on === page && phrase && phrase[0].baseline > box.top && phrase[0].baseline <= box.bottom,
      ),
    ),
  }));
  return filledFormOf([{ form: GENERAL_AMENDMENT, sheets: written }]);
}

/** Reads the new closing date, price and deadlines. Only steps that the contract has can be amended. */
export function readAmendment(
  pages: readonly Page[],
  contract: Contract,
): { ok: true; reading: AmendmentReading } | Refused {
  const { amendment: part, contract: whole } = packetOf(pages);
  if (!part)
    return refuse(
      'invalid',
      whole.length > 0
        ? 'This is a contract, and no amendment to one.'
        : 'This does not look like an amendment.',
    );
  const form = filledFormOf([part]);

  const freeText = freeTextOf(form, part);
  const price =
    moneyIn(form, part.form).price ?? doubted(moneyIn(freeText, GENERAL_AMENDMENT).price, IN_FREE_TEXT);
  const signed = acceptanceIn(form, 'Date signed');
  const closing =
    form.value('closing', DATE, 'Closing date') ?? doubted(freeText.value('closing', DATE), IN_FREE_TEXT);
  const escrow = { acceptance: contract.acceptanceDate, closing: closing?.value ?? closingDateOf(contract) };
  const isEarly = (date: string | undefined): string | false =>
    date !== undefined && date < escrow.acceptance && 'It is before the contract was accepted.';

  const facts = new Map<string, Fact<unknown> | undefined>([
    ['closing_date', doubted(closing, isEarly(closing?.value))],
    ['sale_price', price],
    ['signed_on', doubted(signed, isEarly(signed?.value))],
  ]);
  const steps: ReadAmendment['steps'] = [];
  const known = [...contract.steps, ...contract.needed].filter(takesTerms);
  for (const [id, fact] of termsIn(form, known, escrow)) {
    const { due_date, days, omit } = fact.value;
    const title = known.find((step) => step.id === id)?.title;
    if (contract.needed.some((step) => step.id === id))
      form.notes.push(
        omit
          ? `${title}: page ${fact.page.number} waives it. Leave it out under the dates that the contract still needs.`
          : `${title}: page ${fact.page.number} says “${fact.text}”. Enter that under the dates that the contract still needs.`,
      );
    else if (omit) {
      if (contract.steps.some((step) => step.id === id && isDone(step))) continue;
      steps.push({ step_id: id, omit });
      facts.set(`steps.${id}.omit`, fact);
    } else if (due_date) {
      steps.push({ step_id: id, due_date });
      facts.set(
        `steps.${id}.due_date`,
        doubted(fact, isEarly(due_date) || (due_date > escrow.closing && 'It is after the closing.')),
      );
    } else if (days !== undefined) {
      steps.push({ step_id: id, days });
      facts.set(`steps.${id}.days`, doubted(fact, 'Check that this is the new total of days.'));
    }
  }

  const other = form.texts('address').find(({ text }) => !isAddressOf(contract.property, text))?.text;
  const elsewhere = other && `This amendment is for ${other}.`;
  const unknown = part.form.state === null && 'An amendment in its own words can be misread.';
  const remarks = form
    .texts('remarks')
    .map(({ page, text }) => `Page ${page.number} has other changes: “${text.slice(0, 300)}”`);
  const sources = [...facts].flatMap(([name, fact]) =>
    fact ? [[name, sourceOf(doubted(fact, elsewhere ?? unknown))]] : [],
  );
  const amendment = {
    ...(closing && { closing_date: closing.value }),
    ...(price && { sale_price: price.value }),
    ...(signed && { signed_on: signed.value }),
    steps,
  };
  const notes = [...(elsewhere ? [elsewhere] : []), ...remarks, ...form.notes];
  return {
    ok: true,
    reading: {
      form: nameOf(part),
      amendment,
      sources: Object.fromEntries(sources),
      notes,
      ...(other && { other_property: other }),
    },
  };
}
