/** The build puts the file into the bundle, as a `data:` URL. */
declare module '*.ttf?inline' {
  const url: string;
  export default url;
}
