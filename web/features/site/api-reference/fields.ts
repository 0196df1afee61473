import type { Schema, Schemas } from './document.ts';

export interface Field {
  name: string;
  schema: Schema;
  required: boolean;
}

/** What a value may be, with references followed and unions flattened. */
function formsOf(schema: Schema, schemas: Schemas): Schema[] {
  const named = schema.$ref && schemas[schema.$ref.split('/').at(-1) ?? ''];
  if (named) return formsOf(named, schemas);
  return (schema.anyOf ?? schema.oneOf)?.flatMap((each) => formsOf(each, schemas)) ?? [schema];
}

const valuesOf = ({ additionalProperties: values }: Schema): Schema | undefined =>
  typeof values === 'object' && Object.keys(values).length > 0 ? values : undefined;

function namesOf(form: Schema, schemas: Schemas): string[] {
  const choices = form.enum ?? ('const' in form ? [form.const] : undefined);
  if (choices) return choices.map((choice) => JSON.stringify(choice));
  const inner = form.items || (!form.properties && valuesOf(form));
  if (!inner) return [form.type ?? 'any'].flat().map((type) => (type === 'string' && form.format) || type);
  const held = typeOf(inner, schemas);
  return [`${form.items ? 'list' : 'map'} of ${held.includes(' | ') ? `(${held})` : held}`];
}

/** Such as `date | null`, or `list of object`. */
export function typeOf(schema: Schema, schemas: Schemas): string {
  return [...new Set(formsOf(schema, schemas).flatMap((form) => namesOf(form, schemas)))].join(' | ');
}

/** A bound beyond this is only the range of the number's type. */
const LARGEST_STATED = 2 ** 31 - 2;

function limitsOf({ maxLength, maxItems, minimum, maximum }: Schema): string[] {
  const stated = (bound: number | undefined, words: string): string[] =>
    bound === undefined || Math.abs(bound) > LARGEST_STATED
      ? []
      : [words.replace('#', bound.toLocaleString('en-US'))];
  return [
    ...stated(maxLength, 'up to # characters'),
    ...stated(maxItems, 'up to # items'),
    ...stated(minimum, 'at least #'),
    ...stated(maximum, 'at most #'),
  ];
}

export function rulesOf({ schema, required }: Field, schemas: Schemas): string[] {
  return [
    ...(required ? ['required'] : []),
    ...(schema.default === undefined ? [] : [`default ${JSON.stringify(schema.default)}`]),
    ...new Set(formsOf(schema, schemas).flatMap(limitsOf)),
  ];
}

export function descriptionOf(schema: Schema, schemas: Schemas): string | undefined {
  return [schema, ...formsOf(schema, schemas)].find(({ description }) => description)?.description;
}

/** The fields of an object, or of the objects in a list or a map. Of a union, those of all its forms. */
export function fieldsOf(schema: Schema, schemas: Schemas): Field[] {
  const forms = formsOf(schema, schemas).filter(({ type }) => type !== 'null');
  const fields = forms.flatMap((form): Field[] => {
    const inner = form.items || (!form.properties && valuesOf(form));
    if (inner) return fieldsOf(inner, schemas);
    return Object.entries(form.properties ?? {}).map(([name, own]) => ({
      name,
      schema: own,
      required: forms.every(({ required }) => required?.includes(name)),
    }));
  });
  return [...new Set(fields.map(({ name }) => name))].flatMap((name) => {
    const [first, ...others] = fields.filter((field) => field.name === name);
    if (!first || others.length === 0) return first ?? [];
    return { ...first, schema: { anyOf: [first, ...others].map((field) => field.schema) } };
  });
}

/** A write accepts these only so that a whole record can be sent back. */
export const isOnlyTolerated = ({ schema }: Field): boolean =>
  Boolean(schema.readOnly || schema['x-ignored']);
