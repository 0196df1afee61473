import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { startDouble } from './double.ts';

// The one that docker-compose.yml runs.
const IMAGE = 'eventstore/eventstore:24.10.14';
const PORT = 2113;

/** The URL of a log that is new and empty, whatever else the server holds. */
export function newLogUrl(serverUrl, streamPrefix = `test_${randomUUID().replaceAll('-', '')}`) {
  return `${serverUrl}${serverUrl.includes('?') ? '&' : '?'}streamPrefix=${streamPrefix}`;
}

/** Looks for an engine only where there is a sign of one. */
async function hasDocker() {
  if (!process.env.DOCKER_HOST && !existsSync('/var/run/docker.sock')) return false;
  const { getContainerRuntimeClient } = await import('testcontainers');
  return getContainerRuntimeClient().then(
    () => true,
    () => false,
  );
}

async function startContainer() {
  const { GenericContainer, Wait } = await import('testcontainers');
  const container = await new GenericContainer(IMAGE)
    .withEnvironment({ EVENTSTORE_INSECURE: 'true', EVENTSTORE_TELEMETRY_OPTOUT: 'true' })
    .withExposedPorts(PORT)
    .withWaitStrategy(Wait.forHttp('/health/live', PORT).forStatusCode(204))
    .start();
  return {
    url: `esdb://${container.getHost()}:${container.getMappedPort(PORT)}?tls=false`,
    stop: () => container.stop(),
  };
}

/** Long enough to pull the image. */
export const START_TIMEOUT_MS = 600_000;

/** What the tests can run on, each as `{name, start}`, where `start` gives `{url, stop}`. The double is always there. */
export async function testServers() {
  const double = { name: 'the EventStoreDB double', start: () => startDouble() };
  const url = process.env.EVENTSTORE_TEST_URL;
  if (url)
    return [double, { name: 'EventStoreDB at EVENTSTORE_TEST_URL', start: () => ({ url, stop() {} }) }];
  if (await hasDocker()) return [double, { name: 'EventStoreDB in a container', start: startContainer }];
  process.stderr.write(
    'No real EventStoreDB: EVENTSTORE_TEST_URL is not set and no Docker engine runs. Only the double is tested.\n',
  );
  return [double];
}
