import { describe, expect, it } from 'vitest';
import { decode, InputError } from '../../src/log/decode.js';
import { diagnose, KERNEL, lines, MATMUL, onRank, OOM, steps, traceback, UNKNOWN, verdict } from './fixture.js';

const DECOY = 'check("CUDA out of memory")';

/** Each shows a known message as source code, and ends in the given one. */
const STYLES = {
  'Python 2.7': (end) =>
    lines('Traceback (most recent call last):', '  File "fit.py", line 9, in run', `    ${DECOY}`, end),
  'Python 3.13, with carets': (end) =>
    lines(
      'Traceback (most recent call last):',
      '  File "fit.py", line 9, in run',
      '    check(',
      '    ~~~~~^',
      '        "CUDA out of memory"',
      '        ^^^^^^^^^^^^^^^^^^^^',
      '    )',
      end,
    ),
  'an exception group': (end) =>
    lines(
      '  + Exception Group Traceback (most recent call last):',
      '  |   File "main.py", line 2, in <module>',
      '  | ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)',
      '  +-+---------------- 1 ----------------',
      ['Traceback (most recent call last):', '  File "fit.py", line 9, in run', `    ${DECOY}`, end].map(
        (line) => `    | ${line}`,
      ),
      '    +------------------------------------',
    ),
  'IPython 8': (end) =>
    lines(
      '-'.repeat(75),
      'RuntimeError            Traceback (most recent call last)',
      'File fit.py:9, in run(x)',
      `      8 ${DECOY}`,
      '----> 9 go()',
      '',
      end,
    ),
  Colab: (end) =>
    lines(
      'RuntimeError      Traceback (most recent call last)',
      '3 frames',
      '[fit.py](https://localhost:8080/#) in run(x)',
      `      8 ${DECOY}`,
      '----> 9 go()',
      '',
      end,
    ),
  rich: (end) =>
    lines(
      '╭──── Traceback (most recent call last) ────╮',
      '│ fit.py:9 in run          │',
      '│                          │',
      `│    8 │   ${DECOY} │`,
      '│ ❱  9 │   go()            │',
      '╰──────────────╯',
      end,
    ),
  pytest: (end) =>
    lines('____ test_fit ____', 'fit.py:9: in run', `    ${DECOY}`, `E   ${end}`, '==== 1 failed in 0.1s ===='),
  'a saved notebook': (end) => {
    const traceback = [
      '\x1b[0;31mRuntimeError\x1b[0m   Traceback (most recent call last)',
      'File fit.py:9, in run(x)\n----> 9 go()\n',
      end,
    ];
    const outputs = [{ ename: 'RuntimeError', evalue: end.split(': ')[1], output_type: 'error', traceback }];
    return JSON.stringify(
      { cells: [{ cell_type: 'code', outputs, source: [`${DECOY}\n`, 'note = "Killed"'] }] },
      null,
      1,
    );
  },
  "Docker's JSON log": (end) =>
    lines(
      STYLES['Python 2.7'](end)
        .split('\n')
        .map((line) => JSON.stringify({ log: `${line}\n`, stream: 'stderr', time: '2025-01-01T10:00:00Z' })),
    ),
};

describe.each(Object.entries(STYLES))('%s', (_, style) => {
  it('gives a known error with its frame', () => {
    expect(diagnose(style(MATMUL))).toMatchObject({
      evidence: { text: MATMUL },
      matches: [{ id: 'matmul', count: 1 }],
      frame: { file: 'fit.py', line: 9, function: 'run' },
    });
  });
  it('gives an unknown one', () => expect(verdict(style(UNKNOWN))).toBe(`unknown ${UNKNOWN}`));
});

it("takes faulthandler's heading for the error, and C++'s what()", () => {
  const dump = lines(
    'Fatal Python error: Aborted',
    '',
    'Thread 0x7f (most recent call first):',
    '  File "fit.py", line 9 in run',
  );
  expect(verdict(dump)).toBe('unknown Fatal Python error: Aborted');
  const native = lines(
    "terminate called after throwing an instance of 'c10::Error'",
    '  what():  the basket broke',
    'frame #0: c10::Error::Error() + 0x57',
  );
  expect(verdict(native)).toBe('unknown what():  the basket broke');
});

it('takes the line above C++ frames for the message, and never a frame', () => {
  const message = 'Baskets must have handles (lift at /src/basket.cpp:208)';
  expect(verdict(lines(message, 'frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0xbc'))).toBe(
    `unknown ${message}`,
  );
});

it("reads interleaved ranks apart, so that one's frames do not confirm another's message", () => {
  const [a, b] = [onRank(0, traceback(OOM)), onRank(1, traceback(UNKNOWN, 'gpu_ctc.py'))].map((text) =>
    text.split('\n'),
  );
  expect(diagnose(lines(a.flatMap((line, i) => [line, b[i]])))).toMatchObject({
    matches: [{ id: 'oom', ranks: [0] }],
    frame: { file: 'train.py' },
  });
});

it("ends a flattened frame's code where other output begins", () => {
  expect(diagnose(`File "fit.py", line 9, in run go(x) ${KERNEL}`).frame.code).toBe('go(x)');
});

it('leaves a Windows path that looks like an escape alone', () => {
  expect(diagnose(traceback(OOM, 'C:\\new\\train.py')).frame.file).toBe('C:\\new\\train.py');
});

