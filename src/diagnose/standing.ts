import type { Suspect } from './suspects.js';

/** How much a message says about why a run failed, most first. */
const ORDER = [
  'kernel assertion',
  'known error',
  'known error line',
  'compiler error',
  // A known line that was only printed says more than a generic exception, and less than an unknown one.
  'known line, above guides',
  'exception',
  'known line',
  'symptom',
  'error line before a wrapper',
  // Libraries log such a traceback and go on.
  'exception known as a warning',
  'wrapper',
  'known error, logged as a warning',
  'error line',
  'interruption',
  'complaint beside a failure',
  'exit status',
  // It is grave, and the paste shows no other cause.
  'warning beside a failure',
  'unfinished traceback',
  'complaint after a harmless warning',
  'known warning',
  'complaint',
] as const;

export type Standing = (typeof ORDER)[number];

const placeOf = (standing: Standing): number => ORDER.indexOf(standing);
export const isAtLeast = (standing: Standing, floor: Standing): boolean => placeOf(standing) <= placeOf(floor);

const INTERRUPTION = /(?:SystemExit|KeyboardInterrupt)$/;

/** A message's standing by itself. Nothing for an unknown warning. */
function ownStanding({ event, claim }: Suspect): Standing | undefined {
  const { kind } = event;
  if (kind === 'kernel') return 'kernel assertion';
  if (claim?.role === 'symptom' || claim?.role === 'wrapper') return kind === 'warning' ? 'known warning' : claim.role;
  if (claim && claim.role !== 'guide') {
    if (kind === 'exception' && claim.role === 'warning') return 'exception known as a warning';
    if (kind === 'exception' || (kind === 'compiler' && claim.role === 'cause')) return 'known error';
    if (claim.role === 'warning' || (kind === 'warning' && event.class)) return 'known warning';
    if (kind === 'warning') return 'known error, logged as a warning';
    return kind === 'error' ? 'known error line' : 'known line';
  }
  if (kind === 'warning') return undefined;
  if (kind === 'compiler') return 'compiler error';
  if (kind === 'exception') {
    if (INTERRUPTION.test(event.class ?? '')) return 'interruption';
    if (!event.carrier) return 'exception';
    return event.end - event.body > 2 ? 'wrapper' : 'complaint';
  }
  if (kind === 'error' || claim) return 'error line';
  if (kind === 'unfinished') return 'unfinished traceback';
  return kind === 'exit' ? 'exit status' : 'complaint';
}

export interface Ranked extends Suspect {
  standing: Standing;
}

export const rank = (suspects: Suspect[]): Ranked[] =>
  suspects.flatMap((suspect) => {
    const standing = ownStanding(suspect);
    return standing ? [{ ...suspect, standing }] : [];
  });

/** Whether a warning can announce a failure, or be one. */
const isGrave = ({ claim }: Ranked): boolean => Boolean(claim?.entry.explains ?? claim?.entry.fatal);

/** The suspect that stands highest beside the others, and the earliest of those. */
export function highest(pool: Ranked[]): Ranked | undefined {
  const has = (test: (suspect: Ranked) => boolean): boolean => pool.some(test);
  const unknownException = has(({ standing, claim }) => standing === 'exception' && !claim);
  const warnings = pool.filter(({ standing }) => standing === 'known warning');
  const harmlessUntil = warnings.some(isGrave) ? Infinity : (warnings.at(-1)?.event.tail ?? Infinity);
  const failure = has(({ standing }) => standing === 'unfinished traceback' || standing === 'exit status');
  const lastWrapper = pool.findLast(({ standing }) => standing === 'wrapper')?.time ?? -1;
  const inCompany = (suspect: Ranked): Standing => {
    const { standing, time, event } = suspect;
    if (standing === 'known line' && !unknownException) return 'known line, above guides';
    if (standing === 'error line' && time < lastWrapper) return 'error line before a wrapper';
    if (standing === 'known warning' && failure && isGrave(suspect)) return 'warning beside a failure';
    if (standing !== 'complaint' || event.carrier) return standing;
    if (failure && !warnings.length) return 'complaint beside a failure';
    return event.start >= harmlessUntil ? 'complaint after a harmless warning' : standing;
  };
  const places = pool.map((suspect) => placeOf(inCompany(suspect)));
  return pool[places.indexOf(places.reduce((a, b) => Math.min(a, b), Infinity))];
}
