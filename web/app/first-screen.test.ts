import { createMemoryRouter } from 'react-router-dom';
import { expect, test, vi } from 'vitest';
import { firstScreen } from './first-screen.ts';

test('a screen that comes after the wait has ended, but before React listens, still reaches React', async () => {
  let arrive;
  const code = new Promise((resolve) => {
    arrive = resolve;
  });
  const router = createMemoryRouter([{ path: '/', lazy: () => code }]);
  await firstScreen(router);
  arrive({ element: null });
  await vi.waitFor(() => expect(router.state.initialized).toBe(true));

  const react = vi.fn();
  router.subscribe(react);
  expect(react).toHaveBeenCalledWith(expect.objectContaining({ initialized: true }), expect.anything());
});