it('does not take a line of carets for a sign of wrapping', () => {
  const text = [
    'Traceback (most recent call last):',
    '  File "a.py", line 4, in <module>',
    '    env = store.open("train/data.mdb", readonly=True)',
    '          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^',
    'store.Error: not a folder',
  ].join('\n');
  expect(diagnose(text).evidence.text).toBe('store.Error: not a folder');
});

describe("a localised system's message", () => {
  it.each(['已杀死', '強制終了', 'Убито'])('%s is read in English, and the evidence spans the original', (word) => {
    const text = `loading\n${word}\n`;
    const { matches, evidence } = diagnose(text);
    expect([matches[0].id, text.slice(evidence.start, evidence.end)]).toEqual(['killed', word]);
  });

  it('is left alone inside a sentence', () => {
    expect(diagnose('训练阶段错误很多').outcome).toBe('no-error');
    expect(diagnose('段错误 (核心已转储)').evidence.text).toBe('Segmentation fault (core dumped)');
  });
});

describe('a log too large to read closely', () => {
  const filler = lines(Array(40).fill(steps(500)));

  it.each([
    ['known', MATMUL, 'matmul'],
    ['unknown', UNKNOWN, `unknown ${UNKNOWN}`],
  ])('still gives a rank’s %s error far from either end', (_, message, expected) => {
    const log = lines(
      onRank(0, filler),
      onRank(3, traceback(message)),
      onRank(0, filler),
      onRank(0, traceback('RuntimeError: Connection closed by peer')),
    );
    const { start, end, line } = diagnose(log).evidence;
    expect(verdict(log)).toBe(expected);
    expect([log.slice(start, end), line]).toEqual([message, 20_004]);
  });

  it('counts every repeat, and the answer stays small', () => {
    const answer = diagnose(lines(Array.from({ length: 20_000 }, (_, i) => onRank(i % 8, KERNEL))));
    expect(answer.repeats).toEqual({ count: 20_000, ranks: [0, 1, 2, 3, 4, 5, 6, 7] });
    expect(JSON.stringify(answer).length).toBeLessThan(2000);
  });
});

describe('a file', () => {
  const text = `C:\\Users\\José\r\n${OOM}\r\n`;
  const ascii = (text) => [...Buffer.from(text, 'latin1')];
  it.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`), text],
    ["PowerShell's UTF-16", Buffer.from(`\ufeff${text}`, 'utf16le'), text],
    ['UTF-16 without a mark', Buffer.from(text, 'utf16le'), text],
    ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16(), text],
    ['Windows-1252', Buffer.from(text, 'latin1'), text],
    ['GBK', Buffer.from([0xb4, 0xed, 0xce, 0xf3, ...ascii(OOM)]), `错误${OOM}`],
    ['Windows-1251', Buffer.from([0xf1, 0xe1, 0xee, 0xe9, 0x20, 0xe2, 0x20, ...ascii(OOM)]), `сбой в ${OOM}`],
    ['UTF-8 cut in a character', Buffer.from(`██ ${OOM}`).subarray(2), `\ufffd█ ${OOM}`],
  ])('is read as %s', (_, bytes, expected) => expect(decode(bytes)).toBe(expected));

  it.each([
    [[0x1f, 0x8b, 8, 0], /gzip/],
    [ascii('PK\x03\x04rest'), /zip/],
    [ascii('\x89PNG\r\n'), /image/],
    [Array.from({ length: 999 }, (_, i) => (i * 37) % 256), /binary/],
  ])('is refused with its kind named (%#)', (bytes, message) => {
    expect(() => decode(Uint8Array.from(bytes))).toThrow(InputError);
    expect(() => decode(Uint8Array.from(bytes))).toThrow(message);
  });
});

it("takes libc++'s uncaught exception for the error, over a symptom after it", () => {
  const message = 'terminating with uncaught exception of type std::runtime_error: the basket broke';
  expect(verdict(lines(`libc++abi.dylib: ${message}`, 'Killed'))).toBe(`unknown ${message}`);
});

describe('a class and its message on two lines', () => {
  it.each([
    ["VS Code's debugger", 'Exception has occurred: BrokenPipeError\n'],
    ['with its note', 'Exception has occurred: BrokenPipeError   (note: full exception trace is shown)\n'],
    ["ComfyUI's report", '- **Exception Type:** BrokenPipeError\n- **Exception Message:** '],
  ])('are one exception: %s', (_, heading) => {
    expect(diagnose(`${heading}[Errno 32] Broken pipe`).matches[0]?.id).toBe('pipe');
    expect(verdict(`${heading}the basket broke`)).toBe('unknown BrokenPipeError: the basket broke');
  });
});

describe('a message in the line of a progress bar', () => {
  it.each([
    ['after it', ' 50%|#####     | 1/2 [00:10<00:10, 10.2s/it]Killed'],
    ['after its figures', ' 50%|#####     | 1/2 [00:10<00:10, 1.20it/s, loss=0.3]Killed'],
    ['over its start', 'Killed          | 0/7 [00:00<?, ?it/s]'],
    ['over its end', '  0%|          | 0/2 [00:00<?, ?it/sKilled        | 0/7 [00:00<?, ?it/s]'],
  ])('is a line of its own: %s', (_, line) => {
    expect(diagnose(lines(line, '(base) user@host:~$ ')).matches[0]?.id).toBe('killed');
  });
});
