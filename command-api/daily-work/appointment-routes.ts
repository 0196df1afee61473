import { z } from 'zod';
import { toAppointmentRecord } from '#domain/contracts/appointment-record.ts';
import { attendedBy, byStart } from '#domain/contracts/attendance.ts';
import { contractId } from '#domain/contracts/input.ts';
import { partiesShownTo } from '#domain/contracts/shown-record.ts';
import {
  bookAppointment,
  cancelAppointment,
  changeAppointment,
  MAX_APPOINTMENTS,
} from '#domain/daily-work/appointments/commands.ts';
import {
  appointmentEditInput,
  appointmentInput,
  newAppointmentInput,
} from '#domain/daily-work/appointments/input.ts';
import { toInternalRecord } from '#domain/daily-work/appointments/internal-record.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { INVITATIONS_AN_INBOX } from '#workers/daily-work/queue-appointment-mail.ts';
import { openToRead } from '../contracts/access.ts';
import { changeActivity, idForRequest } from '../contracts/change-activity.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { listReply } from '../http/schemas.ts';
import { appointmentReply, savedAppointmentReply } from './appointment-schemas.ts';

const tags = ['Daily work'];

export function appointmentRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/contract/appointments',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "A contract's appointments, earliest first",
        description: 'Its team and broker get all of them, and anyone else those that they are on.',
        querystring: z.object({ contract_id: contractId }),
        response: { 200: listReply(appointmentReply) },
      },
    },
    async ({ query: { contract_id: id }, caller }) => {
      const { contract: stored, relation, rights } = await openToRead(deps, id, caller);
      const [{ appointments }, account] = await Promise.all([
        deps.activities.load(id),
        loadAccount(deps.accounts, stored.agent.email),
      ]);
      const agent = { ...stored.agent, name: stored.agent.name ?? account?.name ?? null };
      const contract = { ...stored, agent, parties: partiesShownTo(stored, relation, account) };
      const facts = { contract, team: account?.team ?? [], now: deps.clock() };
      const Items = rights.includes('internal')
        ? byStart(appointments).map((each) => toInternalRecord(each, facts))
        : attendedBy({ email: caller.email }, appointments, contract).map((each) =>
            toAppointmentRecord(each, contract),
          );
      return { Items, next: null };
    },
  );

  api.post(
    '/contract/appointment',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Book an appointment, and send its people a calendar invitation',
        description: `Invitations follow every change to it, to its people and to the contract, until it is over. One inbox gets at most ${INVITATIONS_AN_INBOX} a day from one agent. A contract can have ${MAX_APPOINTMENTS} appointments, and they do not change its version.`,
        body: newAppointmentInput,
        response: { 201: savedAppointmentReply },
      },
    },
    async (request, reply) => {
      const { contract_id } = request.body;
      const id = idForRequest(request, 'appointment', contract_id);
      await changeActivity(deps, request, contract_id, (activity, context) =>
        bookAppointment(activity, { ...request.body, id }, context),
      );
      return reply.code(201).send({ contract_id, appointment_id: id });
    },
  );

  api.patch(
    '/contract/appointment',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Change an appointment, or who is on it',
        body: appointmentEditInput,
        response: { 200: savedAppointmentReply },
      },
    },
    async (request) => {
      const { contract_id, appointment_id } = request.body;
      await changeActivity(deps, request, contract_id, (activity, context) =>
        changeAppointment(activity, request.body, context),
      );
      return { contract_id, appointment_id };
    },
  );

  api.post(
    '/contract/appointment/cancel',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: "Cancel an appointment, and take it out of its people's calendars",
        body: appointmentInput,
        response: { 200: savedAppointmentReply },
      },
    },
    async (request) => {
      await changeActivity(deps, request, request.body.contract_id, (activity) =>
        cancelAppointment(activity, request.body),
      );
      return request.body;
    },
  );
}
