/**
 * Signposts say which parts of the index a text may need, at a fraction of the signatures' own weight. Each is the hash
 * of an anchor, and no signature can match without one of its anchors. A chance hit only fetches a part in vain.
 */
import { LONG, SHORT } from '../../match/scanner.js';
import type { IndexedSignature } from '../../match/signature.js';
import { lettersAt, lettersOf } from '../../match/skeleton.js';

/** With 10,000 anchors, a text has a chance hit about once in 3,000 letters. */
const BITS = 26;

/** A step's lowest bits are random, and compress best apart from the rest: this many digits in base 32. */
const DIGITS = 4;
const LOW = 32 ** DIGITS;

/** Each part's sorted hashes, as the steps between them, which are shorter to write. */
export interface Signposts {
  /** For each part, its steps without their lowest bits. */
  high: number[][];
  /** Those bits, for one step after another. */
  low: string;
}

function hashAt(letters: string, from: number, length: number): number {
  let hash = length;
  for (let i = from; i < from + length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ letters.charCodeAt(i), 0x9e3779b1);
  return hash >>> (32 - BITS);
}

export function signpostsOf(parts: IndexedSignature[][]): Signposts {
  const steps = parts.map((signatures) => {
    const hashes = signatures.flatMap(({ message, anchors, short }) => {
      const length = short ? SHORT : LONG;
      return anchors.map((at) => hashAt(lettersAt(message, at, length), 0, length));
    });
    return [...new Set(hashes)].sort((a, b) => a - b).map((hash, i, all) => hash - (all[i - 1] ?? 0));
  });
  const digitsOf = (step: number): string => (step % LOW).toString(32).padStart(DIGITS, '0');
  return {
    high: steps.map((own) => own.map((step) => Math.floor(step / LOW))),
    low: steps.flat().map(digitsOf).join(''),
  };
}

export function partFinder({ high, low }: Signposts): (text: string) => number[] {
  const partsBy = new Map<number, number[]>();
  let read = 0;
  for (const [part, steps] of high.entries()) {
    let hash = 0;
    for (const step of steps) {
      hash += step * LOW + parseInt(low.slice(read, (read += DIGITS)), 32);
      partsBy.set(hash, [...(partsBy.get(hash) ?? []), part]);
    }
  }
  return (text) => {
    const letters = lettersOf(text);
    const found = new Set<number>();
    for (const length of [SHORT, LONG]) {
      for (let at = 0; at + length <= letters.length; at++) {
        partsBy.get(hashAt(letters, at, length))?.forEach((part) => found.add(part));
      }
    }
    return [...found];
  };
}
