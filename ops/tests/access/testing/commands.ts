// Each command changes the product over HTTP, and the model beside it.
import { contractCommands } from './commands/contracts.ts';
import { dailyWorkCommands } from './commands/daily-work.ts';
import { documentCommands } from './commands/documents.ts';
import { messageCommands } from './commands/messages.ts';
import { officeCommands } from './commands/office.ts';
import { peopleCommands } from './commands/people.ts';
import { stepCommands } from './commands/steps.ts';
import { toolsOn } from './commands/tools.ts';

const FEATURES = [
  contractCommands,
  peopleCommands,
  officeCommands,
  stepCommands,
  dailyWorkCommands,
  documentCommands,
  messageCommands,
];

/**
 * Gives, for each kind of command, every way in which it can be given now. A way is `{on, run}`, where `on` holds
 * what was chosen. `run` may give `admits(who, marker)`: the only old secrets that anyone may gain by it.
 */
export function commandsOn(stage, pick) {
  const tools = toolsOn(stage, pick);
  return Object.assign({}, ...FEATURES.map((commandsOf) => commandsOf(tools)));
}
