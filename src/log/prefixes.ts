import { assemble, linesOf, type Edit, type Mapped, type Span } from './mapped.js';

/** `relayed` is an error level that every line has, and so says little about any one. */
export type Level = 'error' | 'relayed' | 'warning' | 'info';

/** What the prefix of a line said. Its span is in the input. */
export interface Label extends Span {
  /** Tells apart the processes that share a log. */
  stream?: string;
  rank?: number;
  level?: Level;
  /** The prefix itself, which may name the source file that logged the line. */
  prefix: string;
}

const r = String.raw;
const TIME = r`\d\d?:\d\d:\d\d(?:[.,:-]\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d| UTC| [AP]M)?`;
const DATE = r`(?:\d{4}[-/]\d\d[-/]\d\d|\d\d[-/]\d\d(?:[-/]\d{2,4})?|[A-Z][a-z]{2} [ \d]\d)`;
const LEVEL = r`(?:ERROR|CRITICAL|FATAL|WARN(?:ING)?|INFO|DEBUG|Error|Warning|Info|error|warn(?:ing)?|info)`;
const GLOG = r`[EWIF]\d{4} ${TIME} +\d+ [^\s\]]{1,200}\]|\[[EWI]\d{0,4} [^\]\n]{1,100}:\d+\]`;

/** Prefixes that name a process. The first group, where there is one, is its rank. */
const STREAM = new RegExp(
  [
    r`\[(?:rank|default) ?(\d+)\](?::|(?= ))`,
    r`\[\d+,(\d+)\]<std(?:out|err)>:`, // mpirun
    r` {0,3}(\d{1,4}):(?= |$)`, // srun --label
    r`\([^()\n]{0,60}pid=\d+[^()\n]{0,40}\)`, // Ray and vLLM
    r`\[pod/[^\]\n]{1,120}\]`,
    r`[a-z][\w.-]{1,60} {1,20}\|(?= |$)`, // docker compose
    r`(?:[a-z][a-z.-]{0,30}\d[a-z\d.-]{0,30}|\d+(?:\.\d+){3}|localhost):(?= |$)(?<!\.(?:py|so|dll|dylib|cu|cpp|h)[.\d]{0,20}:|error:)`, // pdsh
  ].join('|'),
  'y',
);

const STAMP = new RegExp(
  [
    GLOG,
    r`\[(?:${DATE}[ T])?${TIME}[^\]\n]{0,80}\]:?`,
    r`(?:${LEVEL} +)?${DATE}[ T]${TIME}:?`,
    r`${TIME}(?= )`,
    r`#\d+ \d+\.\d+(?= |$)|\d+\.\d{1,3}(?= )|\d+\.\ds[ \t]+\d+[ \t]`, // docker build, Kaggle
    r`\[${LEVEL}[ |:\]][^\]\n]{0,80}\]?(?<=\]):?`,
    r`\[[\w./-]{1,80}\.(?:py|cpp|cc):\d+[^\]\n]{0,60}\]`,
  ].join('|'),
  'y',
);

/** What a logger puts between its time and its message. On their own, these could be the message. */
const AFTER_STAMP = new RegExp(
  [
    r` *(?:[-|] +)?(?:[\w.]{1,60} +[-|] +)?${LEVEL}(?: +[-|]| *:|(?= |$))`,
    r`\[[\w.-]{1,60}\](?::| -)?`,
    r`[\w./-]{1,80}\.py:\d+ --?(?= |$)`,
    r`std(?:out|err) [FP](?= |$)`, // Kubernetes
    r`[\w.]{1,80}:[\w<>]{1,60}:\d+ -`, // loguru
    r`[EWIF] [\w./\\:-]{1,200}:\d+\]`,
    r`[\w.-]{1,40} [\w.-]{1,40}\[\d+\]:`, // syslog
    r`[-|](?= )`,
  ].join('|'),
  'y',
);

/** Quoting, pytest's `E`, and the margins of rich and of exception groups. */
const MARGIN = / {0,3}>(?!>> )|E(?= {3}|$)| {0,12}[│|](?= |$)| {0,12}\+(?= Exception Group)/y;

/** Prefixes that show where a line began, even in a flattened paste. */
const WITHIN_LINE = new RegExp(
  r`\[rank\d+\]:|\([\w.]{1,60} pid=\d+\)|${GLOG}|(?<= )(?<![A-Z] )(?:\[?\d{4}-\d\d-\d\d[ T]\d\d:|(?:ERROR|WARNING|INFO)(?::| \d\d-\d\d ))`,
  'g',
);

interface Line extends Omit<Label, 'level' | 'prefix'> {
  /** Where the prefix ends. */
  body: number;
  /** The levels that its prefixes gave, outermost first. */
  levels: Level[];
}

