import type { FastifySerializerCompiler } from 'fastify/types/schema.js';
import { z } from 'zod';

/**
 * Validates a response against its schema, and strips fields that the schema lacks. The type provider's own
 * serializer does this with `encode`, which zod cannot compile.
 */
export const serializeChecked: FastifySerializerCompiler<z.ZodType> = ({ schema }) => {
  let compiled: z.ZodType | undefined;
  return (reply) => {
    compiled ??= z.compile(schema);
    return JSON.stringify(compiled.parse(reply));
  };
};
