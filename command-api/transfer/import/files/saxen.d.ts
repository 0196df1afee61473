// The package ships no types. These are the parts in use.
declare module 'saxen' {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      hook: 'openTag',
      handle: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): this;
    on(hook: 'closeTag' | 'cdata', handle: (nameOrText: string) => void): this;
    on(hook: 'text', handle: (text: string, decode: Decode) => void): this;
    write(xml: string): this;
    end(): void;
  }
}
