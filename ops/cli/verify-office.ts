import type { IndexedContract } from '#command-api/audit/export/office-index.ts';
import { describeFiles } from '#domain/audit/export/office-export.ts';
import { type OfficeExport, withOfficeExport } from '../verify/office/read-office.ts';
import { verifyOffice } from '../verify/office/verify-office.ts';
import { counted, print } from './console.ts';
import { failed, onLiveLog, printAssurances, printPlain, type VerifyOptions } from './verifying.ts';

function printHeading(index: OfficeExport['index']): void {
  printPlain(`Records of ${index.brokerage_name}: ${describeFiles(index)}`);
  printPlain(`Exported by ${index.exported_by} at ${index.exported_at}`);
  print(`Signer's fingerprint: ${index.signer.fingerprint}`);
}

export function checkOffice(path: string, options: VerifyOptions): Promise<void> {
  return withOfficeExport(path, options.fingerprint, async (office) => {
    const { index } = office;
    if (index.isSigned) printHeading(index);
    const { events, documents, faults } = await (options.againstLog
      ? onLiveLog(({ store }, signal) => verifyOffice(office, printPlain, { store, signal }))
      : verifyOffice(office, printPlain));
    if (faults > 0) throw failed(faults);

    const countOf = (wanted: IndexedContract['status']): number =>
      index.contracts.filter(({ status }) => status === wanted).length;
    const [released, outside] = [countOf('released'), countOf('outside-period')];
    print(
      `Verified ${counted(countOf('included'), 'contract')} and ${counted(documents, 'document')}: every file has the SHA-256 that was signed, and none was added or removed.`,
    );
    if (released > 0)
      print(`The zip leaves out ${counted(released, 'contract')} that the office has released.`);
    if (outside > 0) print(`The zip leaves out ${counted(outside, 'contract')} outside its period.`);
    print(`Verified ${counted(events, 'event')}: the signatures match, and every chain is intact.`);
    printAssurances(options);
  });
}
