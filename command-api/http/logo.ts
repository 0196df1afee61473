/** The paths of web/public/logo.svg, in a 64 by 64 box, for pages and PDFs that the server draws. */
export const LOGO_SHAPES = {
  ring: 'M32 11a21 21 0 1 1-20.3 15.6',
  house: 'M32 21.5l10 8.6v10.4h-7v-4.5a3 3 0 0 0-6 0v4.5h-7v-10.4z',
  dotColor: '#9fe0d5',
};
