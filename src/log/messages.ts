import type { Level } from './prefixes.js';

export type Kind =
  /** A CUDA kernel's failed assertion. */
  | 'kernel'
  /** A compiler's or linker's error, or a failed assertion on the host. */
  | 'compiler'
  | 'exception'
  /** A line that calls itself an error. */
  | 'error'
  /** An exit status. */
  | 'exit'
  | 'warning'
  /** A line that only sounds like a failure. */
  | 'complaint'
  /** A traceback's last frame, where the paste ends before the message. */
  | 'unfinished'
  /** Any other text. */
  | 'printed';

/** Where a message begins in a line. */
export interface Opening {
  kind: Kind;
  start: number;
  /** Where its text begins, after any class. */
  body: number;
  /** Where it must end, if that is before the next message. */
  end?: number;
  class?: string;
}

const r = String.raw;
const MODULES = r`(?:[A-Za-z_]\w{0,40}\.){0,8}`;
const FAILURE = r`(?:\w{1,60}Error|\w{0,60}(?:Exception|ExceptionGroup)|SystemExit|KeyboardInterrupt|StopIteration)`;
const CLASS = new RegExp(
  [
    r`(?<![\w.])(${MODULES}(?:${FAILURE}|\w{1,60}Warning))(?: \(see above[^)]{0,30}\)| ?\([\w -]{1,40}\))?[\x60*]{0,2} ?:(?!:)`,
    // A class with any other name shows by its module.
    r`(?<![\w./\\-])((?:[a-z_]\w{0,40}\.){1,8}(?:[A-Z][a-z]\w{1,60}|error|timeout|gaierror)):(?= |$)`,
    r`(?<![\w.])(${MODULES}${FAILURE})\((?=["'])`,
    r`^[\s\x60"]{0,20}(${MODULES}${FAILURE}|_?queue\.Empty)[\x60"]*$`,
  ].join('|'),
  'g',
);
/** Straight after a traceback, any name will do, and a flattened one may have no message. */
const CLASS_AFTER_FRAMES = new RegExp(
  r`^\s*([A-Z][a-z]+(?:[A-Z]+[a-z]+)+|Unsupported|Empty)(?::|$)|(?<= )(${FAILURE})$`,
);

