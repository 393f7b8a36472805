import { expect, it } from 'vitest';
import { judge } from '../../scripts/verify/judge.js';
import { diagnoserFor } from '../../src/catalog/diagnoser.js';
import { CONTENT, loadCatalog } from '../../src/catalog/load.js';
import { trustOf } from '../../src/catalog/trust.js';

// A new signature can take an example from another page, and CI runs the scripts of one environment only.
it('leads every recorded failure to its page', { timeout: 300_000 }, () => {
  const { entries } = loadCatalog();
  const diagnose = diagnoserFor(entries);
  const failures = entries.flatMap((entry) =>
    trustOf(entry, CONTENT).scripts.flatMap(({ script, runs: [newest] }) =>
      script.kind === 'fails' && newest?.output ? [{ entry, script, output: newest.output }] : [],
    ),
  );
  expect(failures.length).toBeGreaterThan(250);
  // A record does not hold the exit status.
  const astray = failures.filter(({ entry, script, output }) =>
    [1, 0].every((status) => !judge(entry, script, { status, output }, diagnose).passed),
  );
  expect(astray.map(({ entry, script }) => `${entry.file}:${script.line}`)).toEqual([]);
});
