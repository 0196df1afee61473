import type { Saved } from '#command-api/contracts/schemas.ts';
import type { Appointment, SavedAppointment } from '#command-api/daily-work/appointment-schemas.ts';
import type {
  AppointmentEdit,
  AppointmentFields,
  AppointmentIds,
} from '#domain/daily-work/appointments/input.ts';
import type { NewPerson } from '#domain/people/input.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import type { List } from '#web/shared/api/pages.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

// Also after a failure, since a write whose answer was lost may have been stored.
const invalidatesTags = ['Contract', 'ContractList'] as const;

export const {
  useAppointmentsQuery,
  useLazyAppointmentsQuery,
  useBookAppointmentMutation,
  useChangeAppointmentMutation,
  useCancelAppointmentMutation,
  useAddGuestMutation,
} = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    appointments: build.query<Appointment[], string>({
      query: (contract_id) => ({ url: '/contract/appointments', params: { contract_id } }),
      transformResponse: ({ Items }: List<Appointment>) => Items,
      providesTags: ofItsContract,
    }),
    bookAppointment: build.mutation<SavedAppointment, Keyed<AppointmentFields & { contract_id: string }>>({
      query: write('POST', '/contract/appointment'),
      invalidatesTags,
    }),
    changeAppointment: build.mutation<SavedAppointment, Keyed<AppointmentEdit>>({
      query: write('PATCH', '/contract/appointment'),
      invalidatesTags,
    }),
    cancelAppointment: build.mutation<SavedAppointment, Keyed<AppointmentIds>>({
      query: write('POST', '/contract/appointment/cancel'),
      invalidatesTags,
    }),
    addGuest: build.mutation<Saved, Keyed<NewPerson>>({ query: write('POST', '/contract/people') }),
  }),
});
