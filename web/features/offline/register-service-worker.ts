/** Waits for the page to load, so that keeping the app for offline use never competes with showing it. */
export function registerServiceWorker(): void {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  // A browser may refuse, as in a private window. The app then works as before, but not offline.
  const register = (): void => void navigator.serviceWorker.register('/sw.js').catch(() => {});
  const soon = (): void => void setTimeout(register, 1000);
  if (document.readyState === 'complete') soon();
  else window.addEventListener('load', soon, { once: true });
}
