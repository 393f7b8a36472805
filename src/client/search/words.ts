import MiniSearch from 'minisearch';
import type { FrontMatter } from '../../catalog/schema.js';

export interface Page {
  id: string;
  title: string;
  summary: string;
  area: string;
  packages: string[];
  frequency: FrontMatter['frequency'];
  /** Its wordings, with `…` for the holes. */
  messages: string[];
  /** The symbols that its fixes name, such as a variable to set. */
  symbols?: string[];
}

/** The content of `search.json`. */
export interface SearchCatalog {
  areas: { slug: string; name: string }[];
  packages: string[];
  pages: Page[];
}

export interface Filters {
  area?: string;
  package?: string;
}

export const passes = (page: Page, filters: Filters): boolean =>
  (!filters.area || page.area === filters.area) && (!filters.package || page.packages.includes(filters.package));

const STOP_WORDS = new Set(
  'a an and are as at be but by do does for from how i if in is it its my of on or that the this to was what when why with'.split(
    ' ',
  ),
);

/** A share of a query's words that a page must have. MiniSearch's scores say nothing about a poor best match. */
const LEAST_SHARE = 0.6;
const FREQUENCY_BOOST = { high: 1.3, medium: 1.1, low: 1 };

const isMeaningful = (word: string): boolean => word.length > 1 && !STOP_WORDS.has(word) && !/^\d+(x\d+)*$/.test(word);

/** A symbol counts whole and by its parts, so that `alloc failed` finds `CUBLAS_STATUS_ALLOC_FAILED`. */
function tokenize(text: string): string[] {
  return (text.replace(/['’]/g, '').match(/[\p{L}\p{N}_]+/gu) ?? [])
    .flatMap((word) => [...new Set([word, ...word.split(/_+|(?<=[a-z])(?=[A-Z])/)])])
    .map((word) => word.toLowerCase())
    .filter(isMeaningful);
}

/** What people type, and messages never say. */
const SHORT_FORMS = new Map([
  ['oom', 'out of memory'],
  ['segfault', 'segmentation fault'],
  ['vram', 'gpu memory'],
  ['bnb', 'bitsandbytes'],
]);

export const queryWords = (query: string): string[] => [
  ...new Set(tokenize(query).flatMap((word) => tokenize(SHORT_FORMS.get(word) ?? word))),
];

/** Two letters in the wrong order are one slip, which an edit distance counts as two. */
function unswapped(word: string, known: Set<string>): string {
  const swaps = Array.from(word.slice(1), (letter, i) => word.slice(0, i) + letter + word[i] + word.slice(i + 2));
  return known.has(word) || word.length < 4 ? word : (swaps.find((swap) => known.has(swap)) ?? word);
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Whether a page's title or one of its messages has the query word for word. */
export const quotes = ({ title, messages }: Page, query: string): boolean =>
  [title, ...messages].some((text) => lettersOf(text).includes(lettersOf(query)));

/** The pages whose fixes name a symbol, the most common errors first. */
export function advising(pages: Page[], symbol: string): Page[] {
  const letters = lettersOf(symbol);
  return pages
    .filter(({ symbols }) => symbols?.some((own) => lettersOf(own) === letters))
    .sort((a, b) => FREQUENCY_BOOST[b.frequency] - FREQUENCY_BOOST[a.frequency]);
}

/** Finds pages by their titles, summaries and messages. It forgives typos, and words that no page has. */
export function wordSearch(pages: Page[]): (query: string) => Page[] {
  const byId = new Map(pages.map((page) => [page.id, page]));
  const known = new Set<string>();
  const index = new MiniSearch<Page>({
    fields: ['id', 'title', 'summary', 'messages', 'packages'],
    stringifyField: (value: string | string[]) => [value].flat().join('\n'),
    tokenize,
    processTerm: (word) => known.add(word) && word,
  });
  index.addAll(pages);
  return (query) => {
    const words = queryWords(query).map((word) => unswapped(word, known));
    // A typo is seldom in the first letter, and a word that differs there is another word.
    const initials = new Set(words.map((word) => word[0]));
    return index
      .search(words.join(' '), {
        tokenize: (text) => text.split(' '),
        processTerm: (word) => word,
        boost: { title: 2, messages: 2 },
        boostDocument: (id: string, word) =>
          initials.has(word[0]) ? FREQUENCY_BOOST[byId.get(id)?.frequency ?? 'low'] : 0,
        prefix: (word) => word.length > 2,
        fuzzy: (word) => (word.length > 7 ? 2 : word.length > 3 ? 1 : false),
      })
      .filter(({ queryTerms }) => queryTerms.length >= words.length * LEAST_SHARE)
      .flatMap(({ id }) => byId.get(id as string) ?? []);
  };
}
