import { randomUUID } from 'node:crypto';
import { SAMPLE_CONTRACT } from '#ops/testing/client.ts';
import { requestsOf } from './requests.ts';

const HEADINGS = 'Address,City,State,Zip,Acceptance date,Closing date';
const street = () => `${Number.parseInt(randomUUID().slice(0, 4), 16)} Imported Ln`;
const spreadsheet = (closing) =>
  Buffer.from(`${HEADINGS}\n${street()},Mesa,AZ,85201,2027-03-01,${closing}\n`);

export function transferExamples(office) {
  const { forAgent } = requestsOf(office);

  return {
    'POST /import': () => ({ query: forAgent(), body: spreadsheet('2027-04-09') }),
    'POST /import/refused': () => ({ query: forAgent(), body: spreadsheet('soon') }),
    'POST /import/rows': () => ({
      query: forAgent(),
      body: { rows: [{ line: 2, values: { ...SAMPLE_CONTRACT, address: street() } }] },
    }),
  };
}
