import type { HtmlTagDescriptor, Plugin, Rolldown } from 'vite';

const APP = /app[\\/]main\.tsx$/;
const FONT = /-common-[\w-]+\.woff2$/;

const link = (attrs: HtmlTagDescriptor['attrs']): HtmlTagDescriptor => ({
  tag: 'link',
  attrs: { ...attrs, crossorigin: true },
  injectTo: 'head',
});

/** Names in the page what every screen needs. A browser would learn of each only from the file before it. */
export function headStart(): Plugin {
  return {
    name: 'head-start',
    apply: 'build',
    transformIndexHtml(html, { bundle = {} }): HtmlTagDescriptor[] {
      const chunks = Object.values(bundle).filter(
        (file): file is Rolldown.OutputChunk => file.type === 'chunk',
      );
      const app = chunks.find(({ moduleIds }) => moduleIds.some((id) => APP.test(id)));
      if (!app) throw new Error(`No chunk holds ${APP}.`);
      const libraries = app.imports.filter((name) => !html.includes(name));
      // The still needs only the entry, the styles and the fonts, so those go first.
      const script = { rel: 'modulepreload', fetchpriority: 'low' };
      return [
        ...libraries.map((name) => link({ ...script, href: `/${name}`, 'data-library': true })),
        link({ ...script, href: `/${app.fileName}` }),
        ...[...(app.viteMetadata?.importedCss ?? [])].map((name) =>
          link({ rel: 'stylesheet', href: `/${name}` }),
        ),
        ...Object.keys(bundle)
          .filter((name) => FONT.test(name))
          .map((name) => link({ rel: 'preload', as: 'font', type: 'font/woff2', href: `/${name}` })),
      ];
    },
  };
}
