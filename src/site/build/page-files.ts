import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';

/** Every file under `dist`, by its path from there with forward slashes. */
export const listFiles = (dist: string): string[] =>
  readdirSync(dist, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(join(dist, file)).isFile())
    .map((file) => file.replaceAll('\\', '/'))
    .sort();

const PAGE_NEEDS = /<(?:script\b[^>]*\bsrc|link rel="(?:stylesheet|icon|modulepreload)"[^>]*\bhref)="([^"]+)"/g;
/** Static imports. What a script imports on demand is not part of a page's load. */
const SCRIPT_NEEDS = /\b(?:from|import)\s*["'](\.[^"']+\.js)["']/g;

/** A page or script, and all that a browser fetches with it before anything is clicked. Links must be relative. */
export function loadedWith(dist: string, start: string): string[] {
  const files = new Set([start]);
  for (const file of files) {
    const pattern = file.endsWith('.html') ? PAGE_NEEDS : file.endsWith('.js') ? SCRIPT_NEEDS : undefined;
    if (!pattern) continue;
    for (const [, link = ''] of readFileSync(join(dist, file), 'utf8').matchAll(pattern)) {
      files.add(posix.join(posix.dirname(file), link));
    }
  }
  return [...files];
}

/** What diagnosis needs, which is also what works offline after one visit. An answer takes `core` and a few of the rest. */
export interface HomeFiles {
  core: string[];
  signatures: string[];
  texts: string[];
  /** The files of each group of analysers. */
  analysers: string[][];
}

export function homeFiles(dist: string): HomeFiles {
  const files = listFiles(dist);
  const find = (pattern: RegExp): string => {
    const file = files.find((name) => pattern.test(name));
    if (!file) throw new Error(`The build wrote no file that fits ${pattern}, and diagnosis needs one.`);
    return file;
  };
  const worker = loadedWith(dist, find(/^_astro\/worker[-.].*\.js$/));
  const onDemand = worker.flatMap((file) =>
    [...readFileSync(join(dist, file), 'utf8').matchAll(/\bimport\(["'](\.[^"']+\.js)["']\)/g)].map(([, link = '']) =>
      posix.join(posix.dirname(file), link),
    ),
  );
  return {
    analysers: onDemand.map((start) => loadedWith(dist, start).filter((file) => !worker.includes(file))),
    core: [...new Set([...loadedWith(dist, 'index.html'), ...worker, find(/^engine\/\w+\/core\.json$/)])],
    signatures: files.filter((file) => /^engine\/\w+\/signatures-/.test(file)),
    texts: files.filter((file) => /^engine\/\w+\/texts-/.test(file)),
  };
}

export const offlineFiles = ({ core, analysers, signatures, texts }: HomeFiles): string[] => [
  ...new Set([...core, ...analysers.flat(), ...signatures, ...texts]),
];
