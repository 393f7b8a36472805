import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { DEVELOPMENT, readCases } from '../../scripts/accuracy/score.js';
import { compileIndex, signaturesOf } from '../../src/catalog/compile.js';
import { diagnoserFor } from '../../src/catalog/diagnoser.js';
import { CONTENT, loadCatalog } from '../../src/catalog/load.js';
import { loadEngine } from '../../src/client/diagnosis/lazy-engine.js';
import { splitIndex } from '../../src/client/diagnosis/split-index.js';
import { GROUPS } from '../../src/findings/index.js';
import { SIGNATURE_FILES } from '../../src/site/build/weight.js';

const { entries } = loadCatalog();
const tables = readdirSync(`${CONTENT}/data`, { recursive: true }).map((file) =>
  file.replace(/\.json$/, '').replaceAll('\\', '/'),
);
const served = JSON.parse(JSON.stringify(splitIndex(compileIndex(entries), signaturesOf(entries), tables, GROUPS)));
const MEMORY = readFileSync('src/site/examples/memory.txt', 'utf8');

async function serve(isReachable = () => true) {
  const requests = [];
  const diagnose = await loadEngine('engine/', async (route) => {
    requests.push(route);
    if (!isReachable(route)) throw new Error('offline');
    const table = `${CONTENT}/${route}`;
    return existsSync(table)
      ? JSON.parse(readFileSync(table, 'utf8'))
      : served[route.slice('engine/'.length, -'.json'.length)];
  });
  return { diagnose, requests };
}

describe('the engine in the browser', () => {
  it("gives the command line's answer for every entry's first sample", async () => {
    const { diagnose } = await serve();
    const whole = diagnoserFor(entries);
    expect(entries.length).toBeGreaterThan(0);
    for (const { signatures } of entries) {
      expect(await diagnose(signatures[0].sample)).toEqual({ answer: whole(signatures[0].sample), complete: true });
    }
  });

  it('answers real pastes alike on a first visit, 19 in 20 of them within the signatures that the build weighs', async () => {
    const whole = diagnoserFor(entries);
    const pastes = DEVELOPMENT.flatMap(readCases).flatMap(({ paste }, i) => (i % 4 ? [] : paste));
    const weightOf = (names) =>
      names
        .filter((name) => name.startsWith('signatures-'))
        .map((name) => gzipSync(JSON.stringify(served[name])).length);
    const sum = (weights) => weights.reduce((a, b) => a + b, 0);
    const allowed = sum(
      weightOf(Object.keys(served))
        .sort((a, b) => b - a)
        .slice(0, SIGNATURE_FILES),
    );
    let heavy = 0;
    for (const paste of pastes) {
      const { diagnose, requests } = await serve();
      const { answer } = await diagnose(paste);
      expect({ ...answer, nearest: [] }).toEqual({ ...whole(paste), nearest: [] });
      if (sum(weightOf(requests.map((route) => basename(route, '.json')))) > allowed) heavy++;
    }
    expect(heavy / pastes.length).toBeLessThan(0.05);
  });

  it('finds a message in the middle of a long log', async () => {
    const noise = 'step 1 loss 0.5\n'.repeat(20_000);
    const text = `${noise}UserWarning: Implicit dimension choice for softmax has been deprecated.\n${noise}`;
    const { answer } = await (await serve()).diagnose(text);
    expect(answer.outcome).toBe('diagnosed');
    expect(answer).toEqual(diagnoserFor(entries)(text));
  });

  it('says unknown at once, and adds the nearest pages when asked', async () => {
    const text = 'RuntimeError: mat1 and mat2 shapes looked odd and cannot really be multiplied today';
    const first = await (await serve()).diagnose(text);
    expect(first.answer).toMatchObject({ outcome: 'unknown', nearest: [] });
    const { answer } = await first.withNearest();
    expect(answer.nearest.length).toBeGreaterThan(0);
    expect(answer).toEqual(diagnoserFor(entries)(text));
  });

  it('fetches only the texts that an answer needs, and only once', async () => {
    const { diagnose, requests } = await serve();
    await diagnose(MEMORY);
    const first = [...requests];
    expect(first.filter((route) => route.includes('texts-'))).toHaveLength(1);
    await diagnose(MEMORY);
    expect(requests).toEqual(first);
  });

  it.each(['signatures-', 'texts-'])('says so when it cannot even name the page, for want of %s', async (lost) => {
    const { diagnose } = await serve((route) => !route.includes(lost));
    await expect(diagnose('TypeError: iteration over a 0-d tensor')).rejects.toThrow(/could not be loaded/);
  });

  it('still names the cause when a part cannot be fetched, and tries again next time', async () => {
    let online = false;
    const { diagnose } = await serve((route) => online || !route.includes('texts-'));
    expect(await diagnose(MEMORY)).toMatchObject({
      complete: false,
      answer: { matches: [{ id: 'cuda-out-of-memory', fix: '' }] },
    });
    online = true;
    expect(await diagnose(MEMORY)).toMatchObject({
      complete: true,
      answer: { matches: [{ fix: expect.stringMatching(/\w/) }] },
    });
  });
});