const KERNEL =
  /(?<=(?:thread: ?\[[\d, ]{1,20}\]|\.(?:cuh?|hip):\d{1,6}:[^\n]{0,200}?) )(?:Device-side a|A)ssertion [^\n]{1,400}?(?:['`]? failed\.?|$)/g;
const COMPILER =
  /(?<!\S)\S{1,300}?(?::\d+(?::\d+)?:|\(\d+(?:,\d+)?\) ?:) (?:fatal |catastrophic )?error(?: [A-Z]+\d+)?:|\bfatal error(?: [A-Z]+\d+)?:|\b(?:nvcc|ptxas) (?:fatal\b|error +:)|\bld: cannot find|\bundefined reference to|\berror LNK\d+|(?<!Error: )\bAssertion [`'][^\n]{1,400}? failed|Assertion failed: \(.{1,400}\), function /;
const NATIVE =
  /\bwhat\(\): +|\bterminating (?:with|due to) uncaught exception of type [\w:]{1,80}: |^Exception Value: |^(?=.{1,400}\(\w+ at \S{1,300}\.(?:cpp|cc|cu|h):\d+\)$)|\bpanicked at\b|^panic: |\bFatal Python error: |\bWindows fatal exception: |^Error in .{1,200} :/;

const ERROR =
  /\b(?:ERROR|FATAL|CRITICAL)\b|(?:^\s*|[:\]] ?|['"`]|\b(?:[A-Z]\w*|fatal|runtime) )(?:[Ee]rror|fatal)(?: [A-Z]*\d+)? ?:(?! ?[\d.]+(?:\s|,|%|$))|^\W*(?:Error|Exception) (?:occurred|during|while|when|in(?! thread\b| ASGI\b)|loading|executing)\b|\bNCCL WARN\b|Segmentation fault|core dumped|command not found|is not recognized as an internal/;
const EXIT =
  /\b(?:exit(?:ed)?(?: with)?(?: non-zero)? ?(?:code|status)|return ?code|(?:completed|finished|ended|died|terminated) with code)\W{1,4}(?:[1-9]|0x)|^\s*(?:Aborted|Terminated)$|\bterminated by signal\b|^(?:zsh:|\[\d+\] +\+? *\d+) (?:abort|IOT instruction|terminated|trace trap)\b/i;
const WARNING = /\bWARN(?:ING)?\b|\b[Ww]arning ?:/;
const COMPLAINT =
  /\b(?:failed|failure|cannot|can't|could not|couldn't|unable to|not (?:found|supported|defined|implemented)|no such|has no attribute|no module named|mismatch|invalid|unsupported|out of (?:memory|range|bounds)|denied|timed out|must (?:be|have|match)|but (?:got|found)|does not (?:exist|match|support|recogni[sz]e)|doesn't match|not compatible|incompatible|unexpected|missing \d|takes \d|is not (?:available|callable|subscriptable|iterable)|expected [^.]{1,80} got)\b(?! ?[=:] ?\d)(?<!\b0 failed)/i;
/** An error retold in a sentence, without its colon or its class. */
const RETOLD =
  /\b(?:[A-Z]\w{0,40})?Error\b['"`]? +(?:= )?(?!\d)[\w'"[(]+ |No module named|went wrong|\berror: [^\d\s.]|\b(?:[Aa] problem|Check failed)\b|["'`] error\b|\berror [("'`][A-Za-z]/;

/** Whether a line is the reporter's own words. */
export const isProse = (line: string): boolean =>
  /\b(?:I|[Mm]y|[Aa]nyone|[Tt]hanks)\b|\?\s*$|^[^\w]*[\u0400-\ud7ff](?<![\u2000-\u2bff])/.test(line);

function classesIn(line: string, afterFrames: boolean): Opening[] {
  const found = /[:(]|Error|Exception|Exit|Interrupt|Iteration|Empty/.test(line) ? [...line.matchAll(CLASS)] : [];
  const fallback = found.length === 0 && afterFrames ? CLASS_AFTER_FRAMES.exec(line) : null;
  return (fallback ? [fallback] : found).map((match) => {
    const name = match.slice(1).find(Boolean)!;
    return {
      kind: name.endsWith('Warning') ? 'warning' : 'exception',
      start: match.index + match[0].indexOf(name),
      body: match.index + match[0].length,
      class: name,
    };
  });
}

function kindOfText(text: string, level: Level | undefined): Kind | undefined {
  const error = text.search(ERROR);
  const warning = text.search(WARNING);
  if (EXIT.test(text) && !/Segmentation fault/.test(text)) return 'exit';
  if (error >= 0 && (warning < 0 || error <= warning) && level !== 'warning') return 'error';
  if (warning >= 0 || level === 'warning') return 'warning';
  if (level === 'error') return 'error';
  if (level === 'relayed') return 'complaint';
  if (level === 'info' || /^\W*(?:INFO|DEBUG)\b/.test(text)) return undefined;
  return RETOLD.test(text) || (COMPLAINT.test(text) && !isProse(text)) ? 'complaint' : undefined;
}

/** The messages that begin in one line, in order. A flattened paste has many. */
export function openingsIn(line: string, level: Level | undefined, afterFrames: boolean): Opening[] {
  if (/^\s*frame #\d+: /.test(line) && !line.includes('Error: ')) return [];
  const openings = classesIn(line, afterFrames);
  if (line.includes('ssertion ')) {
    for (const { index, 0: text } of line.matchAll(KERNEL)) {
      openings.push({ kind: 'kernel', start: index, body: index, end: index + text.length });
    }
  }
  openings.sort((a, b) => a.start - b.start);

  const lead = line.slice(0, openings[0]?.start);
  const start = lead.search(/\S/);
  if (start < 0) return openings;
  const native = NATIVE.exec(lead);
  const compiler = /error|fatal|ld:|undefined ref|Assertion/.test(lead) ? COMPILER.exec(lead) : null;
  if (native) {
    const body = native.index + native[0].length;
    return [{ kind: /^[FW]/.test(native[0]) ? 'error' : 'exception', start: native.index, body }, ...openings];
  }
  if (compiler) return [{ kind: 'compiler', start: compiler.index, body: compiler.index }, ...openings];
  const kind = kindOfText(lead, level);
  // Words that introduce an exception are no message of their own, unless they make a warning of it.
  return kind && (openings.length === 0 || kind === 'warning') ? [{ kind, start, body: start }, ...openings] : openings;
}
