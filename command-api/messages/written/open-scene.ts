import type { MessageScene } from '#domain/messages/readers.ts';
import { loadScene } from '#workers/messages/written/scene.ts';
import { editableContract } from '../../contracts/access.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Caller } from '../../http/api.ts';

/** What the caller would write a message in. Throws unless they may. */
export async function openScene(
  deps: Dependencies,
  contractId: string,
  caller: Caller,
): Promise<MessageScene> {
  await editableContract(deps, contractId, caller);
  return loadScene(deps, contractId, caller.email);
}
