import { applyEdits, linesOf, replace, type Mapped, type Span } from './mapped.js';

const NARROWEST = 20;
const widthOf = ({ start, end }: Span): number => end - start;

/** Python's carets end where the source line above them does, and so share its width by no chance. */
const isCarets = (text: string, { start, end }: Span): boolean => /^ +[~^]+$/.test(text.slice(start, end));

/** The width at which a terminal cut these lines, if it did: different lines end exactly there, and few go past. */
function wrapWidth(text: string, lines: Span[]): number | undefined {
  const byWidth = new Map<number, Span[]>();
  for (const line of lines.slice(0, -1)) {
    const width = widthOf(line);
    if (width < NARROWEST || isCarets(text, line)) continue;
    if (!byWidth.has(width)) byWidth.set(width, []);
    byWidth.get(width)!.push(line);
  }
  let longer = 0;
  for (const [width, full] of [...byWidth].sort(([a], [b]) => b - a)) {
    if (longer > lines.length / 10) return undefined;
    const shapes = new Set(full.map(({ start, end }) => text.slice(start, end).replace(/\d/g, '0')));
    // A cut is followed by the rest of a word or a path, where a new line would start with a capital or an indent.
    const cuts = full.filter(({ end }) => /^\S\n[a-z\d/_.,:)]|^[A-Z_]\n[A-Z_]{2}/.test(text.slice(end - 1, end + 3)));
    const plausible = shapes.size >= 3 || (shapes.size === 2 && full.length > lines.length / 4);
    if (plausible && cuts.length >= full.length / 4 && full.length > longer * 2) return width;
    longer += full.length;
  }
  return undefined;
}

// Where the width is not evident, at least an exception's name is put back together.
const CUT_CLASS = new RegExp(
  ['Error:', 'Exception:', 'Warning:']
    .flatMap((word) => [...word].map((_, i) => `\\n(?=${word.slice(i)})(?<=[a-z]${word.slice(0, i)}\\n)`).slice(1))
    .join('|'),
  'g',
);

/** Joins lines that a terminal cut at a fixed width. */
export function unwrap(source: Mapped): Mapped {
  const lines = linesOf(source.text);
  const width = wrapWidth(source.text, lines);
  if (!width) return replace(source, CUT_CLASS, '');
  // A line may have the full width by chance: what clearly starts a new one is not joined to it.
  const startsLine = ({ end }: Span) =>
    /^(?:\n|$| {2,}File "|Traceback \(|\[rank\d+\]:|(?:[a-z_]+\.)*[A-Z]\w+(?:Error|Exception): )/.test(
      source.text.slice(end + 1, end + 80),
    );
  const cuts = lines.slice(0, -1).filter((line) => widthOf(line) === width && !startsLine(line));
  return applyEdits(
    source,
    cuts.map(({ end }) => ({ start: end, end: end + 1, text: '' })),
  );
}

const CLEAR_START =
  /(?<=[^\s|+])(?<!Error|Exception|Original|[─-]) *(?=Traceback \(most recent call last\)|During handling of the above|The above exception was|Exception ignored in|Process finished with exit code)|(?<=[^\s|+]) *(?=File "[^"\n]{0,400}", line \d|frame #\d+: )/g;

/** A progress bar does not end its line, so the next message follows it, or is written over a part of it. */
const BAR_EDGE =
  /(?=[A-Za-z])(?<=(?:[a-zB]\/s|s\/it)(?:, [^\]\n]{1,120})?\] {0,4})|(?=[A-Z])(?<=[\d?](?:it\/s|s\/it))|(?<=[a-z)]) {2,200}(?=\| \d+\/\d+ \[)/g;

/** Drops the padding at the ends of lines, and breaks a flattened paste where a line clearly began. */
export function unflatten(source: Mapped): Mapped {
  const trimmed = replace(source, /(?<![ \t│])[ \t│]+$/gm, '');
  return replace(replace(trimmed, CLEAR_START, '\n'), BAR_EDGE, '\n');
}

/**
 * VS Code's debugger and ComfyUI's report give an exception's class on one line, and its message on the next. A frame or
 * a placeholder there is no message, and Django's `Exception Value` is read as an exception of its own.
 */
const AFTER_CLASS =
  /(?<=Error|Exception)(?<=(?:Exception has occurred|发生异常|Exception [Tt]ype): ?[\w.]{5,80})(?: {1,20}\(note: [^\n]{1,200}\))?\n(?:(?:- )?Exception [Mm]essage: ?|(?!\s|File "|exception: no description|Exception Value))/g;

/** Writes such an exception as Python does. */
export const joinExceptions = (source: Mapped): Mapped => replace(source, AFTER_CLASS, ': ');
