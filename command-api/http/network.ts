import { isIPv6 } from 'node:net';

/** The rate-limit key for an IP address. An IPv6 subscriber owns a whole /64, so that counts as one. */
export function networkOf(ip: string): string {
  const withoutPort = ip.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  const address = withoutPort.replace(/^::ffff:(?=\d+\.)/i, '').replace(/%.*/, '');
  if (!isIPv6(address)) return address;
  // The URL parser normalizes IPv6 addresses.
  const canonical = new URL(`http://[${address}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = canonical.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return `${groups.slice(0, 4).join(':')}::/64`;
}
