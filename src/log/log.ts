import { unescape } from './escapes.js';
import { readEvents, type Event } from './events.js';
import { readTracebacks } from './frames.js';
import { inEnglish } from './locales.js';
import { excerpt, linesOf, spanAt, type Mapped, type Span } from './mapped.js';
import { stripMarkup, stripTerminal } from './markup.js';
import { stripPrefixes, type Label } from './prefixes.js';
import { readProgress, readRuns, type Progress } from './timeline.js';
import { joinExceptions, unflatten, unwrap } from './wrapping.js';

/**
 * A paste, cleaned and read. Every span is in `text`; `starts` and `ends` lead back to the input.
 * Interleaved processes are regrouped, so order in time is the order of `starts`, not of `text`.
 */
export interface Log extends Mapped {
  lines: Span[];
  events: Event[];
  /** Source code that the log displays. */
  source: Span[];
  progress: Progress[];
  /** Where each run but the first begins. */
  runs: number[];
  labelAt(at: number): Label | undefined;
}

/** Reads the given parts of the input, or all of it. */
export function readLog(input: string, parts: Span[] = [{ start: 0, end: input.length }]): Log {
  const plain = inEnglish(unwrap(stripMarkup(stripTerminal(unescape(excerpt(input, parts))))));
  const { clean: unprefixed, labels } = stripPrefixes(plain);
  // Lines are wrapped before they are prefixed as well as after.
  const clean = joinExceptions(unflatten(unwrap(unprefixed)));
  const labelAt = (at: number): Label | undefined => spanAt(labels, clean.starts[at] ?? -1);

  const lines = linesOf(clean.text);
  const tracebacks = readTracebacks(clean.text, lines);
  const events = readEvents(clean.text, lines, tracebacks, labelAt);
  const { source } = tracebacks;
  const progress = readProgress(clean.text, lines, (at) => Boolean(spanAt(source, at) ?? spanAt(events, at)));
  return { ...clean, lines, events, source, progress, runs: readRuns(clean.text), labelAt };
}
