// What programs are written against, besides the API. Both are JSON Schemas, so that one check serves for all.
import { z } from 'zod';
import { settingsSchema } from '../../../settings/settings.ts';
import { startCommand } from '../../../testing/command.ts';

const helpOf = async (...command) => (await startCommand([...command, '--help'], {}).finished).stdout;

/** The entries under a heading of a help text, each on one line. */
function entriesUnder(heading, help) {
  const section = help.split('\n\n').find((each) => each.startsWith(`${heading}:`)) ?? '';
  return section
    .split(/\n {2}(?=\S)/)
    .slice(1)
    .map((entry) => entry.replace(/\n +/g, ' '));
}

function flagsIn(help) {
  return entriesUnder('Options', help).flatMap((entry) => {
    const [term] = entry.split('  ');
    const choices = /\(choices: ((?:"[^"]*"(?:, )?)+)/.exec(entry)?.[1].match(/(?<=")[\w-]+(?=")/g);
    const schema = /[<[]/.test(term)
      ? { type: 'string', ...(choices && { enum: choices }) }
      : { type: 'boolean' };
    return term.match(/(?<=^| )--?[\w-]+/g).map((flag) => [flag, schema]);
  });
}

export function describeCommand(help) {
  const [usage] = help.split('\n');
  const marks = usage.replace(/\[(?:options|command)\]/g, '').match(/[<[]/g) ?? [];
  const positional = marks.map((mark, index) => ({
    name: `argument ${index + 1}`,
    isRequired: mark === '<',
  }));
  return {
    type: 'object',
    properties: Object.fromEntries([
      ...flagsIn(help),
      ...positional.map(({ name }) => [name, { type: 'string' }]),
    ]),
    required: positional.filter(({ isRequired }) => isRequired).map(({ name }) => name),
  };
}

/** From the help of the built command, so that one which is written and not wired in counts as gone. */
export async function describeCommands() {
  const help = await helpOf();
  const names = entriesUnder('Commands', help).map((entry) => entry.split(' ')[0]);
  const commands = await Promise.all(
    names.filter((name) => name !== 'help').map(async (name) => [name, describeCommand(await helpOf(name))]),
  );
  return { type: 'object', properties: Object.fromEntries([...flagsIn(help), ...commands]) };
}

export const describeSettings = () => z.toJSONSchema(settingsSchema, { io: 'input' });
