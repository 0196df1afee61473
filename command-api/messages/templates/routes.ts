import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { type Decision, refuse, refuseField } from '#domain/decision.ts';
import { startAutomatic, stopAutomatic } from '#domain/messages/templates/automatic.ts';
import { teamsTemplate } from '#domain/messages/templates/in-force.ts';
import {
  automaticInput,
  removeTemplateInput,
  saveTemplateInput,
  teamOf,
} from '#domain/messages/templates/input.ts';
import type { Library, LibraryEvent, LibraryName } from '#domain/messages/templates/library.ts';
import { MAX_TEMPLATES, removeTemplate, saveTemplate } from '#domain/messages/templates/save-template.ts';
import { loadAccountOrFail } from '#event-store/repositories.ts';
import type { Executed } from '#event-store/repository.ts';
import { libraryIdOf, loadLibraries } from '#workers/messages/templates.ts';
import { openContract } from '../../contracts/access.ts';
import { idForRequest } from '../../contracts/change-activity.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Api } from '../../http/api.ts';
import { dispatch } from '../../http/dispatch.ts';
import { editableLibrary, requireOnTeam } from './access.ts';
import { fingerprintOf, listTemplates } from './list-templates.ts';
import { savedTemplateReply, templatesReply } from './schemas.ts';

const tags = ['Templates'];

type Decide = (library: Library | null) => Decision<LibraryEvent> | Promise<Decision<LibraryEvent>>;

export function templateRoutes(api: Api, deps: Dependencies): void {
  function changeLibrary(
    request: FastifyRequest,
    name: LibraryName,
    decide: Decide,
  ): Promise<Executed<Library | null>> {
    const actsForAgent = name.scope === 'team' && name.owner !== request.caller.email;
    return dispatch(
      request,
      { repository: deps.libraries, id: libraryIdOf(name), views: deps.views },
      { actingFor: () => (actsForAgent ? name.owner : null), decide },
    );
  }

  api.get(
    '/templates',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "The caller's templates, those of an agent's team and brokerage, and the built-in ones",
        querystring: z.object({
          contract_id: contractId
            .optional()
            .describe("Means that contract's agent, whatever `agent_email` says"),
          agent_email: teamOf,
          replaced: z
            .enum(['too'], 'replaced can only be too')
            .optional()
            .describe('Also lists those that are not in force, so an id can come several times'),
        }),
        response: { 200: templatesReply },
      },
    },
    async ({ query, caller }) => {
      const { email } = caller;
      const agent = query.contract_id
        ? (await openContract(deps, query.contract_id, caller, 'edit')).contract.agent.email
        : (query.agent_email ?? email);
      await requireOnTeam(deps, agent, email);
      const list = await listTemplates(deps, agent, email);
      return { ...list, Items: list.Items.filter(({ in_force }) => in_force || query.replaced) };
    },
  );

  api.post(
    '/template',
    {
      schema: {
        tags,
        summary: 'Save a new template, or a change to one',
        description: `A library holds up to ${MAX_TEMPLATES}. An unknown merge field, or text that looks like wiring instructions, gives 400. The template \`invitation\` must hold \`{{link}}\`, and no step's field.`,
        body: saveTemplateInput,
        response: { 200: savedTemplateReply },
      },
    },
    async (request) => {
      const { template_id, name, subject, body, to, version = null } = request.body;
      const owner = await editableLibrary(deps, request.caller.email, request.body);
      const id = template_id ?? idForRequest(request, 'template', libraryIdOf(owner));
      const done = await changeLibrary(request, owner, (library) =>
        saveTemplate(library, owner, { id, name, subject, body, to }, version),
      );
      // A repeated request must not be given the version of a later edit, which it has not seen.
      return {
        template_id: id,
        version: Math.min(done.version, done.state?.templates.get(id)?.version ?? done.version),
      };
    },
  );

  api.post(
    '/template/remove',
    {
      schema: {
        tags,
        summary: 'Remove a saved template. If it took the place of another, that one is back',
        body: removeTemplateInput,
        response: { 200: z.object({}) },
      },
    },
    async (request) => {
      const { template_id, version } = request.body;
      const owner = await editableLibrary(deps, request.caller.email, request.body);
      await changeLibrary(request, owner, (library) => removeTemplate(library, template_id, version));
      return {};
    },
  );

  api.patch(
    '/template/automatic',
    {
      schema: {
        tags,
        summary: "Send a template's drafts without review on a team's contracts, or stop that",
        description:
          "They go in the caller's name, on the contracts that the caller works on, and only drafts that come from now on. It pauses if the template's words or addressees change, or the caller leaves the team. Anyone on the team can stop it.",
        body: automaticInput,
        response: { 200: z.object({}) },
      },
    },
    async (request) => {
      const { email } = request.caller;
      const { template_id, automatic, fingerprint } = request.body;
      const owner = await editableLibrary(deps, email, { ...request.body, scope: 'team' });
      await changeLibrary(request, owner, async (team) => {
        if (!automatic) return stopAutomatic(team, template_id);
        if (!fingerprint) return refuseField('fingerprint', 'fingerprint is required to turn it on');
        const libraries = { ...(await loadLibraries(deps, owner.owner, null)).libraries, team };
        const template = teamsTemplate(libraries, template_id);
        const agent = await loadAccountOrFail(deps.accounts, owner.owner);
        if (!template || !agent) return refuse('not-found', 'The team has no such template');
        return fingerprint === fingerprintOf(template)
          ? startAutomatic(libraries, template, agent, email)
          : refuseField(
              'fingerprint',
              'This template has changed since you looked at it. Read it again',
              'conflict',
            );
      });
      return {};
    },
  );
}
