/** The alternatives that a schema allows, each with one type. */
export function branchesOf(schema) {
  const union = schema.anyOf ?? schema.oneOf;
  if (union) return union.flatMap(branchesOf);
  return Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema];
}

/** A map has any keys, of which one stands for all. */
const keysOfMap = ({ propertyNames }) =>
  propertyNames.enum ?? [propertyNames.minLength ? 'member@example.com' : 'inspection'];

function childrenOf(schema) {
  if (schema.type === 'array') return [[0, schema.items ?? {}]];
  if (schema.propertyNames) return keysOfMap(schema).map((key) => [key, schema.additionalProperties]);
  return Object.entries(schema.properties ?? {}).filter(([, each]) => !each.readOnly && !each['x-ignored']);
}

function fieldsUnder(schema, path, parents) {
  return branchesOf(schema).flatMap((branch) =>
    childrenOf(branch).flatMap(([key, child]) => {
      const field = {
        path: [...path, key],
        parents: [...parents, branch],
        schema: child,
        required: branch.required?.includes(key) ?? false,
      };
      return [field, ...fieldsUnder(child, field.path, field.parents)];
    }),
  );
}

function fieldsOf({ parameters = [], requestBody }) {
  const body = requestBody?.content['application/json']?.schema;
  const given = parameters.map(({ in: part, name, schema, required }) => ({
    path: [part, name],
    parents: [{ type: 'object' }],
    schema,
    required,
  }));
  return [...given, ...(body ? fieldsUnder(body, ['body'], []) : [])].map((field) => ({
    ...field,
    part: field.path[0],
    /** As an error names it: `steps.0.title`. */
    label: field.path.slice(1).join('.'),
    /** Its own name, or for an item that of its list. */
    name: field.path.findLast((key) => typeof key === 'string'),
  }));
}

/** Each route of an OpenAPI document by a name such as `GET /contract`, with every field at every depth. */
export function routesIn({ paths }) {
  return Object.fromEntries(
    Object.entries(paths).flatMap(([path, operations]) =>
      Object.entries(operations).map(([method, operation]) => [
        `${method.toUpperCase()} ${path.replace(/^\/api/, '')}`,
        {
          fields: fieldsOf(operation),
          body: operation.requestBody?.content['application/json']?.schema,
          takesJson: Boolean(operation.requestBody?.content['application/json']),
          isPublic: operation.security.length === 0,
        },
      ]),
    ),
  );
}
