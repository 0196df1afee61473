import { refuse } from '#domain/decision.ts';
import { INVITATION } from '#domain/messages/templates/built-in.ts';
import { personInput } from '#domain/people/input.ts';
import { RequestRefused, unlessRefused } from '#workers/errors.ts';
import { templatesFor } from '#workers/messages/templates.ts';
import { decideMessage } from '#workers/messages/written/send.ts';
import { provideLink } from '#workers/people/links.ts';
import { INSTEAD, refuseMail } from '#workers/people/mail-link.ts';
import { changeActivity, idForRequest } from '../../contracts/change-activity.ts';
import type { Dependencies } from '../../dependencies.ts';
import { actorOf } from '../../http/actor.ts';
import type { Api } from '../../http/api.ts';
import { personOn } from '../../people/links/access.ts';
import { linkReply } from '../../people/links/schemas.ts';

export function inviteRoute(api: Api, deps: Dependencies): void {
  api.post(
    '/contract/links/invite',
    {
      schema: {
        tags: ['Client links'],
        summary: 'Mail a person their link',
        description: `It is a message from the caller, in the words of the template \`${INVITATION}\`.`,
        body: personInput,
        response: { 200: linkReply },
      },
    },
    async (request) => {
      const { email } = request.caller;
      const { contract, party } = await personOn(deps, request.body, request.caller);
      const refused = party.email
        ? await refuseMail(deps, contract, party.email)
        : refuse('invalid', `This person has no e-mail address. ${INSTEAD}`);
      if (refused) throw new RequestRefused(refused);
      const template = (await templatesFor(deps, email, contract)).find(({ id }) => id === INVITATION);
      if (!template) throw new Error('The invitation is built in.');

      const { url } = unlessRefused(await provideLink(deps, contract, party, actorOf(request.caller)));
      const message = {
        id: idForRequest(request, 'message', contract.id),
        contract_id: contract.id,
        person_ids: [party.id],
        subject: template.subject,
        body: template.body,
        template_id: INVITATION,
      };
      await changeActivity(deps, request, contract.id, (activity) =>
        decideMessage(deps, activity, email, message),
      );
      return { url };
    },
  );
}
