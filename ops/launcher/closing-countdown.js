#!/usr/bin/env node
import { requireSupportedNode } from './node-version.js';

requireSupportedNode();
process.setSourceMapsEnabled(true);
await import(new URL('../../dist/server/main.js', import.meta.url).href);
