/**
 * Why this version of Node is unsupported, if it is. Versions 21 to 22.11 are excluded by Vite, and by
 * packages that `require` ES modules.
 * @param {string} version
 * @returns {string | undefined}
 */
export function nodeComplaint(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if ((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22) return undefined;
  return `Closing Countdown needs Node 20.19, or 22.12 or later, and this is Node ${version}. Get it from https://nodejs.org.`;
}

/** @returns {void} */
export function requireSupportedNode() {
  const complaint = nodeComplaint(process.versions.node);
  if (!complaint) return;
  console.error(complaint);
  process.exit(1);
}
