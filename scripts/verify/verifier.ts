import type { Entry } from '../../src/catalog/entry.js';
import { scriptKey } from '../../src/catalog/records.js';
import type { Script } from '../../src/catalog/scripts.js';
import { failingScriptOf } from '../../src/catalog/trust.js';
import { judge, type Diagnose, type Verdict } from './judge.js';
import { Ledger } from './ledger.js';
import { meets, versionsFor, whyNotRun } from './needs.js';
import type { Place } from './places.js';
import { keepResult, pastResult, runScripts, type Result, type RunOptions } from './run.js';
import { shortcutIn } from './shortcuts.js';

const CONCURRENT = /num_workers|multiprocessing|threading|concurrent\.futures|torch\.distributed/;
const RETRIES = 2;

export interface Options extends RunOptions {
  root: string;
  diagnose: Diagnose;
  /** Newest first. A script has to pass in the first one that meets its marks: that place decides. */
  places: Place[];
  /** The names of the places to run in, if not all. */
  only?: string[];
  /** Run each script only in the place that decides. */
  quick?: boolean;
  /** Run scripts again even if nothing has changed. */
  force?: boolean;
  /** Write neither records nor results. */
  dry?: boolean;
  onProgress?: (place: Place, done: number, total: number) => void;
}

export interface Note {
  /** A `hint` is another wording, from an older release. */
  kind: 'passed' | 'failed' | 'not-run' | 'hint';
  entry: Entry;
  script: Script;
  place?: Place;
  text?: string;
  output?: string;
}

interface Task {
  ledger: Ledger;
  script: Script;
  decides: boolean;
  verdict?: Verdict;
}

const NEWER_API = /^(ImportError|ModuleNotFoundError|SyntaxError)|module '.*' has no attribute|unexpected keyword/;

const decidingPlace = (script: Script, { places }: Options): Place | undefined =>
  places.find(({ offer }) => meets(script, offer));

/** An older place only adds to what the deciding one has shown, and a fix is of interest there only beside its error. */
function tasksIn(place: Place, ledger: Ledger, options: Options): Task[] {
  const { entry } = ledger;
  const wanted = (script: Script | undefined): boolean => {
    if (!script || !meets(script, place.offer) || shortcutIn(script, entry)) return false;
    const deciding = decidingPlace(script, options);
    if (deciding === place) return true;
    if (!deciding || place.lastResort || !ledger.runIn(deciding, script)) return false;
    if (script.kind === 'fails') return !options.quick;
    return wanted(failingScriptOf(script, entry.scripts));
  };
  return entry.scripts
    .filter(wanted)
    .map((script) => ({ ledger, script, decides: decidingPlace(script, options) === place }));
}

/** Gives a verdict to every task, except those whose record already holds it. */
async function runTasks(place: Place, tasks: Task[], options: Options): Promise<void> {
  const verdictOn = ({ ledger, script }: Task, result: Result): Verdict =>
    judge(ledger.entry, script, result, options.diagnose);
  const pending = tasks.filter((task) => {
    if (options.force) return true;
    const past = pastResult(place.key, scriptKey(task.script));
    if (!past) return !task.ledger.isCurrent(place);
    task.verdict = verdictOn(task, past);
    // A failure may have been the machine's doing.
    return task.decides && !task.verdict.passed;
  });
  const runNow = async (batch: Task[]): Promise<void> => {
    if (!batch.length) return;
    const python = await place.python();
    const scripts = batch.map(({ script }) => script);
    const keys = scripts.map(scriptKey);
    let done = 0;
    options.onProgress?.(place, done, batch.length);
    await runScripts(python, scripts, options, (key, result) => {
      if (!options.dry) keepResult(place.key, key, result);
      for (const task of batch.filter((_, i) => keys[i] === key)) {
        task.verdict = verdictOn(task, result);
        options.onProgress?.(place, ++done, batch.length);
      }
    });
  };
  await runNow(pending);
  // Processes race: two can print into each other's lines, or one is stopped before it reports.
  const racing = pending.filter(({ script, decides }) => decides && (script.torchrun || CONCURRENT.test(script.code)));
  for (let tries = 0; tries < RETRIES; tries++) await runNow(racing.filter(({ verdict }) => !verdict?.passed));
}

