import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { giveWay, HEAD_START_MS, letGoFirst, SLICE_MS } from './give-way.ts';

let now;
beforeAll(() => {
  now = performance.now();
});
beforeEach(() => {
  now += 1000;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
});
afterEach(() => {
  vi.runAllTimers();
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function arrive() {
  const response = new EventEmitter();
  letGoFirst(response);
  return () => response.emit('finish');
}

function longWork() {
  let goesOn = false;
  void giveWay().then(() => {
    goesOn = true;
  });
  return async () => {
    for (let turn = 0; turn < 5; turn++) await nextTurn();
    return goesOn;
  };
}

test('long work goes on when no request is under way', async () => {
  arrive()();
  expect(await longWork()()).toBe(true);
});

test('it waits until every request that is ahead of it has been answered', async () => {
  const [answerOne, answerOther] = [arrive(), arrive()];
  const goesOn = longWork();
  answerOne();
  expect(await goesOn()).toBe(false);
  answerOther();
  expect(await goesOn()).toBe(true);
});

test('a request that stays open holds it up for its head start only', async () => {
  arrive();
  const goesOn = longWork();
  vi.advanceTimersByTime(HEAD_START_MS - 1);
  expect(await goesOn()).toBe(false);
  vi.advanceTimersByTime(1);
  expect(await goesOn()).toBe(true);
});

test('on a server that is never idle, it gets one slice after each wait', async () => {
  const answer = arrive();
  const first = longWork();
  await first();
  arrive();
  answer();
  expect(await first()).toBe(true);
  expect(await longWork()()).toBe(true);
  now += SLICE_MS;
  expect(await longWork()()).toBe(false);
});
