export interface CaptchaProps {
  /** Called with the answer, and with '' when there is none any more. It must not change between renders. */
  onAnswer(token: string): void;
}
