import { expect, test } from 'vitest';
import { nodeComplaint } from './node-version.js';

test.each(['20.19.0', '22.12.0', '24.0.0'])('Node %s will do', (version) => {
  expect(nodeComplaint(version)).toBeUndefined();
});

test.each(['18.20.8', '20.9.0', '21.7.3', '22.11.0'])('Node %s is refused by name', (version) => {
  expect(nodeComplaint(version)).toContain(`this is Node ${version}`);
});
