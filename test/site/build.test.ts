import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { homeFiles } from '../../src/site/build/page-files.js';
import { relativeLinks } from '../../src/site/build/relative-links.js';
import { checkWeight } from '../../src/site/build/weight.js';
import { readSettings } from '../../src/site/settings.js';

describe('the settings', () => {
  it('are optional', () => {
    expect(readSettings({ TRACEDEX_SITE: ' ' })).toEqual({ site: undefined, repository: undefined });
  });

  it('take an address with or without its ending', () => {
    const { site, repository } = readSettings({
      TRACEDEX_SITE: 'https://example.org/a',
      TRACEDEX_REPOSITORY: 'https://example.org/b.git',
    });
    expect([site.href, repository]).toEqual(['https://example.org/a/', 'https://example.org/b']);
  });

  it.each(['example.org', '/docs/', 'ftp://example.org', 'https://example.org/?a'])('refuse %s by name', (value) => {
    expect(() => readSettings({ TRACEDEX_SITE: value })).toThrow(`TRACEDEX_SITE is "${value}": expected an http`);
  });
});

describe('links in a built page', () => {
  it('start from the page', () => {
    const html = '<a class="x" href="/docs/errors/a/#b">a</a><script type="module" src="/docs/_astro/a.js"></script>';
    expect(relativeLinks(html, 'errors/c/index.html', '/docs/')).toBe(html.replaceAll('/docs/', '../../'));
    expect(relativeLinks('<link rel="home" href="/">', 'index.html', '/')).toBe('<link rel="home" href="./">');
  });

  it('are left alone where they lead elsewhere, or are only text', () => {
    const html = '<a href="https://example.org/">a</a><a href="//example.org/">b</a><code>&lt;a href="/c"></code>';
    expect(relativeLinks(html, 'errors/index.html', '/')).toBe(html);
  });
});

describe('the weight check', () => {
  function weigh(changes = {}) {
    const dist = mkdtempSync(join(tmpdir(), 'tracedex-'));
    onTestFinished(() => rmSync(dist, { recursive: true }));
    const files = {
      'index.html': '<script type="module" src="./_astro/page.js"></script>',
      'errors/a/index.html':
        '<link rel="stylesheet" href="../../_astro/a.css"><script type="module" src="../../_astro/page.js"></script>',
      '_astro/page.js': 'import{a}from"./shared.js";import("./search.js")',
      ...Object.fromEntries(
        [
          '_astro/a.css',
          '_astro/shared.js',
          '_astro/search.js',
          '_astro/worker-1.js',
          'engine/1/core.json',
          'sw.js',
        ].map((file) => [file, '']),
      ),
      ...changes,
    };
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dist, file)), { recursive: true });
      writeFileSync(join(dist, file), content);
    }
    return checkWeight(dist, homeFiles(dist));
  }

  it('does not count what is loaded on demand', () => {
    expect(weigh({ '_astro/search.js': randomBytes(200_000) })[0]).toMatch(/: 0\.\d kB gzipped/);
  });

  it.each(['engine/1/core.json', 'engine/1/signatures-0.json', 'engine/1/texts-0.json', '_astro/worker-1.js'])(
    'fails a home page made heavy by %s',
    (file) => {
      expect(() => weigh({ [file]: randomBytes(151_000) })).toThrow(
        new RegExp(`The home page[^]*151\\.\\d kB  ${file}`),
      );
    },
  );

  it('counts the heaviest group of analysers, and not the others', () => {
    const groups = (size) => ({
      '_astro/worker-1.js': 'import("./x.js");import("./y.js")',
      '_astro/x.js': randomBytes(90_000),
      '_astro/y.js': randomBytes(size),
    });
    expect(weigh(groups(100_000))[0]).toMatch(/: 100\.\d kB gzipped/);
    expect(() => weigh(groups(151_000))).toThrow(/y\.js/);
  });

  it.each(['_astro/a.css', '_astro/shared.js'])('fails an entry made heavy by %s', (file) => {
    expect(() => weigh({ [file]: randomBytes(31_000) })).toThrow(
      /errors\/a\/index.html: 31\.\d kB gzipped, of 30.0 kB/,
    );
  });
});
