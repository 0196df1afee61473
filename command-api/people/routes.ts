import { addPerson, editPerson, removePerson } from '#domain/people/change-people.ts';
import { readmit } from '#domain/people/disown.ts';
import {
  newPersonInput,
  personEditInput,
  personInput,
  progressInput,
  readmissionInput,
} from '#domain/people/input.ts';
import { updateProgress } from '#domain/people/update-progress.ts';
import { MAX_SUGGESTIONS, suggestContacts } from '#projections/people/suggest-contacts.ts';
import { workloadOf } from '#projections/teams/workload.ts';
import { openContract } from '../contracts/access.ts';
import { changeContract } from '../contracts/change-contract.ts';
import { savedReply } from '../contracts/schemas.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { listReply } from '../http/schemas.ts';
import { suggestion, suggestionsQuery } from './schemas.ts';

const tags = ['People'];
const response = { 200: savedReply };

export function peopleRoutes(api: Api, deps: Dependencies): void {
  api.post(
    '/contract/people',
    {
      config: { key: 'write' },
      schema: { tags, summary: 'Add a person to a contract', body: newPersonInput, response },
    },
    (request) =>
      changeContract(deps, request, request.body.contract_id, (contract, context) =>
        addPerson(contract, request.body, context),
      ),
  );

  api.patch(
    '/contract/people',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: "Change a person's particulars, their reminders, or their right to update steps",
        description: 'Absent means unchanged and null clears.',
        body: personEditInput,
        response,
      },
    },
    (request) =>
      changeContract(deps, request, request.body.contract_id, (contract, context) =>
        editPerson(contract, request.body, context),
      ),
  );

  api.post(
    '/contract/people/remove',
    {
      config: { key: 'write' },
      schema: { tags, summary: 'Take a person off a contract', body: personInput, response },
    },
    (request) =>
      changeContract(deps, request, request.body.contract_id, (contract, context) =>
        removePerson(contract, request.body.person_id, context),
      ),
  );

  api.post(
    '/contract/people/readmit',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Give access back to an address whose reader said "This is not me"',
        body: readmissionInput,
        response,
      },
    },
    (request) =>
      changeContract(deps, request, request.body.contract_id, (contract, context) =>
        readmit(contract, request.body.email, context),
      ),
  );

  api.patch(
    '/contract/progress',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: "As the other side's agent, set a step's status or comments",
        body: progressInput,
        response,
      },
    },
    (request) =>
      changeContract(
        deps,
        request,
        request.body.contract_id,
        (contract, context) => updateProgress(contract, request.body, context),
        { inOwnName: true },
      ),
  );

  api.get(
    '/people/suggestions',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: `Up to ${MAX_SUGGESTIONS} people from the contracts that the caller works on`,
        description: "Buyers, sellers and other contacts come only from contracts of this contract's agent.",
        querystring: suggestionsQuery,
        response: { 200: listReply(suggestion) },
      },
    },
    async ({ query, caller }) => {
      const { contract } = await openContract(deps, query.contract_id, caller, 'edit');
      const workload = await workloadOf(deps, caller.email);
      return {
        Items: await suggestContacts(deps.db, { agent: contract.agent.email, workload }, query),
        next: null,
      };
    },
  );
}
