import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { verify } from '../../scripts/verify/verifier.js';
import { diagnoserFor } from '../../src/catalog/diagnoser.js';
import { loadCatalog } from '../../src/catalog/load.js';
import { staleRecords, trustOf } from '../../src/catalog/trust.js';
import { block, FAILS, FIXED, noPython, NOT_A_FLOAT, NOT_A_NUMBER, scratch, writeEntry } from './fixtures.js';

const place = (name, torch, gpu = false) => ({
  name,
  key: name,
  offer: { packages: { torch, python: '3.11' }, build: 'cpu', gpu },
  python: async () => 'python3',
});
const [NEW, OLD] = [place('new', '2.9.0'), place('old', '1.13.1')];

async function run(root, entry, options = {}) {
  const notes = [];
  let ran = 0;
  const diagnose = diagnoserFor(loadCatalog(root).entries, root);
  const onProgress = (_, done) => (ran += done ? 1 : 0);
  await verify([entry], { root, diagnose, places: [NEW], jobs: 1, onProgress, ...options }, (note) => notes.push(note));
  const failures = notes.filter(({ kind }) => kind === 'failed').map(({ script, text }) => `${script.kind}: ${text}`);
  return { notes, failures, ran, ...trustOf(entry, root) };
}

function setUp(...blocks) {
  const root = scratch();
  const entry = writeEntry(root, 'not-a-number', blocks);
  return { root, entry, file: join(root, 'records', 'not-a-number.json') };
}

const tryOut = (...blocks) => {
  const { root, entry } = setUp(...blocks);
  return run(root, entry);
};

