import type { FastifySerializerCompiler } from 'fastify/types/schema.js';
import { z } from 'zod';

/**
 * Checks a reply against its schema, and leaves out whatever the schema does not name. The type provider's own
 * serializer does the same by `encode`, which zod cannot compile.
 */
export const serializeChecked: FastifySerializerCompiler<z.ZodType> = ({ schema }) => {
  let compiled: z.ZodType | undefined;
  return (reply) => {
    compiled ??= z.compile(schema);
    return JSON.stringify(compiled.parse(reply));
  };
};
