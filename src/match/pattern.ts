import { Gap, isNumeric } from './gap.js';
import { lettersOf } from './skeleton.js';
import { parseTemplate, type Part } from './template.js';

/** What must be next to a run: anything, the edge of a word, the edge of a whole dotted name, or a name's underscores. */
export type Edge = 'open' | 'word' | 'name' | 'underscore';

/** A stretch of literal text. */
export interface Run {
  letters: string;
  /** Its numbers with their signs, which the letters alone would confuse. */
  numbers: string;
  /** Whether the quoted name that it ends in starts with an underscore, which the letters do not show either. */
  private?: boolean;
  /** A number follows it, which needs no space to be told from its last word. */
  beforeNumber: boolean;
  left: Edge;
  right: Edge;
}

/** A template as the matcher walks it: `gaps[i]` comes before `runs[i]`, and one more gap ends it. */
export interface Pattern {
  runs: Run[];
  gaps: Gap[];
  /** The number of literal letters and digits. */
  size: number;
}

/** Shorter literals, such as the `x` of `4x3`, are everywhere, so they are read with the holes around them. */
const SHORTEST_RUN = 3;

export const numbersOf = (text: string): string => (text.match(/(?<![\w-])-\d+|\d+/g) ?? []).join();

/** Nothing if the text does not end in a quoted name, or in one whose double underscores Markdown may take. */
export function endsInPrivateName(text: string): boolean | undefined {
  const underscore = /\s'(_?)[A-Za-z][\w.]*$/.exec(text.slice(-80))?.[1];
  return underscore === undefined ? undefined : underscore === '_';
}

/** `punctuation` reads away from the run. */
function edgeOf(punctuation: string, nextToHole: boolean): Edge {
  if (/^_+['"`]/.test(punctuation)) return 'underscore';
  if (/^['"`]/.test(punctuation)) return 'name';
  return punctuation === '' && nextToHole ? 'open' : 'word';
}

export function patternOf(message: string): Pattern {
  const parts = parseTemplate(message);
  const runs: Run[] = [];
  const gaps: Part[][] = [[]];
  let size = 0;
  for (const [i, part] of parts.entries()) {
    const letters = typeof part === 'string' ? lettersOf(part) : '';
    size += letters.length;
    if (typeof part !== 'string' || letters.length < (parts.length > 1 ? SHORTEST_RUN : 1)) {
      gaps.at(-1)!.push(part);
      continue;
    }
    const [, before = '', after = ''] = /^([^A-Za-z\d]*).*?([^A-Za-z\d]*)$/s.exec(part)!;
    const next = parts[i + 1];
    if (before) gaps.at(-1)!.push(before);
    gaps.push(after ? [after] : []);
    runs.push({
      letters,
      numbers: numbersOf(part),
      private: endsInPrivateName(part.slice(0, part.length - after.length)),
      beforeNumber: typeof next === 'object' && isNumeric(next) && /[A-Za-z] $/.test(part),
      left: edgeOf([...before].reverse().join(''), i > 0),
      right: edgeOf(after, i < parts.length - 1),
    });
  }
  const sideOf = (i: number) => (i === runs.length ? 'after' : i === 0 ? 'before' : 'between');
  return { runs, gaps: gaps.map((gap, i) => new Gap(gap, sideOf(i))), size };
}
