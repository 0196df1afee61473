export { ensureChromium as setup } from '../../launcher/install-chromium.js';
