import { merge, type Span } from '../log/mapped.js';
import type { Scanner } from './scanner.js';
import { CODES } from './skeleton.js';

/** Anchors for the errors that have no signature. */
export const MARKERS = ['error', 'excep', 'asser', 'fatal', 'faile', 'kille', 'abort', 'panic', 'exitc'];

/** An input up to this size is read whole. */
const SMALL = 200_000;
/** Of a larger one: its two ends, and up to `BUDGET` characters around the lines that hold an anchor. */
const HEAD = 4_000;
const TAIL = 64_000;
const BUDGET = 300_000;
const TRACEBACK_BEFORE = 6_000;
const BEFORE = 200;
const AFTER = 1_500;
/** How many different lines to keep, from the start and from the end, for each marker and each other anchor. */
const PER_MARKER = 30;
const PER_ANCHOR = 2;
/** An endless line is taken in pieces, which reach this far on either side of an anchor. */
const HALF_LINE = 400;
const MOST_KINDS = 20_000;
const CHUNK = 1 << 22;

/** The lines of a log that differ only in their numbers. */
export interface Repeats {
  first: number;
  last: number;
  count: number;
  ranks: Set<number>;
}

export interface Skimmed {
  /** The parts that deserve a careful reading. */
  parts: Span[];
  /** The repeats of the line at this offset, in the whole input. Nothing where the input was read whole. */
  repeatsAt(at: number): Repeats | undefined;
}

export const isSmall = (input: string): boolean => input.length <= SMALL;

const isBreak = (unit: number): boolean => unit === 10 || unit === 13;

function lineAround(input: string, at: number, floor = 0): Span {
  let start = at;
  let end = at;
  for (const limit = Math.max(floor, at - HALF_LINE); start > limit && !isBreak(input.charCodeAt(start - 1));) start--;
  for (const limit = Math.min(input.length, at + HALF_LINE); end < limit && !isBreak(input.charCodeAt(end));) end++;
  return { start, end };
}

function fingerprint(input: string, { start, end }: Span): number {
  let hash = 0;
  for (let i = start; i < end; i++) {
    const code = CODES[input.charCodeAt(i) & 127]!;
    if (code > 0 && code <= 26) hash = (Math.imul(hash, 31) + code) & 0x3fffffff;
  }
  return hash;
}

/** Takes from each anchor's lines in turn, last and first, so that a noisy anchor cannot crowd out the others. */
function chooseParts(input: string, queues: Repeats[][]): Span[] {
  const parts = [
    { start: 0, end: HEAD },
    { start: input.length - TAIL, end: input.length },
  ];
  const taken = new Set<number>();
  let budget = BUDGET;
  for (let depth = 0; depth < 2 * PER_MARKER; depth++) {
    for (const queue of queues) {
      const lines = queue.at(depth % 2 ? depth >> 1 : -1 - (depth >> 1));
      for (const at of lines ? [lines.first, lines.last] : []) {
        if (budget <= 0 || taken.has(at) || at > input.length - TAIL + TRACEBACK_BEFORE) continue;
        taken.add(at);
        const before = /(?:Error|Exception)\b/.test(input.slice(at, at + HALF_LINE)) ? TRACEBACK_BEFORE : BEFORE;
        parts.push({ start: Math.max(0, at - before), end: Math.min(input.length, at + AFTER) });
        budget -= before + AFTER;
      }
    }
  }
  return merge(
    parts.map(({ start, end }) => ({ start: lineAround(input, start).start, end: lineAround(input, end).end })),
  );
}

/** Picks out the parts of a large input that hold messages. The scanner's first anchors are the `MARKERS`. */
export function skim(input: string, scanner: Scanner, onProgress?: (fraction: number) => void): Skimmed {
  if (isSmall(input)) return { parts: [{ start: 0, end: input.length }], repeatsAt: () => undefined };
  const kinds = new Map<number, Repeats>();
  const queues = new Map<number, Repeats[]>();
  let line: Span = { start: 0, end: 0 };
  let repeats: Repeats;

  const note = (anchor: number, end: number): void => {
    if (end > line.end) {
      line = lineAround(input, end, line.end);
      const key = fingerprint(input, line);
      repeats = kinds.get(key) ?? { first: line.start, last: 0, count: 0, ranks: new Set() };
      if (repeats.count++ === 0 && kinds.size < MOST_KINDS) kinds.set(key, repeats);
      repeats.last = line.start;
      const rank = /\[rank ?(\d+)\]/i.exec(input.slice(line.start, Math.min(line.end, line.start + 120)));
      if (rank) repeats.ranks.add(Number(rank[1]));
    }
    let queue = queues.get(anchor);
    if (!queue) queues.set(anchor, (queue = []));
    if (queue.at(-1) === repeats || (repeats.count > 1 && queue.includes(repeats))) return;
    const quota = anchor < MARKERS.length ? PER_MARKER : PER_ANCHOR;
    if (queue.push(repeats) > 2 * quota) queue.splice(quota, 1);
  };

  for (let from = 0; from < input.length; from += CHUNK) {
    onProgress?.(from / input.length);
    scanner.scan(input, Math.max(0, from - 100), Math.min(input.length, from + CHUNK), note);
  }
  const markersFirst = [...queues].sort(([a], [b]) => a - b).map(([, queue]) => queue);
  return {
    parts: chooseParts(input, markersFirst),
    repeatsAt: (at) => kinds.get(fingerprint(input, lineAround(input, at))),
  };
}
