import type { Event } from '../log/events.js';
import type { Log } from '../log/log.js';
import { indexAt, spanAt, type Span } from '../log/mapped.js';
import type { Hit } from '../match/matcher.js';
import type { Signature } from '../match/signature.js';
import { lettersOf, type Skeleton } from '../match/skeleton.js';

const BEFORE = 12_000;
const AFTER = 4_000;
const LONGEST_CONTEXT = 40_000;

/** The words of advice that quotes a message instead of reporting it. */
const ADVICE =
  /\b(?:if you (?:see|get|encounter|hit|run into|are seeing|experience|face)|to (?:avoid|prevent)|(?:may|might|can|could) (?:cause|lead to|result in|see|get)|in case of|such as)\b[^.\n:]{0,40}$/i;

const FOREIGN_CLASS =
  /^(?:javax?|org(?!\.pytorch)|com(?!\.facebook)|System|tensorflow|jax|jaxlib|keras|cupy\w*|mxnet|paddle|theano)\.|(?:Xla|Jax)RuntimeError/;
const FOREIGN_PATH =
  /[\\/](?:tensorflow(?:_core)?|(?:tf_)?keras|jax|jaxlib|flax|cupy|mxnet|paddle|theano|chainer|numba[\\/]cuda|sklearn|django)[\\/]/;
const FOREIGN_TEXT =
  /\b(?:tensorflow|xla)[\\/](?:core|stream_executor|compiler|python|service|pjrt)\b|^[ \t]{0,20}at [\w.$/]+\((?:\w+\.(?:java|kt|scala):\d+\)|Native Method\))|^[ \t]{0,20}at (?:[A-Z]\w{1,60}\.){2,12}[A-Z]\w{1,60}\(|^goroutine \d+ \[|\bXLA Runtime\b|\bimport jax\b|\.lua:\d+:|\bnode_modules[\\/]/m;
/** In a signature's `with`, these say that it is about another framework's part in a PyTorch job. */
const FOREIGN_NAME = /tensorflow|keras|jax|xla/i;
const OUR_STACK = /torch|transformers|diffusers|huggingface|vllm|deepspeed|lightning|\baten\b|\bc10\b|\bTHC/i;

/** Answers questions about what surrounds a message. */
export class Context {
  private readonly exceptions: Event[];
  private readonly letters = new Map<string, string>();
  private readonly foreignPaste: boolean;

  constructor(
    private readonly log: Log,
    private readonly view: Skeleton,
  ) {
    this.exceptions = log.events.filter(({ kind }) => kind === 'exception');
    this.foreignPaste = FOREIGN_TEXT.test(log.text) && !OUR_STACK.test(log.text);
  }

  /** An event's traceback with what follows it, up to its neighbours: C++ frames, further lines, a cut traceback. */
  private tracebackOf(event: Event): Span {
    const at = indexAt(this.exceptions, event.from - 1);
    const previous = this.exceptions[at];
    const next = this.exceptions[indexAt(this.exceptions, event.end - 1) + 1];
    const own = event.frames.length > 0 && event.from < event.start;
    const floor = previous && (previous.tail < event.start ? previous.tail : previous.from);
    return {
      start: own ? Math.max(event.from, event.start - LONGEST_CONTEXT) : Math.max(floor ?? 0, event.start - BEFORE),
      end: Math.max(
        Math.min(event.end, event.start + AFTER),
        Math.min(next?.from ?? Infinity, event.start + AFTER, this.log.text.length),
      ),
    };
  }

  /** Whether the event's traceback has any of the texts. Punctuation at an end of one stands for the edge of a name. */
  mentions(event: Event, texts: string[]): boolean {
    const { start, end } = this.tracebackOf(event);
    const { letters, before, offsets, text } = this.view;
    const first = before[start]!;
    const traceback = letters.slice(first, before[end]);
    const isEdge = (mark: string, found = ''): boolean =>
      /[A-Za-z\d]/.test(mark) || found === mark || !/\w/.test(found);
    return texts.some((wanted) => {
      if (!this.letters.has(wanted)) this.letters.set(wanted, lettersOf(wanted));
      const sought = this.letters.get(wanted)!;
      for (let at = traceback.indexOf(sought); at >= 0 && sought; at = traceback.indexOf(sought, at + 1)) {
        const [left, right] = [offsets[first + at]! - 1, offsets[first + at + sought.length - 1]! + 1];
        if (isEdge(wanted[0]!, text[left]) && isEdge(wanted.at(-1)!, text[right])) return true;
      }
      return false;
    });
  }

  /** Whether the hit is displayed source code, or a message quoted in advice. */
  isQuotation({ start, end }: Hit): boolean {
    const { source, text } = this.log;
    return (
      Boolean(spanAt(source, start) && spanAt(source, end - 1)) ||
      ADVICE.test(text.slice(Math.max(0, start - 70), start))
    );
  }

  /** Whether the hit is all that its line says. A flattened paste may only end with it. */
  isAlone({ start, reach, signature }: Hit): boolean {
    const { lines, text } = this.log;
    const line = lines[indexAt(lines, start)]!;
    const { before } = this.view;
    if (before[Math.max(reach, line.end)] !== before[reach]) return false;
    const ending = before[reach] === this.view.letters.length && text.startsWith(signature.message, start);
    return before[line.start] === before[start] || ending || signature.message.startsWith('{');
  }

  /** Whether another framework or language raised it, and neither the message nor the signature says it is ours. */
  isForeign(event: Event, { role, with: wanted = [] }: Signature): boolean {
    if (wanted.some((text) => FOREIGN_NAME.test(text))) return false;
    const { lines, text } = this.log;
    if (this.foreignPaste) return true;
    // In a PyTorch job, another framework's known noise must not pass for an unknown error.
    if (role === 'warning') return false;
    if (FOREIGN_CLASS.test(event.class ?? ''))
      return !/torch/i.test(text.slice(event.body, Math.min(event.end, event.body + 300)));
    if (FOREIGN_PATH.test(event.frames.at(-1)?.file ?? ''))
      return !event.frames.some(({ file }) => OUR_STACK.test(file));
    const start = Math.max(lines[indexAt(lines, event.start)]!.start, event.start - 300);
    const { prefix = '' } = this.log.labelAt(event.start) ?? {};
    return FOREIGN_TEXT.test(`${prefix}\n${text.slice(start, Math.min(event.end, event.start + 300))}`);
  }
}
