import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DEVELOPMENT, FRESH, isSettled, readCases, RIGHT, score } from '../../scripts/accuracy/score.js';
import { diagnoserFor } from '../../src/catalog/diagnoser.js';
import { loadCatalog } from '../../src/catalog/load.js';
import { RESHAPINGS } from '../engine/reshapings.js';

const diagnose = diagnoserFor(loadCatalog().entries);

describe.each([
  ['out-of-memory', ['cuda-out-of-memory', 'cuda-error-11-invalid-argument'], 'warp-ctc-length-mismatch'],
  ['runtime-error-11', ['cuda-error-11-invalid-argument'], 'cuda-out-of-memory'],
  ['index-out-of-bounds', ['index-out-of-bounds', 'device-side-assert'], undefined],
  [
    'device-side-assert',
    ['device-side-assert', 'nn-init-deprecated', 'lr-scheduler-step-order', 'softmax-implicit-dim'],
    'index-out-of-bounds',
  ],
  ['false-out-of-memory', ['warp-ctc-length-mismatch'], undefined],
])('the founding report %s', (name, listed, absent) => {
  const paste = readFileSync(`test/pastes/founding/${name}.txt`, 'utf8');

  it('leads to its pages', () => {
    const { outcome, matches } = diagnose(paste);
    const ids = matches.map(({ id }) => id);
    expect([outcome, ids[0]]).toEqual(['diagnosed', listed[0]]);
    expect(ids).toEqual(expect.arrayContaining(listed));
    expect(ids).not.toContain(absent);
  });

  it('does so however it is reshaped', () => {
    const lost = Object.entries(RESHAPINGS).filter(
      ([, reshape]) => diagnose(reshape(paste, () => 1)).matches[0]?.id !== listed[0],
    );
    expect(lost.map(([how]) => how)).toEqual([]);
  });
});

it.each([
  ['shapes', { outcome: 'diagnosed', repeats: { ranks: [1] }, frame: { line: 11 } }, 'matmul-shape-mismatch'],
  ['own-error', { outcome: 'unknown', evidence: { text: 'ValueError: shard 7 has no captions' } }, undefined],
  ['killed', { outcome: 'diagnosed', note: expect.any(String) }, 'process-killed'],
])("finds the failing rank in torchrun's whole output (%s)", (name, expected, root) => {
  const answer = diagnose(readFileSync(`test/pastes/runs/torchrun-${name}.txt`, 'utf8'));
  expect(answer).toMatchObject(expected);
  expect(
    answer.matches.filter(({ relation }) => relation === 'root' || relation === 'other').map(({ id }) => id),
  ).toEqual(root ? [root] : []);
});

it('keeps right every labelled paste that was right', () => {
  const right = new Set(readFileSync(RIGHT, 'utf8').trim().split('\n'));
  const cases = [...DEVELOPMENT, FRESH].flatMap(readCases).filter(({ id }) => right.has(id));
  expect(cases).toHaveLength(right.size);
  const turned = cases.map((labelled) => score(labelled, diagnose)).filter((row) => !isSettled(row));
  expect(turned.map(({ id, answer }) => `${id}: ${answer.outcome} ${answer.matches[0]?.id ?? ''}`)).toEqual([]);
});

it('finds no page in the paths of real frames', () => {
  const pastes = [...DEVELOPMENT, FRESH].flatMap(readCases).map(({ paste }) => paste);
  const frames = new Set(pastes.flatMap((paste) => paste.match(/File "[^"\n]+", line \d+/g) ?? []));
  expect(frames.size).toBeGreaterThan(1000);
  const found = [...frames].filter((frame) => diagnose(`  ${frame}\nRuntimeError: the basket broke`).matches.length);
  expect(found).toEqual([]);
});

it.each([
  ['stack', 'RuntimeError: CUDA out of memory.', { located: true, right: true, wrong: false }],
  ['project', 'RuntimeError: CUDA out of memory.', { located: true, right: false, wrong: true }],
  [
    'stack',
    'out of memory, they say\n\nRuntimeError: Found no NVIDIA driver on your system.',
    { located: false, wrong: true },
  ],
  ['stack', 'ValueError: the basket is out of memory', { located: true, right: false, wrong: false }],
])('scores a %s case of %j', (scope, paste, expected) => {
  expect(score({ scope, paste, causes: ['out of memory'] }, diagnose)).toMatchObject(expected);
});
