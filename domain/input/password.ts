export const MAX_PASSWORD_LENGTH = 256;

export function isAcceptablePassword(password: string): boolean {
  return (
    password.length >= 8 &&
    password.length <= MAX_PASSWORD_LENGTH &&
    [/\d/, /\p{Lu}/u, /\p{Ll}/u].every((kind) => kind.test(password))
  );
}
