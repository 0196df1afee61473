import { z } from 'zod';

export const mapbox = z
  .object({
    // This is sent to every browser, so a secret token must be rejected.
    MAPBOX_TOKEN: z
      .string()
      .regex(/^pk\.\S+$/, 'must be a public token, such as pk.abc123')
      .optional(),
  })
  .transform((env) => ({ mapboxToken: env.MAPBOX_TOKEN }));
