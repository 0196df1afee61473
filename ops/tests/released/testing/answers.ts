/** A later release may word these better. */
const WORDING = ['sentence', 'why', 'explanation', 'error', 'label'];

/** Built-in plans belong to the release, and not to what was stored. */
const isBuiltInPlan = (item) => item?.steps && item.version === null;

function factsIn(value) {
  if (Array.isArray(value)) return value.filter((item) => !isBuiltInPlan(item)).map(factsIn);
  if (!(value instanceof Object)) return value;
  const kept = Object.entries(value).filter(([key]) => !WORDING.includes(key));
  return Object.fromEntries(kept.map(([key, each]) => [key, factsIn(each)]));
}

/**
 * Asks the API each `{as, get}`, and gives it back with its answer. Unlike the rows of a view, these stay the
 * same whatever becomes of the tables.
 */
export async function ask(app, questions, password) {
  const users = {};
  const answers = [];
  for (const { as, get } of questions) {
    users[as] ??= await app.signIn(as, password);
    const { status, body } = await users[as].get(get);
    answers.push({ as, get, status, body: factsIn(body) });
  }
  return answers;
}
