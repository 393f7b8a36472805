import type { Analysers } from '../../diagnose/analyser.js';
import type { Answer } from '../../diagnose/answer.js';
import { createEngine } from '../../diagnose/engine.js';
import type { Examination } from '../../diagnose/report.js';
import type { Group } from '../../findings/index.js';
import { isSmall } from '../../match/skim.js';
import { partFinder } from './signposts.js';
import { CORE, entriesOf, isStandIn, signaturesFile, textsFileAt, unpack } from './split-index.js';
import type { Core, Signatures, Texts } from './split-index.js';

export interface LazyAnswer {
  answer: Answer;
  /** False if a table or a text that the answer needed could not be fetched. */
  complete: boolean;
  /** The nearest pages take every signature, so an `unknown` answer does not wait for them. This adds them. */
  withNearest?: () => Promise<LazyAnswer>;
}

export type LazyEngine = (text: string, onProgress?: (fraction: number) => void) => Promise<LazyAnswer>;

const NOT_LOADED = 'A part of Tracedex could not be loaded. Check your connection, and reload the page.';

const GROUPS: Record<Group, () => Promise<Analysers>> = {
  builds: async () => (await import('../../findings/groups/builds.js')).builds,
  names: async () => (await import('../../findings/names/index.js')).nameAnalysers,
  resources: async () => (await import('../../findings/groups/resources.js')).resources,
  tensors: async () => (await import('../../findings/groups/tensors.js')).tensors,
};

/** Signatures and analysers decide which page is right, so no answer is given without them. */
const needed = <T>(requests: Promise<T>[]): Promise<T[]> =>
  Promise.all(requests).catch((cause: unknown) => {
    throw new Error(NOT_LOADED, { cause });
  });

/** The engine over an index whose signatures, texts, analysers and tables are fetched only when an answer needs them. */
export async function loadEngine(
  indexFolder: string,
  fetchJson: (route: string) => Promise<unknown>,
): Promise<LazyEngine> {
  const routeOf = (file: string): string => `${indexFolder}${file}.json`;
  const core = (await fetchJson(routeOf(CORE))) as Core;
  const entries = entriesOf(core);
  const signatures = unpack(core.signatures);
  const analysers: Analysers = {};
  const partsFor = partFinder(core.signposts);
  const missing = new Set(core.signposts.high.keys());
  const loaded = new Map<string, unknown>();
  let engine = createEngine({ entries, signatures }, analysers);

  /** Says whether any of the parts was missing. */
  async function addParts(parts: number[]): Promise<boolean> {
    const wanted = parts.filter((part) => missing.has(part));
    if (!wanted.length) return false;
    const files = await needed(wanted.map((part) => fetchJson(routeOf(signaturesFile(part)))));
    // Another paste may have brought the same part in the meantime.
    for (const [i, part] of wanted.entries())
      if (missing.delete(part)) signatures.push(...unpack(files[i] as Signatures));
    // The whole index's order, so that a tie is broken as on the command line.
    engine = createEngine({ entries, signatures: signatures.toSorted((a, b) => a.entry - b.entry) }, analysers);
    return true;
  }

  async function examine(text: string, onProgress?: (fraction: number) => void): Promise<Examination> {
    // A long log is skimmed by its anchors, so it takes them all.
    if (!isSmall(text)) await addParts([...missing]);
    let examination = engine.examine(text, onProgress);
    // Signatures are matched against the cleaned text, in which wrapped and prefixed lines have been joined.
    if (missing.size && (await addParts(partsFor(examination.log.text)))) examination = engine.examine(text);
    const groups = new Set(examination.claims.flatMap(({ entry }) => core.groups[entry.finding ?? ''] ?? []));
    Object.assign(analysers, ...(await needed([...groups].map((group) => GROUPS[group]()))));
    return examination;
  }

  async function load(route: string): Promise<void> {
    const content = await fetchJson(route);
    loaded.set(route, content);
    for (const [position, entry] of entries.entries()) {
      if (routeOf(textsFileAt(position)) === route) Object.assign(entry, (content as Texts)[position]);
    }
  }

  async function conclude(examination: Examination): Promise<LazyAnswer> {
    const withNearest = (): Promise<LazyAnswer> => addParts([...missing]).then(() => conclude(examination));
    const failed = new Set<string>();
    // A table can lead to another, or change the matches, so conclude until nothing more is asked for.
    for (;;) {
      const wanted = new Set<string>();
      const want = (route?: string): unknown => {
        if (route && !loaded.has(route) && !failed.has(route)) wanted.add(route);
        return route && loaded.get(route);
      };
      const answer = engine.conclude(examination, (name) =>
        want(core.tables.includes(name) ? `data/${name}.json` : undefined),
      );
      const early = answer.nearest !== undefined && missing.size > 0;
      if (early) answer.nearest = [];
      const ids = [...answer.matches, ...(answer.nearest ?? [])].map(({ id }) => id);
      if (!wanted.size) for (const id of ids) want(routeOf(textsFileAt(entries.findIndex((entry) => entry.id === id))));
      if (!wanted.size && ids.some(isStandIn)) throw new Error(NOT_LOADED);
      if (!wanted.size) return { answer, complete: !failed.size, ...(early && { withNearest }) };
      await Promise.all([...wanted].map((route) => load(route).catch(() => failed.add(route))));
    }
  }

  return async (text, onProgress) => conclude(await examine(text, onProgress));
}
