import { readInPlace } from '../answer/reader.js';
import { announce } from '../answer/verdict.js';
import { answerView } from '../answer/view.js';
import { copy } from '../copy.js';
import { Diagnoser } from '../diagnosis/diagnoser.js';
import type { Diagnosis } from '../diagnosis/protocol.js';
import { button, h } from '../dom.js';
import { entryPath, root } from '../site.js';
import { clip, count } from '../text.js';
import { loadSearch, type Hit, type Search } from './search.js';
import { queryWords, type Filters, type SearchCatalog } from './words.js';

function result({ page, exact }: Hit, words: string[]): HTMLElement {
  const shared = (message: string): number => words.filter((word) => message.toLowerCase().includes(word)).length;
  const [message = ''] = [...page.messages].sort((a, b) => shared(b) - shared(a));
  return h(
    'li',
    {},
    h(
      'a',
      { href: entryPath(page.id) },
      exact && h('span', { class: 'eyebrow' }, 'Your message '),
      h('b', {}, page.title),
      ' ',
      h('samp', {}, clip(message, 160)),
    ),
  );
}

/** What hangs from the search field: results and their filters, or the answer for a traceback. */
export class SearchPanel {
  #container: HTMLElement;
  #status: HTMLElement;
  #diagnoser = new Diagnoser();
  #search?: Promise<Search>;
  #results = h('div', {});
  #tools?: HTMLElement;
  #filters: Filters = {};
  #query = '';
  /** Counts requests, so that a slow one cannot draw over a later one. */
  #turn = 0;

  constructor(container: HTMLElement, status: HTMLElement) {
    this.#container = container;
    this.#status = status;
  }

  clear(): void {
    this.#turn++;
    this.#status.textContent = '';
    this.#container.replaceChildren();
  }

  async search(query: string): Promise<void> {
    const turn = ++this.#turn;
    const { catalog, find } = await (this.#search ??= loadSearch(this.#diagnoser));
    if (turn !== this.#turn) return;
    this.#tools ??= this.#toolbar(catalog);
    const hits = await find(query, this.#filters);
    if (turn !== this.#turn) return;

    this.#query = query;
    const words = queryWords(query);
    const filtered = this.#filters.area || this.#filters.package;
    const none = filtered
      ? 'No page found with these filters.'
      : 'No page found. Try fewer words, or paste the whole traceback.';
    this.#status.textContent = hits[0] ? `${count(hits.length, 'result')}. First: ${hits[0].page.title}` : none;
    this.#results.replaceChildren(
      hits.length
        ? h(
            'ol',
            { class: 'search-results plain', 'data-query': query },
            hits.map((hit) => result(hit, words)),
          )
        : h('p', { class: 'search-none', 'data-query': query }, none),
    );
    // Left in place when it is there, or a filter would lose the focus as it is changed.
    if (!this.#results.isConnected) this.#container.replaceChildren(this.#results, this.#tools);
  }

  /** Away from the home page the answer is shown here: a paste could not be carried there without storing it. */
  async diagnose(text: string): Promise<void> {
    const turn = ++this.#turn;
    const show = (diagnosis?: Diagnosis): void => {
      if (!diagnosis || turn !== this.#turn) return;
      readInPlace();
      this.#status.textContent = announce(diagnosis.answer);
      this.#container.replaceChildren(answerView(diagnosis));
    };
    show(await this.#diagnoser.diagnose(text, { onUpdate: show }));
  }

  #toolbar({ areas, packages }: SearchCatalog): HTMLElement {
    const share = button('Copy a link to this search', () => {
      const chosen = Object.entries(this.#filters).filter(([, value]) => value);
      const search = `?${new URLSearchParams([['q', this.#query], ...chosen])}`;
      history.replaceState(null, '', search);
      void copy(root.href + search, share);
    });
    return h(
      'div',
      { class: 'search-tools row' },
      this.#filter('area', 'All areas', areas),
      this.#filter(
        'package',
        'All packages',
        packages.map((name) => ({ slug: name, name })),
      ),
      share,
    );
  }

  #filter(key: keyof Filters, all: string, choices: SearchCatalog['areas']): HTMLElement {
    const options = [{ slug: '', name: all }, ...choices].map(({ slug, name }) => h('option', { value: slug }, name));
    const select = h('select', { 'aria-label': `Filter by ${key}` }, options);
    const asked = new URLSearchParams(location.search).get(key);
    select.value = this.#filters[key] = choices.find(({ slug }) => slug === asked)?.slug ?? '';
    select.addEventListener('change', () => {
      this.#filters[key] = select.value;
      void this.search(this.#query);
    });
    return select;
  }
}
