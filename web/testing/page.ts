// What a user does and sees. `where` is the page, an element of it, or a `part` of either.
import { setTimeout as nextTask } from 'node:timers/promises';
import { fireEvent, within } from '@testing-library/dom';
import { userEvent } from '@testing-library/user-event';
import { expect, vi } from 'vitest';

export const user = userEvent.setup({ pointerEventsCheck: 0, delay: null });

const elementOf = (where) => (typeof where === 'function' ? where() : where);

/** No style sheet is loaded, so only the markup can hide something. */
const isShown = (element) =>
  !element.closest('[hidden], [style*="display: none"], dialog:not([open])') &&
  !element.parentElement?.closest('details:not([open]) > :not(summary)');

/** Tries until `check` stops throwing, and gives its result. A failure shows the page's text. */
export const eventually = (check) =>
  vi.waitFor(check, { timeout: 20_000, interval: 40 }).catch((error) => {
    error.message += `\n\nThe page says: ${document.body.textContent}`;
    throw error;
  });

function matches(text, wanted) {
  const shown = text.replace(/\s+/g, ' ').trim();
  return typeof wanted === 'string' ? shown === wanted : wanted.test(shown);
}

function only(elements, description) {
  if (elements.length !== 1) throw new Error(`Found ${elements.length} of ${description}`);
  return elements[0];
}

/** The elements that now have this role, and this name if one is given. `options` are Testing Library's. */
export const all = (where, role, name?, options = {}) =>
  within(elementOf(where))
    .queryAllByRole(role, { name, hidden: true, ...options })
    .filter((element) => isShown(element) && !element.closest('[aria-hidden="true"]'));

/** The elements that now show this text. A string must be an element's whole text. */
export function allText(where, text) {
  const found = [];
  // One pass that keeps the innermost matches. Asking each element for its `textContent` is many times slower.
  function read(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    const before = found.length;
    let content = '';
    for (let child = node.firstChild; child; child = child.nextSibling) content += read(child);
    if (found.length === before && matches(content, text)) found.push(node);
    return content;
  }
  read(elementOf(where));
  return found.filter(isShown);
}

/** A place to look in, such as a region or a dialog. It is found anew at each use. */
export const part = (where, role, name?, options?) => () =>
  only(all(where, role, name, options), `the ${role} ${name ?? ''}`);

/** The same for a row or an item of a list, by some text in it. */
export const partWith = (where, role, text) => () =>
  only(
    all(where, role).filter((element) => allText(element, text).length > 0),
    `the ${role} with ${text}`,
  );

/** Waits for the one element with this role and name. */
export const find = (where, role, name?, options?) => eventually(part(where, role, name, options));

/** Waits until the text is on show. */
export const see = (where, text) =>
  eventually(() => {
    if (allText(where, text).length === 0) throw new Error(`Found no text ${text}`);
  });

/** Waits until nothing has this role and name. */
export const gone = (where, role, name?) => eventually(() => expect(all(where, role, name)).toHaveLength(0));

/** Waits until the address has this path, or matches this pattern. */
export const arriveAt = (path) =>
  eventually(() => expect(location.pathname)[typeof path === 'string' ? 'toBe' : 'toMatch'](path));

export const textsOf = (elements) => [...elements].map((element) => element.textContent);

/** The inputs that now have this label. Testing Library's query asks each for its `labels`, which is slow in jsdom. */
export function allFields(where, label) {
  const root = elementOf(where);
  const textOf = (id) => document.getElementById(id)?.textContent;
  const isNamed = (input) =>
    [
      input.getAttribute('aria-label'),
      input.getAttribute('aria-labelledby')?.split(' ').map(textOf).join(' '),
    ].some((name) => name && matches(name, label));
  const controls = [...root.querySelectorAll('label')]
    .filter((each) => matches(each.textContent, label))
    .map((each) => each.control);
  return [...root.querySelectorAll('input, select, textarea')].filter(
    (input) => (controls.includes(input) || isNamed(input)) && isShown(input),
  );
}

const labelled = (where, label) => () => only(allFields(where, label), `the field ${label}`);

/** Waits for the one input with this label. */
export const field = (where, label) => eventually(labelled(where, label));

/** Waits until a user could operate the element. */
const usable = (target) =>
  eventually(() => {
    const element = elementOf(target);
    const dialog = [...document.querySelectorAll('dialog[open]')].at(-1);
    if (element.closest('[disabled]')) throw new Error(`This is disabled: ${element.outerHTML}`);
    if (dialog && !dialog.contains(element)) throw new Error(`This is behind a dialog: ${element.outerHTML}`);
    return element;
  });

export async function click(target) {
  await user.click(await usable(target));
  await nextTask();
}

export const press = (where, name) => click(part(where, 'button', name));

export const follow = (where, name) => click(part(where, 'link', name));

/** Sets a checkbox or a radio button, by its label. */
export async function check(where, label, checked = true) {
  const input = await usable(labelled(where, label));
  if (input.checked !== checked) await click(input);
  await eventually(() => expect(input.checked, String(label)).toBe(checked));
}

export const uncheck = (where, label) => check(where, label, false);

async function choose(select, wanted) {
  const options = () => [...select.options].filter(({ value, text }) => [value, text].includes(wanted));
  const { value } = await eventually(() => only(options().slice(0, 1), `the option ${wanted}`));
  fireEvent.change(select, { target: { value } });
}

/** Fills inputs, each at one stroke, and picks options by their value or text. The keys are labels. */
export async function fill(where, values) {
  for (const [label, value] of Object.entries(values)) {
    const input = await usable(labelled(where, label));
    input.focus();
    if (input.tagName === 'SELECT') await choose(input, value);
    else fireEvent.input(input, { target: { value } });
    await nextTask();
  }
}

export async function expectFilled(where, values) {
  for (const [label, value] of Object.entries(values))
    await eventually(() => expect(labelled(where, label)().value, label).toBe(value));
}

export const chooseFromMenu = (page, name) =>
  click(() => only(allText(part(page, 'banner'), name), `the menu's entry ${name}`));

export async function logIn(page, { email, password }, role) {
  await find(page, 'heading', 'Login');
  await fill(page, { Role: role, Email: email, Password: password });
  await press(page, 'Login');
}
