import type { Span } from '../log/mapped.js';
import { cutsAfter, cutsBefore, isBlanked, isDistinctive, lacksOnlyParticulars, type Sides } from './cuts.js';
import { standsAt, startsCleanly } from './edges.js';
import { isFreeText, isNumeric, type Gap } from './gap.js';
import type { Pattern, Run } from './pattern.js';
import type { Skeleton } from './skeleton.js';

/** Where a template's literal text lies. */
export interface Fit extends Span {
  /** Where the holes after the literal text end. */
  reach: number;
  values: Record<string, string>;
  /** How many of the template's letters are there. */
  size: number;
  /** The paste has only a part of the message. */
  cut: boolean;
}

const MOST_TRIES = 6;

/** One attempt to lay a pattern over the text. `from` and `to` count letters. */
class Walk {
  values: Record<string, string> = {};
  size = 0;
  cut = false;
  reach = 0;

  constructor(
    private readonly view: Skeleton,
    public from: number,
    public to: number,
  ) {}

  startOf = (letter: number): number => this.view.offsets[letter]!;
  endOf = (letter: number): number => this.view.offsets[letter - 1]! + 1;

  private holds(run: Run, at: number): boolean {
    return standsAt(this.view.text, this.startOf(at), this.endOf(at + run.letters.length), run);
  }

  private catches(gap: Gap, from: number, to: number): boolean {
    // Markdown swallows `<class 'x'>` and the like whole.
    if (from === to && !gap.holes.some(isNumeric)) return true;
    const text = this.view.text.slice(this.endOf(from), this.startOf(to));
    const caught = gap.read(text);
    Object.assign(this.values, caught?.values);
    if (caught) return true;
    const blanked = gap.holes.every(isNumeric) && gap.holes.length > 0 && isBlanked(text);
    this.cut ||= blanked;
    return blanked;
  }

  /** Grows the seed to the whole of its run, which would begin at `at`. Says on which sides the run is whole. */
  seed(run: Run, at: number): Sides | undefined {
    const { letters, text } = this.view;
    const end = at + run.letters.length;
    while (this.from > Math.max(at, 0) && letters[this.from - 1] === run.letters[this.from - 1 - at]) this.from--;
    while (this.to < end && letters[this.to] === run.letters[this.to - at]) this.to++;
    const [left, right] = [this.from === at, this.to === end];
    // What follows a cut may by chance begin with the letter that was due.
    for (let spare = 3; !right && spare > 0 && !cutsAfter(text, this.endOf(this.to)); spare--) this.to--;
    this.size = this.to - this.from;
    if (left && right) return this.holds(run, at) ? { left, right } : undefined;
    this.cut = true;
    const leftFine = left ? startsCleanly(text, this.startOf(at), run) : cutsBefore(text, this.startOf(this.from));
    return leftFine && (right || cutsAfter(text, this.endOf(this.to))) ? { left, right } : undefined;
  }

  forward(gap: Gap, run: Run): boolean {
    const window = this.view.letters.slice(this.to, this.to + gap.reach + run.letters.length);
    let found = window.indexOf(run.letters);
    for (let tries = 0; found >= 0 && tries < MOST_TRIES; tries++, found = window.indexOf(run.letters, found + 1)) {
      const at = this.to + found;
      if (!this.holds(run, at) || !this.catches(gap, this.to, at)) continue;
      this.to = at + run.letters.length;
      this.size += run.letters.length;
      return true;
    }
    return false;
  }

  backward(gap: Gap, run: Run): boolean {
    const first = Math.max(0, this.from - gap.reach - run.letters.length);
    const window = this.view.letters.slice(first, this.from);
    let found = window.lastIndexOf(run.letters);
    for (let tries = 0; found >= 0 && tries < MOST_TRIES; tries++) {
      const at = first + found;
      if (this.holds(run, at) && this.catches(gap, at + run.letters.length, this.from)) {
        this.from = at;
        this.size += run.letters.length;
        return true;
      }
      found = found > 0 ? window.lastIndexOf(run.letters, found - 1) : -1;
    }
    return false;
  }

  /** Whether the message breaks off in the gap or in the run after it, and does not go on in other words. */
  breaksOff(gap: Gap, run: Run): boolean {
    const { text, letters, before } = this.view;
    const start = this.endOf(this.to);
    const rest = /^[^\n…\u2e80-\ud7ff]{0,160}?(?=\.\.\.|[\n…\u2e80-\ud7ff]|$)/.exec(
      text.slice(start, start + 170),
    )?.[0];
    if (rest === undefined || !cutsAfter(text, this.endOf(before[start + rest.length]!))) return false;
    this.cut = true;
    const end = before[start + rest.length]!;
    for (let kept = Math.min(run.letters.length, end - this.to); kept >= 2; kept--) {
      if (!letters.startsWith(run.letters.slice(0, kept), end - kept) || !this.catches(gap, this.to, end - kept))
        continue;
      this.size += kept;
      this.to = end;
      return true;
    }
    return gap.mayHold(rest);
  }

