import type { Event } from '../log/events.js';
import type { Log } from '../log/log.js';
import { indexAt } from '../log/mapped.js';
import type { Hit } from '../match/matcher.js';
import { isMereKey, type Role } from '../match/signature.js';
import type { Finding } from './answer.js';
import type { Context } from './context.js';
import type { IndexedEntry } from './index-format.js';

/** An entry's claim to a message. */
export interface Claim {
  entry: IndexedEntry;
  role: Role;
  hit: Hit;
  event: Event;
  /** Its `with` text is there. */
  confirmed: boolean;
  finding?: Finding;
}

/** How far into a warning's text or an exception's a `warning` signature may start and still be that message. */
const OPENING_WORDS = 40;

/** The event that a hit belongs to: the one that it lies in, or else one made for its line. */
function eventOf(log: Log, hit: Hit, made: Map<number, Event>): Event {
  const at = indexAt(log.events, hit.end - 1);
  const { role = 'cause' } = hit.signature;
  const inner = log.events[at];
  const outer = log.events[indexAt(log.events, hit.start)];
  // A wrapped message runs on into lines that were taken for messages of their own.
  const runsOn =
    outer && hit.start < outer.end && (outer.kind === 'exception' || !inner?.class) && inner?.kind !== 'kernel';
  const event = runsOn ? outer : inner;
  const within = event && event.kind !== 'unfinished' && hit.start < event.end;
  if (within && !(role === 'warning' && event.kind === 'exception' && hit.start > event.body + OPENING_WORDS))
    return event;

  const line = log.lines[indexAt(log.lines, hit.start)]!;
  const start =
    within || hit.start - line.start > 200 ? hit.start : Math.max(line.start, Math.min(event?.end ?? 0, hit.start));
  if (!made.has(start)) {
    const end = Math.min(log.lines[indexAt(log.lines, hit.end - 1)]!.end, log.events[at + 1]?.start ?? Infinity);
    // A cause on a further line of a message is part of that message. A symptom there was printed after it.
    const belongs = role === 'cause' || (event?.kind === 'warning' && role !== 'symptom');
    const continues = event && hit.start < event.tail && !within && belongs;
    const frames = log.events[at + 1]?.kind === 'unfinished' ? log.events[at + 1]!.frames : [];
    const own: Event = { kind: 'printed', start, end, body: start, tail: end, from: start, frames };
    made.set(
      start,
      continues ? { ...event, start, end, body: start, tail: Math.max(end, event.tail), parent: event } : own,
    );
  }
  return made.get(start)!;
}

/** The hits that their surroundings bear out. */
export function claimsOf(log: Log, context: Context, hits: Hit[], entries: IndexedEntry[]): Claim[] {
  const claims: Claim[] = [];
  const made = new Map<number, Event>();
  for (const hit of hits) {
    const { signature } = hit;
    const { role = 'cause' } = signature;
    if (context.isQuotation(hit) || (signature.alone && !context.isAlone(hit))) continue;
    const event = eventOf(log, hit, made);
    if (signature.with && !context.mentions(event, signature.with)) continue;
    if (isMereKey(signature) && !context.mentions(event, ['KeyError'])) continue;
    if (signature.without && context.mentions(event, signature.without)) continue;
    if (role !== 'guide' && context.isForeign(event, signature)) continue;
    claims.push({ entry: entries[signature.entry]!, role, hit, event, confirmed: signature.with !== undefined });
  }
  return claims;
}
