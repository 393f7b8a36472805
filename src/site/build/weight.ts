import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { listFiles, loadedWith, offlineFiles, type HomeFiles } from './page-files.js';

/** In gzipped bytes. */
export const BUDGETS = { home: 150_000, entry: 30_000 };

/** A first diagnosis is weighed as a cause and two other matches, with the heaviest texts and group of analysers. */
const MATCHES = 3;
/** It is also given this many of the heaviest files of signatures. A test holds 19 in 20 real pastes to that. */
export const SIGNATURE_FILES = 24;

const kB = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;

/** Throws if a page is over its budget, naming its files. Otherwise returns the figures, as lines for the log. */
export function checkWeight(dist: string, home: HomeFiles): string[] {
  const sizes = new Map<string, number>();
  const sizeOf = (file: string): number => {
    const size = sizes.get(file) ?? gzipSync(readFileSync(join(dist, file))).length;
    sizes.set(file, size);
    return size;
  };
  const total = (files: string[]): number => files.reduce((sum, file) => sum + sizeOf(file), 0);
  const weigh = (name: string, files: string[], budget: number) => {
    const bytes = total(files);
    return { files, bytes, budget, line: `${name}: ${kB(bytes)} gzipped, of ${kB(budget)} allowed.` };
  };

  const heaviest = (files: string[], count: number): string[] =>
    files.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, count);
  const [analysers = []] = home.analysers.toSorted((a, b) => total(b) - total(a));
  const first = weigh(
    'The home page and a first diagnosis',
    [...home.core, ...analysers, ...heaviest(home.signatures, SIGNATURE_FILES), ...heaviest(home.texts, MATCHES)],
    BUDGETS.home,
  );
  const background = total(['sw.js', ...offlineFiles(home).filter((file) => !first.files.includes(file))]);
  const entries = listFiles(dist)
    .filter((file) => /^errors\/[^/]+\/index\.html$/.test(file))
    .map((file) => weigh(file, loadedWith(dist, file), BUDGETS.entry))
    .sort((a, b) => b.bytes - a.bytes);

  const over = [first, ...entries].filter(({ bytes, budget }) => bytes > budget);
  const details = over.flatMap(({ line, files }) => [line, ...files.map((file) => `  ${kB(sizeOf(file))}  ${file}`)]);
  if (over.length) throw new Error(`The site is too heavy.\n${details.join('\n')}`);
  return [
    first.line,
    `Keeping diagnosis for use offline adds ${kB(background)} afterwards.`,
    ...entries.slice(0, 1).map(({ line }) => `The heaviest entry, ${line}`),
  ];
}
