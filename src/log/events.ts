import type { Frame, PlacedFrame, Tracebacks } from './frames.js';
import { spanAt, type Span } from './mapped.js';
import { isProse, openingsIn, type Kind, type Opening } from './messages.js';
import type { Label } from './prefixes.js';

/** A message in the log. Its span is its first line, and the next too where the first only announces it. */
export interface Event extends Span {
  kind: Kind;
  class?: string;
  /** Where its text begins, after any class. */
  body: number;
  /** Where its further lines end. */
  tail: number;
  frames: Frame[];
  /** Where its traceback begins. */
  from: number;
  /** The exception before it in a chain, and whether this one was raised `from` it. */
  previous?: { event: Event; explicit: boolean };
  /** Python or a logger reported it and went on: `Exception ignored in`, or a line at warning level. */
  aside?: boolean;
  /** It only introduces or reports another failure. */
  carrier?: boolean;
  /** The message of which it is a further line. */
  parent?: Event;
}

const TRACEBACK = /Traceback \(most recent call (?:last|first)\)/;
const CHAIN = /During handling of the above exception|(The above exception was the direct cause)/;
const IGNORED = /Exception ignored (?:in|on|while)|Error in (?:atexit\._run_exitfuncs|sys\.excepthook)/;
const RULE = /^[\s\-=*_─━~^+╭╮╰╯]*$/;
/** Python ends a warning with the statement that caused it, indented by two. */
const WARNING_SOURCE = /^ {2}(?:[\w.]+(?:\(| = )|(?:return|from|import|with|if) )/;
const MOST_TAIL_LINES = 40;
const MOST_PARAGRAPHS = 3;

/** What has been read since the last exception, and belongs to the next. */
interface Pending {
  frames: Frame[];
  from?: number;
  lastFrame?: Span;
  previous?: Event['previous'];
  aside?: boolean;
}

/** The last message, while further lines may still belong to it. */
interface Open {
  event: Event;
  level?: Label['level'];
  lines: number;
  /** The empty lines since it began. */
  breaks: number;
}

/** Reads a log line by line. */
class EventReader {
  readonly events: Event[] = [];
  private pending: Pending = { frames: [] };
  private open?: Open;
  private lastException?: Event;
  private stream?: string;

  constructor(
    private readonly text: string,
    private readonly source: Span[],
  ) {}

  read(span: Span, label: Label | undefined, frame: PlacedFrame | undefined): void {
    const line = this.text.slice(span.start, span.end);
    if (RULE.test(line)) return this.readBreak();
    if (label?.stream !== undefined && label.stream !== this.stream) {
      if (this.stream !== undefined) this.endTraceback();
      this.stream = label.stream;
      this.open = undefined;
    }

    const skip = this.readStructure(span, line, frame);
    const { lastFrame } = this.pending;
    // If the paste ends here, the statement that raised is all there is to show.
    if (lastFrame && /^\s*(?:raise|assert) /.test(line) && span.start === lastFrame.end + 1) lastFrame.end = span.end;
    const afterFrames = lastFrame !== undefined;
    const openings = openingsIn(' '.repeat(skip ?? 0) + line.slice(skip), label?.level, afterFrames)
      .filter(({ start }) => !spanAt(this.source, span.start + start))
      .filter(({ class: name, kind }) => skip === undefined || name !== undefined || kind === 'kernel');
    if (this.continues(span, line, label, openings[0])) return;

    for (const [i, { kind, class: name, ...opening }] of openings.entries()) {
      const start = span.start + opening.start;
      const limit = Math.min(opening.end ?? line.length, openings[i + 1]?.start ?? line.length);
      const end = start + line.slice(opening.start, limit).trimEnd().length;
      const body = Math.min(span.start + opening.body, end);
      const event: Event = { kind, class: name, start, end, body, tail: end, frames: [], from: start };
      if (kind === 'exception') this.raise(event, label, i > 0);
      this.events.push(event);
      this.open = kind === 'kernel' ? undefined : { event, level: label?.level, lines: 0, breaks: 0 };
    }
  }

  /** Ends a traceback that no exception ended. */
  endTraceback(): void {
    const { lastFrame, frames, from = 0, previous, aside } = this.pending;
    if (!lastFrame) return;
    // Some applications print the message first and its frames after it.
    const last = this.events.at(-1);
    if (last && last.frames.length === 0 && from - last.tail < 200 && last.start < from) last.frames = frames;
    const { start, end } = lastFrame;
    this.events.push({ kind: 'unfinished', start, end, body: start, tail: end, frames, from, previous, aside });
    this.pending = { frames: [] };
  }

  private announces({ body, end, class: name }: Event): boolean {
    return /(?::|: ['"])$/.test(this.text.slice(Math.max(0, end - 3), end)) || (name === undefined && body >= end);
  }

  /** Only an exception's message goes on after an empty line. */
  private readBreak(): void {
    const { open } = this;
    if (!open || this.announces(open.event)) return;
    if (open.event.kind !== 'exception' || ++open.breaks > MOST_PARAGRAPHS) this.open = undefined;
  }

  /** Takes note of a line that is part of a traceback. If it is, gives how much of it can hold no message. */
  private readStructure(span: Span, line: string, frame: PlacedFrame | undefined): number | undefined {
    const chain = CHAIN.exec(line);
    const header = TRACEBACK.exec(line);
    const ignored = IGNORED.test(line);
    if (!frame && !header && !chain && !ignored) return undefined;

    if (header) {
      this.endTraceback();
      // A worker's error is raised again with its traceback as the message.
      const outer = this.open?.event;
      const adjoins = outer?.kind === 'exception' && outer.tail === outer.end;
      if (adjoins && (line.includes('Original') || this.announces(outer))) outer.carrier = true;
    }
    this.open = undefined;
    const { pending, lastException } = this;
    if (chain && lastException) pending.previous = { event: lastException, explicit: chain[1] !== undefined };
    if (ignored) pending.aside = true;
    if (header ?? frame) pending.from ??= span.start;
    if (!frame) return header ? header.index + header[0].length : 0;
    pending.frames.push(frame.frame);
    pending.lastFrame = { start: span.start + line.search(/\S/), end: frame.end };
    return frame.end - span.start;
  }

  /** Whether a line is still the message itself: the one that was announced, or the rest of a wrapped sentence. */
  private goesOn({ event, lines, breaks }: Open, line: string): boolean {
    if (event.tail > event.end || breaks > 0) return false;
    if (this.announces(event)) return lines < 2;
    const last = this.text[event.end - 1]!;
    return last === ',' || (event.end - event.start > 60 && /[a-z]/.test(last) && /^\s*[a-z]+ [a-z\d]/.test(line));
  }

  /** Adds a line to the open message if it belongs there. True if it is then no message of its own. */
  private continues(span: Span, line: string, label: Label | undefined, first: Opening | undefined): boolean {
    const { open } = this;
    if (!open || spanAt(this.source, span.end - 1)) return false;
    if ((open.breaks > 0 && isProse(line)) || (label?.level && label.level !== open.level)) {
      this.open = undefined;
      return false;
    }
    const head = this.goesOn(open, line);
    const logged = first?.kind === 'error' && (head || label?.level === 'error');
    if (first && first.kind !== 'complaint' && !logged) return false;
    if (head) open.event.end = span.end;
    open.event.tail = span.end;
    const warned = open.event.kind === 'warning' && open.event.class && WARNING_SOURCE.test(line);
    if (++open.lines > MOST_TAIL_LINES || warned) this.open = undefined;
    return !first || head || open.event.kind === 'exception';
  }

  /** Gives an exception the traceback above it, and notes the message that it stands in, if any. */
  private raise(event: Event, label: Label | undefined, sameLine: boolean): void {
    const { open, pending, text } = this;
    const before = open && (sameLine || open.event.end === open.event.tail) ? open.event : undefined;
    const introduced = before && /(?:[:(]|[ (]['"])$/.test(text.slice(before.end - 2, before.end));
    const outer = introduced || (sameLine && !before?.class) ? before : undefined;
    if (outer && outer.body < outer.end) outer.carrier = true;
    event.aside = pending.aside || label?.level === 'warning' || outer?.kind === 'warning';
    event.frames = outer && pending.frames.length === 0 ? outer.frames : pending.frames;
    event.from = pending.from ?? outer?.from ?? event.start;
    event.previous = pending.previous;
    event.carrier = /(?:ExceptionGroup|CalledProcessError)$/.test(event.class ?? '');
    this.lastException = event;
    this.pending = { frames: [] };
  }
}

export function readEvents(
  text: string,
  lines: Span[],
  { frames, source }: Tracebacks,
  labelAt: (at: number) => Label | undefined,
): Event[] {
  const reader = new EventReader(text, source);
  let next = 0;
  for (const span of lines) {
    reader.read(span, labelAt(span.end - 1), frames[next]?.start === span.start ? frames[next++] : undefined);
  }
  reader.endTraceback();
  return reader.events.sort((a, b) => a.start - b.start);
}
