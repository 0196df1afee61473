import type { MessageScene } from '#domain/messages/readers.ts';
import { loadScene } from '#workers/messages/written/scene.ts';
import { editableContract } from '../../contracts/access.ts';
import type { Dependencies } from '../../dependencies.ts';

/** What `email` would write a message in. Throws unless they may. */
export async function openScene(
  deps: Dependencies,
  contractId: string,
  email: string,
): Promise<MessageScene> {
  await editableContract(deps, contractId, email);
  return loadScene(deps, contractId, email);
}