/** An error from an older release is another wording, unless the example merely uses what that release lacks. */
function otherWording({ ledger, script, verdict }: Task, tasks: Task[]): string | undefined {
  const errorOf = (verdict?: Verdict): string | undefined => (verdict?.passed ? undefined : verdict?.error);
  const error = errorOf(verdict);
  if (script.kind !== 'fails' || script.twin || !error || NEWER_API.test(error)) return undefined;
  const fixes = tasks.filter((other) => failingScriptOf(other.script, ledger.entry.scripts) === script);
  return fixes.some((fix) => fix.script.kind === 'fixed' && errorOf(fix.verdict) === error) ? undefined : error;
}

/** Enters one entry's verdicts in its ledger. */
function settle(place: Place, tasks: Task[]): Note[] {
  return tasks.flatMap((task): Note[] => {
    const { ledger, script, decides, verdict } = task;
    const about = { entry: ledger.entry, script, place };
    if (verdict?.passed) {
      const fails = script.kind === 'fixed' ? failingScriptOf(script, ledger.entry.scripts) : undefined;
      const ofInterest = decides || !fails || ledger.runIn(place, fails);
      const versions = versionsFor(script, place.offer.packages);
      const run = { environment: place.name, versions, ...(script.gpu && { gpu: true as const }), ...verdict.run };
      ledger.setRun(place, script, ofInterest ? run : undefined);
    } else if (verdict && decides) {
      if (place.own) ledger.setRun(place, script);
      else ledger.setFailed(script);
      return [{ kind: 'failed', ...about, text: verdict.reason, output: verdict.output }];
    } else if (verdict) {
      ledger.setRun(place, script);
      const text = otherWording(task, tasks);
      return text ? [{ kind: 'hint', ...about, text }] : [];
    }
    return decides ? [{ kind: 'passed', ...about }] : [];
  });
}

/** What can be said of an entry's scripts without running them. */
function screen(ledger: Ledger, options: Options): Note[] {
  const { entry } = ledger;
  return entry.scripts.flatMap((script): Note[] => {
    const shortcut = shortcutIn(script, entry);
    const place = decidingPlace(script, options);
    if (shortcut) {
      ledger.setFailed(script);
      return [{ kind: 'failed', entry, script, text: shortcut }];
    }
    if (!place) {
      if (!options.places.some(({ own }) => own)) ledger.setNotRun(script, whyNotRun(script));
      return [{ kind: 'not-run', entry, script, text: whyNotRun(script) }];
    }
    if (options.only?.includes(place.name) ?? true) return [];
    return [{ kind: 'not-run', entry, script, text: `It belongs to the environment "${place.name}".` }];
  });
}

/** Runs the entries' scripts place by place. Records are saved after each, so an interruption loses little. */
export async function verify(entries: Entry[], options: Options, onNote: (note: Note) => void): Promise<void> {
  const ledgers = entries.map((entry) => new Ledger(entry, options.root));
  const failed = new Set<Entry>();
  const report = (note: Note): void => {
    if (note.kind === 'failed') failed.add(note.entry);
    onNote(note);
  };
  for (const ledger of ledgers) screen(ledger, options).forEach(report);

  for (const place of options.places.filter(({ name }) => options.only?.includes(name) ?? true)) {
    const work = ledgers.map((ledger) => ({ ledger, tasks: tasksIn(place, ledger, options) }));
    const all = work.flatMap(({ tasks }) => tasks);
    await runTasks(place, all, options);
    for (const { ledger, tasks } of work) {
      settle(place, tasks).forEach(report);
      // A place that decides all that it runs is complete however little else was asked for.
      const complete = place.lastResort
        ? tasks.length > 0
        : place === options.places[0] || !(options.quick || options.only);
      if (complete && !failed.has(ledger.entry)) ledger.setCurrent(place);
      if (!options.dry) ledger.save();
    }
  }
}
