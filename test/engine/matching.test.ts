import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Scanner } from '../../src/match/scanner.js';
import { lettersOf } from '../../src/match/skeleton.js';
import { diagnose, engineOf, lines, MATMUL, traceback, verdict } from './fixture.js';

const valuesOf = (message, paste) => engineOf({ a: { message } })(paste).matches[0]?.values;

describe('holes', () => {
  it.each([
    ['shapes cannot be ({a:int}x{b:int} and {c:int})', 'shapes cannot be (4x30 and -7)', { a: '4', b: '30', c: '-7' }],
    ['tried to allocate {size:number} {unit:word}', 'Tried to allocate 2.50 GiB (GPU 0', { size: '2.50', unit: 'GiB' }],
    [
      "cannot import name '{a:word}' from '{b:word}'",
      "cannot import name '_x' from 'y.z' (/y.py)",
      { a: '_x', b: 'y.z' },
    ],
    ["cannot import name '{a:word}' from '{b:word}'", 'cannot import name x from y.z (/y.py)', { a: 'x', b: 'y.z' }],
    ['the weight of size [{shape}], expected', 'the weight of size [8, 3, 3], expected', { shape: '8, 3, 3' }],
    ["'{type:word}' object has no wheels", "AttributeError: 'np.ndarray' object has no wheels", { type: 'np.ndarray' }],
    ['{f:word}() got an odd argument', 'TypeError: A.__init__() got an odd argument', { f: 'A.__init__' }],
    ['the basket is missing: {rest}', 'the basket is missing: two, or three\nnext', { rest: 'two, or three' }],
    ['ended with the signal {s:SIGKILL|SIGTERM}', 'ended with the signal SIGTERM', { s: 'SIGTERM' }],
    ['expected the set {{{a:int}}} here', 'expected the set {3} here', { a: '3' }],
    ["No module named '{m:word}'", "No module named 'fairs\neq.models'", { m: 'fairseq.models' }],
    ['failed with exit status {n:int}', 'failed with exit status1', { n: '1' }],
    ['the index is too large: {i:int} of', 'the index is too large: 30\n752 of', { i: '30752' }],
  ])('%s reads %j', (message, paste, values) => expect(valuesOf(message, paste)).toEqual(values));

  it.each([
    ['shapes cannot be ({a:int}x{b:int})', 'shapes cannot be (manyxfew) at all'],
    ["No module named 'torch'", "No module named 'torchvision'"],
    ["No module named 'torch'", "No module named 'torch._C'"],
    ["No module named 'torch'", "No module named 'torch_scatter'"],
    ["No module named 'torch'", "No module named '__torch__'"],
    ["No module named '__torch__'", "No module named 'torch.nn'"],
    ["'Tensor' object has no wheels", "'SparseTensor' object has no wheels"],
    ['forward() missing {n:int} required positional arguments', 'sample() missing 1 required positional arguments'],
    ["unsupported operand type(s) for {op}: 'Tensor' and", "unsupported operand type(s) for +: 'int' and 'list'"],
    [
      'Could not install due to an OSError: [Errno 28] No space left on device',
      'OSError: [Errno 28] No space left on device',
    ],
    ["got an unexpected keyword argument 'pretrained_cfg'", "got an unexpected keyword argument 'pretrained'"],
    ["object has no attribute '_modules'", "object has no attribute 'modules'"],
    ["object has no attribute 'modules'", "object has no attribute '_modules'"],
    ["No module named '__torch__'", "No module named 'torch_scatter'"],
    ['the command has returned non-zero exit status 137', 'the command has returned non-zero exit status 1'],
    ['Error named symbol not found at line', 'CUDA error: named symbol not found'],
    ['the basket has no apple {n:int}', 'the basket has no applesauce'],
    ['returned exit status 1', 'returned exit status 137'],
    ['device-side assert', 'enable device-side assertions'],
    ['expected a basket {a} but got apples', `expected a basket ${'x '.repeat(400)} but got apples`],
  ])('%s does not fit %j', (message, paste) => expect(valuesOf(message, paste)).toBeUndefined());
});

describe('a message that is cut', () => {
  const engine = engineOf({
    device: { message: 'Expected all tensors to be on the same device, but found at least two devices, {a} and {b}!' },
    fruit: { message: 'the barrel ran out of pears again, needed: {count:int}' },
    left: { message: 'The basket of apples could not be lifted because it is heavy' },
    right: { message: 'The basket of apples could not be lifted because it is glued' },
  });
  it.each([
    ['RuntimeError: Expected all tensors to be on the same dev', 'device'],
    ['Expected all tensors to be on the same device...\nWhy?', 'device'],
    ['…e same device, but found at least two devices, cuda:0 and cpu!', 'device'],
    ['RuntimeError: Expected all tensors', 'unknown'],
    ['ValueError: the barrel ran out of pears again,', 'fruit'],
    ['ValueError: the barrel ran out of pears again.', 'unknown'],
    ['RuntimeError: Expected all tensors to be on the same device type as the mask', 'unknown'],
    ['RuntimeError: The basket of apples could not be lifted', 'unknown'],
  ])('%j gives %s', (paste, expected) => expect(verdict(paste, engine).split(' ')[0]).toBe(expected));
});

it('knows a message that is retold without its numbers', () => {
  expect(verdict('RuntimeError: mat1 and mat2 shapes cannot be multiplied when calling the model')).toBe('matmul');
  expect(verdict('RuntimeError: mat1 and mat2 shapes cannot be added when calling the model')).toMatch(/^unknown/);
});

