import { skipToken } from '@reduxjs/toolkit/query';
import { onlyZoneOf } from '#domain/places/states.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import { api } from '../server/api.ts';

const { useZipZoneQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    zipZone: build.query<{ time_zone: TimeZone }, { state: string; zipcode: string }>({
      query: (params) => ({ url: '/time-zone', params }),
    }),
  }),
});

/** The zone that an address points to. There is none while the ZIP code is half typed, or the server is being asked. */
export function useZipZone(state: string, zipcode: string): TimeZone | undefined {
  const only = onlyZoneOf(state);
  const [zip] = /^\d{5}/.exec(zipcode.trim()) ?? [];
  const { currentData } = useZipZoneQuery(state && zip && !only ? { state, zipcode: zip } : skipToken);
  return only ?? currentData?.time_zone;
}
