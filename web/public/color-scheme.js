// Applies the saved theme before the page is drawn, so that the other theme does not flash while the app loads.
// Mantine's ColorSchemeScript does the same, but it is inline, which the content security policy forbids.
const savedScheme = localStorage.getItem('mantine-color-scheme-value');
if (savedScheme === 'light' || savedScheme === 'dark')
  document.documentElement.dataset.mantineColorScheme = savedScheme;