  /** Whether the paste begins in the gap or in the run before it. */
  beginsLate(gap: Gap, run: Run): boolean {
    const { text, letters, before } = this.view;
    const end = this.startOf(this.from);
    const lead = text
      .slice(Math.max(0, end - 160), end)
      .split(/\n|\.\.\.|…/)
      .at(-1)!;
    const start = before[end - lead.length]!;
    if (!cutsBefore(text, end - lead.length)) return false;
    this.cut = true;
    for (let kept = Math.min(run.letters.length, this.from - start); kept >= 2; kept--) {
      if (!letters.startsWith(run.letters.slice(-kept), start) || !this.catches(gap, start + kept, this.from)) continue;
      this.size += kept;
      this.from = start;
      return true;
    }
    return gap.mayHold(lead) && !/Error\b/.test(lead);
  }

  lead(gap: Gap): boolean {
    if (gap.holes.length === 0) return true;
    const end = this.startOf(this.from);
    const lines = this.view.text.slice(Math.max(0, end - Math.min(gap.reach, 300)), end).split('\n');
    const own = lines.at(-1)!.replace(/^.*(?:Error|Exception|Warning): /, '');
    const caught = gap.read(own) ?? gap.read(lines.slice(-2).join('\n'));
    Object.assign(this.values, caught?.values);
    return caught !== undefined || !/[A-Za-z\d]/.test(own);
  }

  trail(gap: Gap): boolean {
    const start = this.endOf(this.to);
    if (gap.holes.length === 0) return true;
    const caught = readTrailing(gap, this.view.text, start);
    Object.assign(this.values, caught?.values);
    this.reach = start + (caught?.length ?? 0);
    return (
      caught !== undefined ||
      gap.holes.every(isFreeText) ||
      /^[^\n]{0,12}(?:\.\.\.|…|\s*$)/.test(this.view.text.slice(start, start + 40))
    );
  }
}

/** Reads the holes that end a template: from the rest of the line, or with the next line if that is not enough. */
export function readTrailing(gap: Gap, text: string, start: number): ReturnType<Gap['read']> {
  const rest = text.slice(start, start + gap.reach + 40);
  const [two = '', one = ''] = /^([^\n]*)\s*[^\n]*/.exec(rest)!;
  // A closing quote or bracket on the next line shows that the value was wrapped.
  const wrapped = !gap.read(one, true) && !gap.holes.some(isFreeText) && gap.read(two, true);
  const own = wrapped || (/[A-Za-z\d]/.test(one) ? gap.read(one) : undefined);
  const caught = own ?? gap.read(two);
  return own || !caught || !gap.holes.some(isFreeText) ? caught : { ...caught, length: two.length };
}

/** Lays a pattern over the text, given that the letters `seed` are those at `offset` in its run number `index`. */
export function walk(view: Skeleton, pattern: Pattern, index: number, offset: number, seed: Span): Fit | undefined {
  const { runs, gaps } = pattern;
  const state = new Walk(view, seed.start, seed.end);
  const whole = state.seed(runs[index]!, seed.start - offset);
  if (!whole) return undefined;

  for (let i = index + 1; whole.right && i < runs.length; i++) {
    whole.right = state.forward(gaps[i]!, runs[i]!);
    if (whole.right || state.breaksOff(gaps[i]!, runs[i]!)) continue;
    if (!lacksOnlyParticulars(state.size, pattern) || !gaps[i]!.holes.every(isNumeric)) return undefined;
    state.cut = true;
  }
  for (let i = index - 1; whole.left && i >= 0; i--) {
    whole.left = state.backward(gaps[i + 1]!, runs[i]!);
    if (!whole.left && !state.beginsLate(gaps[i + 1]!, runs[i]!)) return undefined;
  }
  const { size, cut, values } = state;
  const [start, end] = [state.startOf(state.from), state.endOf(state.to)];
  if (cut && !isDistinctive(view.text, { start, end, size }, pattern, whole)) return undefined;
  if ((whole.left && !state.lead(gaps[0]!)) || (whole.right && !state.trail(gaps.at(-1)!))) return undefined;
  return { start, end, reach: Math.max(end, state.reach), values, size: cut ? size : pattern.size, cut };
}
