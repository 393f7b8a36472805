import type { APIRoute } from 'astro';
import type { SearchCatalog } from '../client/search/words.js';
import { withoutBackticks } from '../client/text.js';
import { entries } from '../site/catalog.js';
import { byArea, byPackage } from '../site/facets.js';
import { wordingText } from '../site/wording.js';

export const GET: APIRoute = () =>
  Response.json({
    areas: byArea(entries).map(({ slug, name }) => ({ slug, name })),
    packages: byPackage(entries).map(({ name }) => name),
    pages: entries.map(({ id, title, summary, area, packages, frequency, signatures, fix, cases = {} }) => ({
      id,
      title,
      summary: withoutBackticks(summary),
      area,
      packages,
      frequency,
      messages: [...new Set(signatures.map(wordingText))],
      symbols: [...new Set([fix, ...Object.values(cases)].join(' ').match(/\b[A-Za-z\d]+_\w+/g))],
    })),
  } satisfies SearchCatalog);
