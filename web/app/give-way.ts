/** Lets the browser draw, scroll and follow a link. A timer would wait a second in a hidden tab. */
export function giveWay(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