function levelOf(prefix: string): Level | undefined {
  if (/\b(?:error|critical|fatal)\b|(?:^|[[ ])[EF](?:\d{3,4})? /i.test(prefix)) return 'error';
  if (/\bwarn(?:ing)?\b|(?:^|[[ ])W(?:\d{3,4})? /i.test(prefix)) return 'warning';
  return /\b(?:info|debug)\b|(?:^|[[ ])I(?:\d{3,4})? /i.test(prefix) ? 'info' : undefined;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Reads the prefixes at `from` in one line of text. */
function readPrefix(text: string, from: number, learnt?: RegExp): Line {
  const line: Line = { start: from, body: from, end: text.length, levels: [] };
  let stamped = false;
  for (let tokens = 0; tokens < 12; tokens++) {
    const stamp: RegExpExecArray | null =
      matchAt(STAMP, text, line.body) ?? (stamped ? matchAt(AFTER_STAMP, text, line.body) : null);
    const stream = stamp ? null : matchAt(STREAM, text, line.body);
    const token = stamp ?? stream ?? matchAt(MARGIN, text, line.body) ?? (learnt && matchAt(learnt, text, line.body));
    if (!token) break;
    const level = stamp && levelOf(stamp[0]);
    if (level) line.levels.push(level);
    if (stream) {
      const rank = stream[1] ?? stream[2] ?? stream[3] ?? /(?:rank|_TP)[= ]?(\d+)/.exec(stream[0])?.[1];
      if (rank) line.rank = Number(rank);
      line.stream = line.rank === undefined ? stream[0].trim() : String(line.rank);
    }
    stamped ||= stamp !== null;
    line.body += token[0].length;
    if (text[line.body] === ' ') line.body++;
  }
  return line;
}

function splitLines(text: string, learnt?: RegExp): Line[] {
  const lines: Line[] = [];
  for (const { start, end } of linesOf(text)) {
    const whole = text.slice(start, end);
    for (let from = 0, more = true; more;) {
      const line = readPrefix(whole, from, learnt);
      const next = matchAt(WITHIN_LINE, whole, line.body + 1)?.index;
      from = next ?? whole.length;
      more = next !== undefined;
      lines.push({ ...line, start: start + line.start, body: start + line.body, end: start + from });
    }
  }
  return lines;
}

/** Any other prefix gives itself away by standing before several lines of a traceback. */
function learnPrefix(text: string, lines: Line[]): RegExp | undefined {
  const seen = new Set<string>();
  for (const { body, end } of lines) {
    const found = /^(\S.{0,120}?) +(?:File "[^"]*", line \d|Traceback \(most)/.exec(
      text.slice(body, Math.min(end, body + 500)),
    );
    if (!found || found[1]!.includes('File "')) continue;
    const shape = found[1]!.replace(/[^\w\s]/g, '\\$&').replace(/\d+/g, '\\d+');
    if (seen.has(shape)) return new RegExp(shape, 'y');
    seen.add(shape);
  }
  return undefined;
}

/** Gathers each process's lines, so that interleaved tracebacks read whole. Lines without a name stay in place. */
function regroup(lines: Line[]): Line[] {
  const blocks: Map<string | undefined, Line[]>[] = [];
  let named: boolean | undefined;
  for (const line of lines) {
    if (named !== (line.stream !== undefined)) blocks.push(new Map());
    named = line.stream !== undefined;
    const block = blocks.at(-1)!;
    if (!block.has(line.stream)) block.set(line.stream, []);
    block.get(line.stream)!.push(line);
  }
  return blocks.flatMap((block) => [...block.values()].flat());
}

/** A logger that relays another program's output gives every line the same level. */
function isRelayed(text: string, lines: Line[]): boolean {
  const outer = lines.find(({ levels }) => levels.length > 0)?.levels[0];
  const same = lines.filter(({ levels }) => levels[0] === outer).length;
  return outer !== undefined && lines.length > 2 && same > 0.75 * lines.length && /Traceback|Error|Warning/.test(text);
}

/** Removes what launchers and loggers put before each line, and keeps what it said as labels. */
export function stripPrefixes(source: Mapped): { clean: Mapped; labels: Label[] } {
  const known = splitLines(source.text);
  const learnt = learnPrefix(source.text, known);
  const lines = learnt ? splitLines(source.text, learnt) : known;
  const relayed = isRelayed(source.text, lines);
  const labels = lines.flatMap(({ start, body, end, stream, rank, levels }): Label[] => {
    const level = relayed && levels.length === 1 ? (levels[0] === 'error' ? 'relayed' : undefined) : levels.at(-1);
    if (end === start || !(stream ?? level)) return [];
    const prefix = source.text.slice(start, body);
    return [{ start: source.starts[start]!, end: source.ends[end - 1]!, stream, rank, level, prefix }];
  });
  const pieces = regroup(lines).flatMap(({ body, end }): (Span | Edit)[] => [
    { start: body, end },
    { start: end, end, text: '\n' },
  ]);
  return { clean: assemble(source, pieces), labels };
}