it.each([
  ['the basket of size must match the crate of size (4)', 'diagnosed'],
  ['the basket of size (xxx) must match the crate of size (4)', 'diagnosed'],
  ['the basket of size (unknown) must match the crate of size (4)', 'unknown'],
  ['row N is too wide', 'unknown'],
])('takes a blank for a number only in a long message: %j is %s', (text, outcome) => {
  const engine = engineOf({
    long: { message: 'the basket of size ({a:int}) must match the crate of size ({b:int})' },
    short: { message: 'row {n:int} is too wide' },
  });
  expect(engine(`ValueError: ${text}`).outcome).toBe(outcome);
});

it("does not take a library's file name for a host's prefix", () => {
  const engine = engineOf({ a: { message: 'libcudart.so.{v:word}: cannot open shared object file' } });
  expect(engine('libcudart.so.11.0: cannot open shared object file').outcome).toBe('diagnosed');
  expect(verdict(`node1.lab: ${MATMUL}`)).toBe('matmul');
});

it('needs the class of a short message, and a line of its own for one marked alone', () => {
  expect(verdict('BrokenPipeError: [Errno 32] Broken pipe')).toBe('pipe');
  expect(verdict('a broken pipe in the cellar')).toBe('no-error');
  expect(verdict('loading\nKilled\n')).toBe('killed');
  expect(verdict('Killed 3 idle workers\n')).toBe('no-error');
});

it('drops a match on its without text', () => {
  const engine = engineOf({ a: { message: 'the basket is too heavy', without: ['market/'] } });
  expect(engine(traceback('OSError: the basket is too heavy')).outcome).toBe('diagnosed');
  expect(engine(traceback('OSError: the basket is too heavy', 'market/stall.py')).outcome).toBe('unknown');
});

it('takes punctuation in a with text for the edge of a name', () => {
  const engine = engineOf({ a: { message: 'the basket is too heavy', with: ['.size('] } });
  const after = (code) => engine(traceback('OSError: the basket is too heavy').replace('model(batch)', code)).outcome;
  expect([after('x.size(0)'), after('batch_size(0)'), after('x.sizes(0)')]).toEqual([
    'diagnosed',
    'unknown',
    'unknown',
  ]);
});

describe('findings', () => {
  const signatures = [{ message: 'the basket holds {n:int} apples' }];
  const paste = 'ValueError: the basket holds 7 apples';

  it('fills yours from the holes', () => {
    expect(engineOf({ a: { signatures, yours: 'You have {n}.' } })(paste).matches[0].finding).toEqual({
      text: 'You have 7.',
    });
  });

  it("leads with the fix of the analyser's case, from a table that the front supplies", () => {
    const weigh = ({ values, table }) =>
      Number(values.n) > table('limits').most ? { case: 'heavy', text: 'Too many.' } : 'decline';
    const engine = engineOf({ a: { signatures, finding: 'weigh', cases: { heavy: 'Eat some.' } } }, { weigh });
    expect(engine(paste, () => ({ most: 5 })).matches[0]).toMatchObject({
      fix: 'Eat some.',
      finding: { case: 'heavy' },
    });
    expect(engine(paste, () => ({ most: 9 }))).toMatchObject({ outcome: 'unknown', matches: [] });
  });
});

describe('evidence', () => {
  it('is a span of the input as given, less its byte-order mark, with its line and clean text', () => {
    const input = lines('第一行 😀', `[rank0]: \x1b[31m${MATMUL.replace(':', '\x1b[0m:')}\r`, 'more');
    const { start, end, line, text } = diagnose(`\ufeff${input}`).evidence;
    expect(input.slice(start, end)).toBe(MATMUL.replace(':', '\x1b[0m:'));
    expect({ line, text }).toEqual({ line: 2, text: MATMUL });
  });

  it('keeps the matched words within 1,500 characters', () => {
    const { start, end, text } = diagnose(
      `RuntimeError: ${'pad '.repeat(900)}CUDA out of memory ${'pad '.repeat(900)}`,
    ).evidence;
    expect(end - start).toBeLessThanOrEqual(1500);
    expect(text).toContain('CUDA out of memory');
  });
});

it('scans as a naive search of the letters does', () => {
  const word = (length) => fc.string({ unit: fc.constantFrom('a', 'b', '1'), minLength: length, maxLength: length });
  const anchors = fc.uniqueArray(fc.oneof(word(5), word(10)), { maxLength: 40 });
  const noise = fc.constantFrom('a', 'B', '1', ' ', '\n', 'é', '_');
  fc.assert(
    fc.property(anchors, fc.array(fc.oneof(noise, fc.nat())), (anchors, parts) => {
      const text = parts
        .map((part) => (typeof part === 'number' ? (anchors[part % anchors.length] ?? '') : part))
        .join('');
      const found = [];
      new Scanner(anchors).scan(text, 0, text.length, (anchor, end) => found.push(`${anchor} ${end}`));
      const expected = [...text].flatMap((character, i) =>
        anchors.flatMap((anchor, id) =>
          lettersOf(character) && lettersOf(text.slice(0, i + 1)).endsWith(anchor) ? `${id} ${i + 1}` : [],
        ),
      );
      expect(found.sort()).toEqual(expected.sort());
    }),
    { seed: 1, numRuns: 300 },
  );
});
