import { rootOf } from '../answer/verdict.js';
import type { Diagnoser } from '../diagnosis/diagnoser.js';
import { root } from '../site.js';
import { fullTextSearch } from './full-text.js';
import { advising, passes, quotes, wordSearch, type Filters, type Page, type SearchCatalog } from './words.js';

export interface Hit {
  page: Page;
  /** The matcher recognised the query as this page's message. */
  exact: boolean;
}

export interface Search {
  catalog: SearchCatalog;
  find(query: string, filters: Filters): Promise<Hit[]>;
}

const MOST_HITS = 10;
const SYMBOL = /^\s*\S+[_.]\S+\s*$/;

/** Reciprocal rank fusion: the two engines' scores cannot be compared, and their orders can. */
function fuse(rankings: { ids: string[]; weight: number }[]): string[] {
  const scores = new Map<string, number>();
  for (const { ids, weight } of rankings) {
    ids.forEach((id, rank) => scores.set(id, (scores.get(id) ?? 0) + weight / (rank + 2)));
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([id]) => id);
}

/** A query goes to the matcher first, which knows a message whatever its numbers. Word searches rank the rest. */
export async function loadSearch(diagnoser: Diagnoser): Promise<Search> {
  // Starts the worker while the catalog is on its way. A failure shows on the first real query.
  diagnoser.diagnose('').catch(() => undefined);
  const response = await fetch(new URL('search.json', root));
  if (!response.ok) throw new Error(`search.json answered ${response.status}`);
  const catalog = (await response.json()) as SearchCatalog;
  const pages = new Map(catalog.pages.map((page) => [page.id, page]));
  const byWords = wordSearch(catalog.pages);

  async function find(query: string, filters: Filters): Promise<Hit[]> {
    const answer = (await diagnoser.diagnose(query))?.answer;
    const matched = answer && rootOf(answer)?.id;
    const exact = answer?.outcome === 'diagnosed' ? matched : undefined;
    const worded = byWords(query).filter((page) => passes(page, filters));
    const ids = (list: Page[]): string[] => list.map(({ id }) => id);
    const ranked = fuse([
      { ids: matched ? [matched] : [], weight: exact ? Infinity : 0.9 },
      { ids: ids(worded.filter((page) => quotes(page, query))), weight: 2 },
      { ids: ids(worded), weight: 1 },
      { ids: ids(advising(catalog.pages, query)), weight: 2 },
      // A symbol in a page's text counts for more than its parts, scattered over another's messages.
      { ids: exact ? [] : await fullTextSearch(query, filters), weight: SYMBOL.test(query) ? 2 : 0.7 },
    ]);
    return ranked
      .flatMap((id) => pages.get(id) ?? [])
      .filter((page) => passes(page, filters))
      .slice(0, MOST_HITS)
      .map((page) => ({ page, exact: page.id === exact }));
  }
  return { catalog, find };
}
