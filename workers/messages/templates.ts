import type { Contract } from '#domain/contracts/contract.ts';
import { BUILT_IN_TEMPLATES } from '#domain/messages/templates/built-in.ts';
import type { Template } from '#domain/messages/templates/template.ts';
import type { WorkerDependencies } from '../dependencies.ts';

/** The templates that someone can use on a contract, one for each id. */
export async function templatesFor(
  _deps: WorkerDependencies,
  _email: string,
  _contract: Contract,
): Promise<readonly Template[]> {
  return BUILT_IN_TEMPLATES;
}
