export type Still = 'landing' | 'logged-in' | 'logged-out';

function stillFor(pathname: string, isLoggedIn: boolean): Still {
  if (isLoggedIn) return 'logged-in';
  return pathname === '/' || pathname === '/landing' ? 'landing' : 'logged-out';
}

/** Fills the page from one of the templates of `stills/`, in the chosen colours, until the app replaces it. */
export function showStill(isLoggedIn: boolean): void {
  // Mantine keeps the choice here, and sets the same attribute once it runs.
  const chosen = localStorage.getItem('mantine-color-scheme-value');
  const isDark =
    chosen === 'dark' || (chosen !== 'light' && matchMedia('(prefers-color-scheme: dark)').matches);
  document.documentElement.dataset.mantineColorScheme = isDark ? 'dark' : 'light';

  const template = document.getElementById(`still-${stillFor(location.pathname, isLoggedIn)}`);
  // Vite's development server has none.
  if (!(template instanceof HTMLTemplateElement)) return;
  document.getElementById('root')?.append(template.content);
  for (const element of document.querySelectorAll<HTMLElement>('[data-style]'))
    element.style.cssText = element.dataset.style ?? '';
}
