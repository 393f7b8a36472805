import { endsInPrivateName, numbersOf, type Run } from './pattern.js';

export function startsCleanly(text: string, at: number, { left }: Run): boolean {
  const before = text.slice(Math.max(0, at - 4), at);
  if (left === 'underscore') return /(?<![A-Za-z\d_])[_*]+$/.test(before);
  if (left === 'name') return !/(?:[A-Za-z\d]|\w[._]|'_+)$/.test(before);
  // Interleaved output glues messages together, and the capital shows where.
  return left === 'open' || !/[A-Za-z\d]$/.test(before) || (/[a-z\d]$/.test(before) && /[A-Z]/.test(text[at]!));
}

function endsCleanly(text: string, at: number, { right, beforeNumber }: Run): boolean {
  const after = text.slice(at, at + 40);
  if (beforeNumber && /^\d/.test(after)) return true;
  if (right === 'underscore') return /^[_*]+(?![A-Za-z\d_])/.test(after);
  if (right === 'name') return !/^(?:__'|[A-Za-z\d]|[._-]+[A-Za-z\d]|\n[a-z_.][\w.]*')/.test(after);
  return right === 'open' || !/^[A-Za-z\d]/.test(after) || (/^[A-Z]/.test(after) && /[a-z]/.test(text[at - 1]!));
}

/** Whether a run's letters, found in this span, are the run: whole words and names, with the same numbers. */
export function standsAt(text: string, start: number, end: number, run: Run): boolean {
  if (!startsCleanly(text, start, run) || !endsCleanly(text, end, run)) return false;
  if (run.private !== undefined && endsInPrivateName(text.slice(start, end)) === !run.private) return false;
  if (!run.numbers) return true;
  const signed = text[start - 1] === '-' && /\d/.test(text[start]!) && run.numbers[0] === '-';
  const written = text.slice(signed ? start - 1 : start, end);
  return numbersOf(written) === run.numbers || numbersOf(written.replace(/\s*\n\s*/g, '')) === run.numbers;
}
