import { z } from 'zod';

export const mapbox = z
  .object({
    // It goes to every browser, so a secret token in its place must never pass.
    MAPBOX_TOKEN: z
      .string()
      .regex(/^pk\.\S+$/, 'must be a public token, such as pk.abc123')
      .optional(),
  })
  .transform((env) => ({ mapboxToken: env.MAPBOX_TOKEN }));
