import type { Span } from '../log/mapped.js';
import type { Edge, Pattern } from './pattern.js';

/** What a cut message must keep of its template: this many letters, and this share unless it keeps `PLENTY`. */
const DISTINCTIVE = 24;
const SHARE = 0.4;
const PLENTY = 36;
/** This many where no ellipsis or last comma marks the cut, since it may be a shorter message of its own. */
const DISTINCTIVE_IF_WHOLE = 30;

/** With this share of a template there, what is missing is its numbers and the small words between them. */
const NEARLY_ALL = 0.85;

/** Whether a message is retold without its particulars, whatever follows it. */
export const lacksOnlyParticulars = (kept: number, { size }: Pattern): boolean =>
  kept >= Math.max(DISTINCTIVE_IF_WHOLE, size * NEARLY_ALL);

/** Whether the text stands where numbers were, as in a retelling: nothing, or `(xxx)`, `N` and the like. */
export const isBlanked = (text: string): boolean => /^\W{0,8}(?:(?:x{1,8}|[yzn])\W{1,8}){0,6}$/i.test(text);

const CUT_AFTER = /^[^\w\n]{0,8}?(?:(?<![:,])\n|\n\s*$|$|\.\.\.|…|[\u2e80-\ud7ff]|["`]\s*(?:\n|$))/;
const CUT_BEFORE = /(?:^|\n\s*\n|\.\.\.|…|[\u2e80-\ud7ff])[^\w\n]{0,8}$/;

export const cutsAfter = (text: string, at: number): boolean => CUT_AFTER.test(text.slice(at, at + 24));
export const cutsBefore = (text: string, at: number): boolean => CUT_BEFORE.test(text.slice(Math.max(0, at - 24), at));

/** On which sides a match is whole. */
export interface Sides {
  left: boolean;
  right: boolean;
}

/** Whether what is left of a cut message tells it from every other. */
export function isDistinctive(
  text: string,
  kept: Span & { size: number },
  { runs, gaps, size }: Pattern,
  whole: Sides,
): boolean {
  const { start, end } = kept;
  const [first, last] = [runs[0]!, runs.at(-1)!];
  const isName = (edge: Edge): boolean => edge === 'name' || edge === 'underscore';
  // A quoted name or a number at an end is what sets a message apart from its neighbours.
  if (!whole.right && gaps.at(-1)!.holes.length === 0 && (isName(last.right) || /\d$/.test(last.letters))) return false;
  if (!whole.left && gaps[0]!.holes.length === 0 && isName(first.left)) return false;
  // What starts with a class is a message of its own, and not the end of a longer one that quotes it.
  if (!whole.left && /^\w*(?:Error|Exception): /.test(text.slice(start, start + 60))) return false;
  const marked = /\.\.\.|…/.test(text.slice(Math.max(0, start - 4), start) + text.slice(end, end + 5));
  const endsInComma = /^,\s*$/.test(text.slice(end, end + 24));
  const least = marked || endsInComma ? DISTINCTIVE : DISTINCTIVE_IF_WHOLE;
  return kept.size >= Math.max(least, Math.min(PLENTY, size * SHARE));
}
