import type { FastifyContextConfig } from 'fastify';
import { z } from 'zod';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const READ_ONLY: JsonSchema = { readOnly: true, description: 'May be sent back unchanged' };
const IGNORED: JsonSchema = { 'x-ignored': true, description: 'Accepted, and not read' };

/** The original API specification's requests name the caller in these fields. We trust only the token. */
const CALLER_FIELDS = ['email', 'role', 'createdBy', 'updatedBy'];

const isSchema = (value: unknown): value is JsonSchema => value instanceof Object && !Array.isArray(value);

export function alternativesOf(schema: unknown): JsonSchema[] {
  if (!isSchema(schema)) return [];
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];
}

/** With an empty registry, every subschema is inlined, so there is no `$ref` to resolve. */
export function toJsonSchema(schema: unknown): JsonSchema {
  if (!(schema instanceof z.ZodType)) return { type: 'object', properties: {} };
  return z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any', metadata: z.registry() });
}

/** A field's path without array indexes: `steps.title`. */
export const fieldPathOf = (path: readonly string[]): string =>
  path.filter((name) => !/^\d+$/.test(name)).join('.');

/** The schema of every field that a write accepts. Request checks and the OpenAPI document both use it. */
export function acceptedBody(body: JsonSchema, config: FastifyContextConfig): JsonSchema {
  const ignored = [...CALLER_FIELDS, ...(config.ignored ?? [])];
  /** Forbids unknown fields in every object of `schema`, after adding `record`'s fields as read-only. */
  function close(schema: JsonSchema, record: unknown, path: string[]): JsonSchema {
    const twins = alternativesOf(record);
    const closed = { ...schema };
    for (const union of ['anyOf', 'oneOf'] as const)
      if (schema[union]) closed[union] = schema[union].map((each) => close(each, record, path));
    if (isSchema(schema.items))
      closed.items = close(schema.items, twins.find(({ items }) => items)?.items, path);
    if (isSchema(schema.additionalProperties))
      closed.additionalProperties = close(schema.additionalProperties, undefined, path);
    if (!schema.properties) return closed;

    const recorded = twins.find(({ properties }) => properties)?.properties ?? {};
    const claimed = path.length === 0 ? ignored.filter((name) => !name.includes('.')) : [];
    closed.properties = {};
    for (const [name, own] of Object.entries(schema.properties))
      closed.properties[name] = isSchema(own) ? close(own, recorded[name], [...path, name]) : own;
    for (const name of [...Object.keys(recorded), ...claimed])
      closed.properties[name] ??= ignored.includes(fieldPathOf([...path, name])) ? IGNORED : READ_ONLY;
    closed.additionalProperties ??= false;
    return closed;
  }
  return close(body, toJsonSchema(config.sentBack), []);
}
