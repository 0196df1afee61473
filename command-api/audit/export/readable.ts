import { describeFiles } from '#domain/audit/export/office-export.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { toCsv } from '../../http/csv.ts';
import type { OfficeRequest } from './contract-folder.ts';
import { ABSENCES, type IndexedContract } from './office-index.ts';

export const guide = (name: string, request: OfficeRequest, at: Instant, fingerprint: string): string =>
  `Closing Countdown: the records of ${name}, taken by ${request.by}, ${formatInstant(at, 'UTC')}.
This zip holds ${describeFiles(request)}.

transaction-log.csv  One line for each file: its people, price, dates and review. It opens in Excel.
checklists.csv       Each file's required documents and its others: which were approved, returned or waived, and by whom.
index.csv            Every file number that the office has issued, with its folder, or the reason that it has none.
files/               A folder for each file number. history.pdf and history.csv tell who changed what, and when.
                     history.json is the same history, signed. documents/ has each version that was not withdrawn.
brokerage.json       The office's own history: its members, its settings and its exports.
register.json        The file numbers, in the order in which they were issued.
index.json           The signed index, which covers everything else in this zip.
PROBLEMS.txt         Only there if something was damaged.

To check that nothing was altered, added or removed, with no server:

  closing-countdown verify THIS.zip --fingerprint FINGERPRINT

Get the fingerprint from the office, and not from this file, which anyone could have made. It should be
${fingerprint}.
`.replaceAll('\n', '\r\n');

export const indexTable = (contracts: readonly IndexedContract[]): string =>
  toCsv([
    ['File number', 'Address', 'Folder', 'Why it has none', 'Contract id'],
    ...contracts.map((each) =>
      each.status === 'included'
        ? [each.file_number, each.address, each.folder, null, each.contract_id]
        : [each.file_number, null, null, ABSENCES[each.status], each.contract_id],
    ),
  ]);
