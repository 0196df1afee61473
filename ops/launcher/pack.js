// npm's `prepare` script, the only one that it runs both for `npm pack` and for an install from a git URL.
// It also runs after every `npm install` in a checkout, where building can wait until something is started.
import { realpathSync } from 'node:fs';
import { ensureBuilt } from '../build/build.js';
import { checkout, prepare } from './steps.js';

const { npm_command: command = '', npm_config_local_prefix: project = checkout } = process.env;
const packing = ['pack', 'publish', 'link'].includes(command) || realpathSync(project) !== checkout;

if (packing || process.env.npm_config_global === 'true') await prepare(ensureBuilt);