describe.skipIf(noPython)('the verifier (needs python3)', () => {
  it('labels an entry whose error and fix both run, and keeps the real output', async () => {
    const result = await tryOut(block('fails', FAILS), block('fixed', FIXED));
    expect(result).toMatchObject({ failures: [], label: 'reproduced', releases: ['2.9.0'] });
    expect(result.scripts[0].runs[0].output).toMatch(/^Traceback.*\n {2}File ".*example.py", line 2[^]*'1\.5'$/);
    expect(result.signatures[0].gaveIt).toEqual([{ torch: '2.9.0', python: '3.11' }]);
  });

  it.each([
    ['a script that fails for another reason', 'print(itn("1.5"))', FIXED, /^fails: .*does not lead to.*NameError/],
    ['a script that does not fail', 'print(int("1"))', FIXED, /^fails: It does not fail/],
    ['a script that only prints the error', 'try:\n  int("x")\nexcept Exception as e:\n  print(e)', FIXED, /not fail/],
    [
      'a script that raises the message itself',
      'raise ValueError("invalid literal for int() with base 10")',
      FIXED,
      /spells/,
    ],
    ['a fix that still fails', FAILS, 'print(int("2.5"))', /^fixed: The fix still fails/],
    ['a fix that hides the error', FAILS, 'try:\n  int("x")\nexcept Exception as e:\n  print(repr(e))', /still prints/],
    ['a fix that deletes the failing line', FAILS, 'text = "1.5"\n# print(int(text))\nprint("done")', /only deletes/],
  ])('rejects %s', async (_, fails, fixed, reason) => {
    const { failures, label } = await tryOut(block('fails', fails), block('fixed', fixed));
    expect(failures).toEqual([expect.stringMatching(reason)]);
    expect(label).toBe('reported');
  });

  it('runs in a last resort only what no other place can', async () => {
    const places = [NEW, { ...OLD, lastResort: true }];
    const releasesOf = async (marks) => {
      const { root, entry } = setUp(block(`fails${marks}`, FAILS), block(`fixed${marks}`, FIXED));
      return (await run(root, entry, { places })).releases;
    };
    expect(await releasesOf('')).toEqual(['2.9.0']);
    expect(await releasesOf(' torch<2')).toEqual(['1.13.1']);
  });

  it('rejects a script that hangs', async () => {
    const { failures } = await tryOut(block('fails timeout=1', 'import time\ntime.sleep(1000)'), block('fixed', FIXED));
    expect(failures).toEqual(['fails: It did not end within 1 s.']);
  });

  it('accepts a fix that removes the line at fault and still does its job', async () => {
    const fails = 'text = "15"\ntext += "%"\nprint(int(text))';
    const result = await tryOut(block('fails', fails), block('fixed', 'text = "15"\nprint(int(text))'));
    expect(result).toMatchObject({ failures: [], label: 'reproduced' });
  });

  it('lets the script of a warning end with status 0', async () => {
    const root = scratch();
    const message = 'coroutine {name:word} was never awaited';
    const sample = "a.py:3: RuntimeWarning: coroutine 'f' was never awaited";
    const blocks = [
      block('fails', 'async def f(): pass\nf()'),
      block('fixed', 'import asyncio\nasync def f(): pass\nasyncio.run(f())'),
    ];
    const entry = writeEntry(root, 'unawaited', blocks, [
      { class: 'RuntimeWarning', role: 'warning', message, sample },
    ]);
    expect(await run(root, entry)).toMatchObject({ failures: [], label: 'reproduced' });
  });

  it('follows a twin to the other entry, and gives the weaker label', async () => {
    const { root } = setUp();
    const blocks = [block('fails twin=not-a-number', FAILS), block('fixed', FIXED)];
    const result = await run(root, writeEntry(root, 'on-a-gpu', blocks, [NOT_A_FLOAT]));
    expect(result).toMatchObject({ failures: [], label: 'reproduced-without-gpu', standIn: 'twin' });
    expect(result.signatures[0].gaveIt).toEqual([]);
  });

  it('reports what cannot run as not run, never as passed', async () => {
    const result = await tryOut(block('fails gpu', FAILS), block('fixed needs=vllm', FIXED));
    expect(result.notes.map(({ kind }) => kind)).toEqual(['not-run', 'not-run']);
    expect(result.scripts.map(({ notRun }) => notRun)).toEqual([
      expect.stringContaining('a CUDA GPU'),
      expect.stringContaining('vllm'),
    ]);
    expect(result).toMatchObject({ ran: 0, label: 'reported' });
  });

  it("keeps a GPU machine's runs when verified without one", async () => {
    const { root, entry } = setUp(block('fails gpu', FAILS), block('fixed gpu', FIXED));
    await run(root, entry, { places: [place('new', '2.9.0', true)] });
    expect(await run(root, entry, { force: true })).toMatchObject({ ran: 0, label: 'reproduced' });
  });

  it("keeps the pinned runs when a script fails in a contributor's own Python", async () => {
    const root = scratch();
    const seen = JSON.stringify(join(root, 'seen'));
    const failsOnce = `import os\nif not os.path.exists(${seen}):\n  open(${seen}, "w").close()\n  int("x")`;
    const entry = writeEntry(root, 'once', [block('fails', failsOnce), block('fixed', FIXED)]);
    await run(root, entry);
    const own = await run(root, entry, { places: [{ ...place('own', '1.1.0'), own: true }] });
    expect(own).toMatchObject({ failures: [expect.stringContaining('does not fail')], label: 'reproduced' });
    expect((await run(root, entry, { force: true })).label).toBe('reported');
  });

  it('gives no label to an error and a fix that never ran in the same environment', async () => {
    const { root, entry } = setUp(block('fails torch<2', FAILS), block('fixed torch>=2', FIXED));
    expect(await run(root, entry, { places: [NEW, OLD] })).toMatchObject({ failures: [], label: 'reported' });
  });

  it('runs a fix beside an error that only an old release has, even when asked to be quick', async () => {
    const { root, entry } = setUp(block('fails torch<2', FAILS), block('fixed', FIXED));
    const result = await run(root, entry, { places: [NEW, OLD], quick: true });
    expect(result).toMatchObject({ label: 'reproduced', releases: ['1.13.1'] });
  });

  it("hints at an older release's wording, and records it once it has a signature", async () => {
    const root = scratch();
    // The same script meets a different error the second time that it runs, which is in the older place.
    const seen = JSON.stringify(join(root, 'seen'));
    const fails = `import os\nconvert = float if os.path.exists(${seen}) else int\nopen(${seen}, "w").close()\nconvert("x")`;
    const blocks = [block('fails', fails), block('fixed', FIXED)];
    const first = await run(root, writeEntry(root, 'drifting', blocks), { places: [NEW, OLD] });
    expect(first).toMatchObject({ failures: [], releases: ['2.9.0'] });
    expect(first.notes.find(({ kind }) => kind === 'hint').text).toContain('could not convert string to float');

    const entry = writeEntry(root, 'drifting', blocks, [NOT_A_NUMBER, NOT_A_FLOAT]);
    const second = await run(root, entry, { places: [NEW, OLD] });
    expect(second).toMatchObject({ ran: 0, releases: ['2.9.0', '1.13.1'] });
    expect(second.signatures.map(({ gaveIt }) => gaveIt.map(({ torch }) => torch))).toEqual([['2.9.0'], ['1.13.1']]);
    expect(second.scripts[0].runs.map((run) => 'output' in run)).toEqual([true, false]);
  });

  it('runs only what changed, and an edited script loses its label until then', async () => {
    const { root, entry } = setUp(block('fails', FAILS), block('fixed', FIXED));
    expect((await run(root, entry)).ran).toBe(2);
    expect(staleRecords(entry, root)).toEqual([]);

    const edited = writeEntry(root, entry.id, [block('fails', FAILS), block('fixed', 'print(round(float("1.5")))')]);
    expect(trustOf(edited, root).label).toBe('reported');
    expect(staleRecords(edited, root)).toMatchObject([{ file: edited.file, line: edited.scripts[1].line }]);
    expect(await run(root, edited)).toMatchObject({ ran: 1, label: 'reproduced' });
  });

  it('trusts the committed record in a fresh clone', async () => {
    const { root, entry } = setUp(block('fails', FAILS), block('fixed', FIXED));
    await run(root, entry, { places: [NEW, OLD] });
    rmSync(join(root, 'cache'), { recursive: true });
    expect(await run(root, entry, { places: [NEW, OLD] })).toMatchObject({ ran: 0, releases: ['2.9.0', '1.13.1'] });
  });

  it('writes the same bytes for the same result, with no local path', async () => {
    const fails = `import os, tempfile\nprint(object(), tempfile.mkdtemp(), os.getcwd(), "pid", os.getpid() + 100)\n${FAILS}`;
    const { root, entry, file } = setUp(block('fails', fails), block('fixed', FIXED));
    await run(root, entry);
    const first = readFileSync(file, 'utf8');
    rmSync(file);
    expect((await run(root, entry, { force: true })).ran).toBe(2);
    expect(readFileSync(file, 'utf8')).toBe(first);
    expect(first).toContain('/tmp/tmpxxxxxxxx /home/user/project pid 1000');
  });

  it('writes nothing when it only checks', async () => {
    const { root, entry, file } = setUp(block('fails', FAILS), block('fixed', FIXED));
    expect(await run(root, entry, { dry: true, force: true })).toMatchObject({ ran: 2, failures: [] });
    expect([file, join(root, 'cache')].filter(existsSync)).toEqual([]);
  });
});
