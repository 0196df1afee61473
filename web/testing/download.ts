import { resolveObjectURL } from 'node:buffer';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { vi } from 'vitest';
import { temporaryFolder } from '#ops/testing/temporary-folder.ts';
import { eventually, press } from './page.ts';

/** Presses a button, and gives the file that the page hands to the browser for saving. */
export async function download(where, button) {
  const saving = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {});
  try {
    await press(where, button);
    const [name, href] = await eventually(() => {
      const [link] = saving.mock.contexts;
      if (!link) throw new Error(`${button} downloaded nothing`);
      return [link.download, link.href];
    });
    const bytes = Buffer.from(await resolveObjectURL(href).arrayBuffer());
    const path = join(temporaryFolder(), name);
    await writeFile(path, bytes);
    return { name, path, bytes, text: bytes.toString() };
  } finally {
    saving.mockRestore();
  }
}
