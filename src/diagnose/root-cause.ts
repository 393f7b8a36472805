import type { Event } from '../log/events.js';
import { isUsersOwn } from '../log/frames.js';
import type { Log } from '../log/log.js';
import { highest, isAtLeast, type Ranked, type Standing } from './standing.js';

/** A rule narrows down the suspects, which are in order of time. */
type Rule = (pool: Ranked[], log: Log) => Ranked[];

/** Drops suspects, but only in favour of one that stands at least as high as `floor`. */
function prefer(pool: Ranked[], keep: (suspect: Ranked) => boolean, floor: Standing = 'symptom'): Ranked[] {
  const kept = pool.filter(keep);
  return kept.some(({ standing }) => isAtLeast(standing, floor)) ? kept : pool;
}

/** The last run that failed, over an earlier, separate one. */
const lastRun: Rule = (pool, log) => {
  const last = pool.findLast(({ standing }) => isAtLeast(standing, 'wrapper'));
  const start = last ? Math.max(0, ...log.runs.map((at) => log.starts[at]!).filter((time) => time <= last.time)) : 0;
  return pool.filter(({ time }) => time >= start);
};

/** How many logged steps show that a run went on, when a real error follows, and when only a symptom does. */
const STEPS_BEFORE_ERROR = 1;
const STEPS_BEFORE_SYMPTOM = 3;
const MOST_JUDGED = 200;

/** The error that ended the run, over one that the run survived. Other ranks' progress says little about a rank. */
const notSurvived: Rule = (pool, log) => {
  const lastError = pool.findLast(({ standing, event }) => isAtLeast(standing, 'exception') && !event.aside)?.time ?? 0;
  const lastSymptom = pool.findLast(({ standing }) => standing === 'symptom')?.time ?? 0;
  const steps = log.progress
    .map(({ start, bar }) => ({ time: log.starts[start]!, stream: log.labelAt(start)?.stream, weight: bar ? 0.5 : 1 }))
    .sort((a, b) => b.time - a.time);

  /** The latest time after which a stream still logged `enough` before `end`. */
  const aliveUntil = (stream: string | undefined, end: number, enough: number, others: number): number => {
    let sum = 0;
    for (const step of steps) {
      if (step.time >= end) continue;
      sum += step.weight * (stream === undefined || step.stream === undefined || step.stream === stream ? 1 : others);
      if (sum >= enough) return step.time;
    }
    return -1;
  };
  const alive = new Map<string | undefined, number>();
  return pool.filter(({ event, time, standing }) => {
    // A failed kernel ends the process's use of the GPU, however long it takes to notice.
    if (standing === 'kernel assertion') return true;
    const { stream } = log.labelAt(event.start) ?? {};
    if (!alive.has(stream) && alive.size < MOST_JUDGED) {
      const beforeError = aliveUntil(stream, lastError, STEPS_BEFORE_ERROR, 0.05);
      alive.set(stream, Math.max(beforeError, aliveUntil(stream, lastSymptom, STEPS_BEFORE_SYMPTOM, 0)));
    }
    return time > (alive.get(stream) ?? -1);
  });
};

/** An error that stopped something, over one that was logged as a warning or ignored at exit. */
const notAside: Rule = (pool) => prefer(pool, ({ event }) => !event.aside);

/** The compiler's first error, over the later ones that it brings on. */
const firstCompilerError: Rule = (pool) => {
  const first = pool.find(({ event }) => event.kind === 'compiler');
  return pool.filter((suspect) => suspect.event.kind !== 'compiler' || suspect === first);
};

const ROUTINE = /(?:Empty|KeyError|ImportError|ModuleNotFoundError|AttributeError|StopIteration|NotFoundError)$/;

/** Whether code raised and caught an exception only to find something out, before `next` went wrong. */
function isProbe({ event, claim, standing }: Ranked, next: Ranked): boolean {
  if (event.class?.endsWith('Empty')) return true;
  if (!ROUTINE.test(event.class ?? '') || next.standing === 'wrapper') return false;
  if (next.event.previous?.explicit) return false;
  const specific = claim !== undefined && standing === 'known error';
  return specific
    ? next.standing === 'known error' && !ROUTINE.test(next.event.class ?? '')
    : event.class !== 'FileNotFoundError';
}

/** Whether a known symptom quotes the unknown exception that it caught, and so says all that that one does. */
const restates = ({ event, standing }: Ranked, origin: Ranked, text: string): boolean =>
  standing === 'symptom' &&
  origin.standing === 'exception' &&
  origin.event.body < origin.event.end &&
  text.slice(event.body, event.end).includes(text.slice(origin.event.body, origin.event.end).trim());

/** The first exception of a chain that is no probe, over those raised while handling it, unless they are known. */
const firstOfChain: Rule = (pool, { text }) => {
  const byEvent = new Map<Event, Ranked>(pool.map((suspect) => [suspect.event.parent ?? suspect.event, suspect]));
  const dropped = new Set<Ranked>();
  const origins = new Map<Ranked, Ranked>();
  for (const suspect of pool) {
    const { previous } = suspect.event;
    const before = previous && byEvent.get(previous.event);
    if (!before || suspect.standing === 'unfinished traceback') continue;
    const origin = origins.get(before) ?? before;
    if (origin === before && isProbe(before, suspect)) dropped.add(before);
    else if (isAtLeast(origin.standing, 'symptom')) {
      origins.set(suspect, origin);
      // A library's known message says more than what it caught, but not more than the user's own failure.
      const frame = origin.event.frames.at(-1);
      const usersOwn = !origin.claim && !previous.explicit && frame !== undefined && isUsersOwn(frame);
      if (restates(suspect, origin, text)) dropped.add(origin);
      else if (suspect.standing !== 'known error' || usersOwn) dropped.add(suspect);
    }
  }
  return pool.filter((suspect) => !dropped.has(suspect));
};

/** Follows `explains` from a suspect to the entry that accounts for it, if that one is in the run too. */
function explanationOf(suspect: Ranked, run: Ranked[]): Ranked {
  const seen = new Set<string>();
  let current = suspect;
  for (let id = current.claim?.entry.id; id !== undefined && !seen.has(id); id = current.claim?.entry.id) {
    const explained = id;
    seen.add(explained);
    current =
      run.find(({ claim }) => claim?.entry.explains?.includes(explained) && !seen.has(claim.entry.id)) ?? current;
  }
  return current;
}

export interface Verdict {
  root: Ranked;
  /** The suspects that belong to the same failure. */
  failure: Ranked[];
}

export function findRootCause(suspects: Ranked[], log: Log): Verdict | undefined {
  const run = lastRun(suspects, log);
  const failure = notSurvived(run, log);
  const best = highest([notAside, firstCompilerError, firstOfChain].reduce((pool, rule) => rule(pool, log), failure));
  // A warning explains from anywhere in its run, and an error only if the run did not survive it.
  const ended = new Set(failure);
  const witnesses = run.filter((suspect) => ended.has(suspect) || suspect.standing === 'known warning');
  if (!best) return undefined;
  const root = explanationOf(best, witnesses);
  // Of a message that a title quotes and a traceback ends in, the latter is the one to show.
  const isRaised = ({ claim, standing, event }: Ranked): boolean =>
    claim?.entry === root.claim?.entry && standing === root.standing && event.frames.length > 0;
  return { root: root.claim && !isRaised(root) ? (failure.find(isRaised) ?? root) : root, failure };
}
