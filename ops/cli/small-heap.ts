import { setFlagsFromString } from 'node:v8';

/** For a command that walks the whole log and keeps little of it. V8 would let the heap grow to four times that. */
export const keepHeapSmall = (): void => setFlagsFromString('--heap-growing-percent=50');
