import { describe, expect, it } from 'vitest';
import {
  ASSERT,
  diagnose,
  during,
  KERNEL,
  LIBRARY,
  lines,
  MATMUL,
  onRank,
  OOM,
  steps,
  traceback,
  UNKNOWN,
  verdict,
} from './fixture.js';

const unknown = `unknown ${UNKNOWN}`;
const exit = (code) =>
  `ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: ${code}) local_rank: 0 (pid: 7)`;
const launcher = (code) =>
  lines(exit(code), traceback('torch.distributed.elastic.multiprocessing.errors.ChildFailedError: ', LIBRARY));
const inWorker = (inner, head = 'Caught RuntimeError in DataLoader worker process 0.') =>
  lines(traceback(`RuntimeError: ${head}`), `Original ${traceback(inner, 'data.py')}`);
const TIMEOUT =
  '[E318 07:39:53.792 ProcessGroupNCCL.cpp:616] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=6)';
const PEER = 'RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [127.0.0.1]:4567';
const LAZY = 'RuntimeError: Failed to import x because of the following error (look up to see its traceback):';
const ARCH =
  'cuda.py:1: UserWarning: NVIDIA A100 with CUDA capability sm_80 is not compatible with the current PyTorch installation.';
const THC = 'THCudaCheck FAIL file=THCGeneral.cpp line=383 error=11 : invalid argument';
const SOFTMAX = 'a.py:1: UserWarning: Implicit dimension choice for softmax has been deprecated.';
const ON_MAC = 'Assertion failed: (rows > 0), function fill, file Basket.h, line 48.';
const ABORT = '[1]    27543 abort      python train.py';
const NINJA = 'ninja: build stopped: subcommand failed.';
const HEADER = 'main.c:5:10: fatal error: Python.h: No such file or directory';
const SYNTAX = "ops.cu(12): error: identifier 'rows' is undefined";

/** For each rule, the cases in which it decides, and near misses in which it must not. */
const RULES = {
  "a kernel's assertion over the CUDA errors around it": [
    ['before the traceback', lines(KERNEL, traceback(ASSERT)), 'labels'],
    ['after it', lines(traceback(ASSERT), KERNEL), 'labels'],
    ['over cuBLAS', lines(traceback('RuntimeError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED'), KERNEL), 'labels'],
    [
      'when it is unknown',
      lines(KERNEL.replace(/`.*`/, '`rows > 0`'), traceback(ASSERT)),
      'unknown Assertion `rows > 0` failed.',
    ],
    ['not when it is absent', traceback(ASSERT), 'assert'],
    ['not from an earlier run', lines(KERNEL, 'user@host:~$ python train.py', traceback(OOM)), 'oom'],
  ],
  'the innermost exception over its wrapper': [
    ['from a worker', inWorker(MATMUL), 'matmul'],
    ['when it is unknown', inWorker(UNKNOWN), unknown],
    ['in an unknown wrapper', inWorker(UNKNOWN, 'The pool gave up.'), unknown],
    ['when it has no class', lines(LAZY, 'the basket holds no apples'), 'unknown the basket holds no apples'],
    ['when it is known and has no class', lines(LAZY, "No module named 'apex'"), 'apex'],
    ['from an old worker', lines(traceback(`ValueError: ${traceback(UNKNOWN)}`)), unknown],
    ['escaped in a KeyError', `KeyError: '${traceback(UNKNOWN).replaceAll('\n', '\\n')}\\n'`, unknown],
    ['on one line', `Exception: backend='inductor' raised: ${UNKNOWN}`, unknown],
    [
      'not when the wrapper is the problem',
      inWorker('StopIteration', 'Caught StopIteration in replica 0 on device 0.'),
      'replica',
    ],
    [
      "not a thread's heading",
      lines('Exception in thread Thread-3 (loop):', traceback(`RuntimeError: ${NINJA}`)),
      'ninja',
    ],
    ['not when it is missing', 'RuntimeError: Caught RuntimeError in DataLoader worker process 0.', 'worker'],
  ],
  "a rank's own exception over the launcher and the other ranks": [
    ['over the launcher', lines(onRank(1, traceback(MATMUL)), launcher(1)), 'matmul'],
    ['when it is unknown', lines(onRank(0, traceback(PEER)), onRank(1, traceback(UNKNOWN)), launcher(1)), unknown],
    ['while the others go on', lines(onRank(1, traceback(UNKNOWN)), onRank(0, steps(99)), onRank(0, TIMEOUT)), unknown],
    ['not when there is none', lines(onRank(0, TIMEOUT), launcher(-6)), 'timeout'],
  ],
  "the exit code over the launcher's summary": [
    ['when there is no exception', launcher(-9), 'killed'],
    ['over the connections that it broke', lines(onRank(0, traceback(PEER)), launcher(-9)), 'killed'],
    ['not over an exception', lines(traceback(UNKNOWN), launcher(-9)), unknown],
    ['not for a code with the same digits', lines(launcher(9), launcher(-99)), 'launcher'],
  ],
  "the compiler's first error over the build's summary": [
    ['when it is known', lines(HEADER, SYNTAX, NINJA), 'header'],
    ['when it is unknown', lines(SYNTAX, HEADER, NINJA), `unknown ${SYNTAX}`],
    ['or any error line within it', lines(NINJA, 'error: no basket', NINJA), 'unknown error: no basket'],
    [
      "or a command's own line",
      lines('fatal: no basket', traceback("CalledProcessError: Command 'x' died")),
      'unknown fatal: no basket',
    ],
    ['not a warning', lines('ops.cu:3:1: warning: unused variable', NINJA), 'ninja'],
  ],
  'a specific message over a generic one': [
    ['after it', lines(traceback("KeyError: 'x'"), traceback(OOM)), 'oom'],
    ['before it', lines(traceback(OOM), 'torch.FatalError: std::bad_alloc'), 'oom'],
    ['confirmed by its frames', lines(traceback(OOM), 'frame #1: gpu_ctc + 0x12e'), 'ctc'],
    [
      "not confirmed by another traceback's",
      lines(traceback(OOM), steps(3), traceback(UNKNOWN, 'gpu_ctc.py'), steps(3), traceback(OOM)),
      'oom',
    ],
  ],
  'the first exception of a chain': [
    ['among known ones', during(traceback(OOM), traceback(MATMUL)), 'oom'],
    ['among unknown ones', during(traceback(UNKNOWN), traceback('OSError: cannot write the report')), unknown],
    ["when it is the user's own", during(traceback(UNKNOWN), traceback(OOM)), unknown],
    ['when it is a symptom', during(traceback(ASSERT), traceback('Exception: the job failed')), 'assert'],
    [
      'not when a known symptom quotes it',
      during(traceback('OSError: [Errno 111] Refused', LIBRARY), traceback(`${PEER} ([Errno 111] Refused)`, LIBRARY)),
      'peer',
    ],
    ['but over one that does not', during(traceback(UNKNOWN, LIBRARY), traceback(PEER, LIBRARY)), unknown],
    ['not an empty queue', during(traceback('_queue.Empty', LIBRARY), traceback(UNKNOWN)), unknown],
    ['not a KeyError that was a probe', during(traceback("KeyError: 'x'", LIBRARY), traceback(UNKNOWN)), unknown],
    [
      'not an import that was a probe',
      during(traceback("ModuleNotFoundError: No module named 'apex'"), traceback(OOM)),
      'oom',
    ],
    [
      'not what a library translates',
      during(traceback('OSError: bad descriptor', LIBRARY), traceback(OOM, LIBRARY)),
      'oom',
    ],
  ],
  'an exception over a line that was only printed': [
    ['when it is known', lines(THC, traceback(OOM)), 'oom'],
    ['when it is unknown', lines(THC, traceback(UNKNOWN)), unknown],
    ['over a title', lines('CUDA out of memory?', '', traceback(UNKNOWN)), unknown],
    ['over a logged retry', lines('WARNING: CUDA out of memory, retrying', traceback("KeyError: 'x'")), 'key'],
    ['over a remark after it', lines(traceback(UNKNOWN), '', 'Earlier I had CUDA out of memory.'), unknown],
    ['not its own next paragraph', lines(traceback('OSError: The request failed.'), '', 'CUDA out of memory.'), 'oom'],
    ['over a known error logged as a warning', lines('WARNING: CUDA out of memory', traceback(UNKNOWN)), unknown],
    ['which an error line is not', lines('WARNING: CUDA out of memory', 'ERROR: the job failed'), 'oom'],
    ['not when there is none', THC, 'thc'],
  ],
  'the first failure over its aftermath': [
    ['a broken pipe', lines(traceback(UNKNOWN), traceback('BrokenPipeError: [Errno 32] Broken pipe')), unknown],
    [
      'an exception ignored at exit',
      lines(traceback(UNKNOWN), 'Exception ignored in: <function A.__del__>', traceback(OOM)),
      unknown,
    ],
    [
      'a traceback that is known to be harmless',
      lines(traceback('OSError: Implicit dimension choice for x has been deprecated'), traceback(UNKNOWN)),
      unknown,
    ],
    ['an interruption', lines(traceback('KeyboardInterrupt'), traceback(UNKNOWN)), unknown],
    ['not when the aftermath is all there is', traceback('BrokenPipeError: [Errno 32] Broken pipe'), 'pipe'],
  ],
  'a warning over the error that it explains': [
    [
      'however much lies between',
      lines(ARCH, steps(9), traceback('RuntimeError: CUDA error: no kernel image is available')),
      'arch',
    ],
    ['or a traceback that is cut', lines(ARCH, traceback('')), 'arch'],
    ['as does one that can be fatal', lines(THC, traceback('')), 'thc'],
    [
      'which another warning does not',
      lines('UserWarning: Implicit dimension choice for x has been deprecated', traceback('')),
      'unknown File "train.py", line 12, in main',
    ],
    ['or a later complaint', lines(ARCH, '  warnings.warn(text)', 'Failed to fill the basket'), 'arch'],
    [
      'which a harmless one does not',
      lines(SOFTMAX, '  warnings.warn(text)', 'Failed to fill it'),
      'unknown Failed to fill it',
    ],
    ['and no other', lines(ARCH, traceback(MATMUL)), 'matmul'],
    ['nor an unknown one', lines(ARCH, traceback(UNKNOWN)), unknown],
  ],
  'the error that ended the run': [
    ['over one that it survived', lines(traceback(OOM), steps(2), traceback(UNKNOWN)), unknown],
    ['when that is only a symptom', lines(traceback(OOM), steps(9), 'Killed'), 'killed'],
    ['straight after a warning', lines(SOFTMAX, '  return softmax(x)', 'Killed'), 'killed'],
    ['when it is a message alone after a warning', lines(SOFTMAX, '  warnings.warn(', 'CUDA out of memory'), 'oom'],
    ["in the system's language", lines(SOFTMAX, 'Getötet'), 'killed'],
    ["when it is macOS's assertion", lines(SOFTMAX, `0/1 [00:00<?, ?it/s${ON_MAC}`), `unknown ${ON_MAC}`],
    ["when only zsh's line shows it", lines(SOFTMAX, ABORT), `unknown ${ABORT}`],
    ['over an earlier run', lines(traceback(OOM), '(env) user@host:~/x$ python train.py', traceback(MATMUL)), 'matmul'],
    [
      'not for a bar redrawn in dying',
      lines(traceback(OOM), ' 12%|█ | 3/25 [00:01<00:09, 2.1it/s]', traceback(MATMUL)),
      'oom',
    ],
    [
      "over an IDE's earlier run",
      lines(traceback(OOM), 'Process finished with exit code 1', traceback(MATMUL)),
      'matmul',
    ],
    ['not when nothing failed later', lines(traceback(OOM), steps(9)), 'oom'],
  ],
  'context is never evidence': [
    ['a source line', traceback(UNKNOWN).replace('out = model(batch)', 'check(ok, "CUDA out of memory")'), unknown],
    ['a flattened one', `File "a.py", line 1, in f raise RuntimeError("CUDA out of memory") ${UNKNOWN}`, unknown],
    [
      "a notebook's",
      lines('Cell In[3], line 9', '      8 if "CUDA out of memory" in str(e):', '----> 9     retry()', '', UNKNOWN),
      unknown,
    ],
    [
      'advice',
      `${UNKNOWN}. If you see CUDA out of memory, go on.`,
      `${unknown}. If you see CUDA out of memory, go on.`,
    ],
    [
      'the raise that a cut traceback ends in',
      'File "a.py", line 1\n  raise X("CUDA out of memory")',
      'unknown File "a.py", line 1\n  raise X("CUDA out of memory")',
    ],
    ["pytest's listing", lines('    def f():', '        text = "CUDA out of memory"', "E   KeyError: 'x'"), 'key'],
    ['but a repr is', "Trial 0 failed: RuntimeError('CUDA out of memory. Tried to allocate 2 GiB')", 'oom'],
  ],
};

describe.each(Object.entries(RULES))('%s', (_, cases) => {
  it.each(cases)('%s', (_, paste, expected) => expect(verdict(paste)).toBe(expected));
});

describe('errors from elsewhere', () => {
  it.each([
    [
      'TensorFlow',
      traceback('RuntimeError: CUDA out of memory', '/venv/site-packages/tensorflow/python/client/session.py'),
    ],
    ['JAX', 'jaxlib.xla_extension.XlaRuntimeError: CUDA out of memory'],
    ['XLA', 'INTERNAL: Failed to execute XLA Runtime executable: CUDA out of memory'],
    ["JAX's log", lines('>>> import jax', 'E0611 08:35:28.413281  146213 cuda_dnn.cc:535] CUDA out of memory')],
    ['Lua Torch', '/opt/torch/share/lua/5.1/nn/THNN.lua:110: CUDA out of memory'],
    ['Java', lines('java.lang.RuntimeException: CUDA out of memory', '\tat org.app.Main.main(Main.java:4)')],
    ['.NET', lines('App.DeviceException: CUDA out of memory', '   at App.Gpu.Buffer.Create(Int32 size)')],
    ["TensorFlow's log", '2021-05-28 10:43:14.456815: E tensorflow/stream_executor/a.cc:314] CUDA out of memory'],
    ['a native method of Java', lines('error: CUDA out of memory', '\tat org.app.Core.add(Native Method)')],
  ])('gives %s no diagnosis', (_, paste) => expect(diagnose(paste)).toMatchObject({ outcome: 'unknown', matches: [] }));

  it("takes Java's exception for ours when its message names PyTorch", () => {
    expect(verdict('java.lang.RuntimeException: CUDA out of memory in libpytorch_jni.so')).toBe('oom');
    expect(verdict('org.pytorch.serve.wlm.WorkerException: CUDA out of memory')).toBe('oom');
  });
  it("knows another language's line behind a logger's prefix, in a PyTorch job", () => {
    const paste = lines('torch 2.4.1', '2024-01-01 10:00:00 ERROR goroutine 7 [running]: CUDA out of memory');
    expect(diagnose(paste).matches).toEqual([]);
  });
  it("is not put off by TensorFlow's start-up noise", () => {
    const noise =
      '2024-01-01 10:00:00.1: E tensorflow/stream_executor/cuda/cuda_blas.cc:2981] Unable to register cuBLAS factory';
    expect(verdict(lines(noise, traceback(OOM, LIBRARY)))).toBe('oom');
  });
  it("knows another framework's warning in a PyTorch job, and not in its own", () => {
    const noise = 'E tensorflow/core/a.cc:1] ERROR: Implicit dimension choice for x has been deprecated';
    expect(verdict(lines(noise, launcher(1)))).toBe('launcher');
    expect(diagnose(noise).outcome).toBe('unknown');
  });
});

describe('the answer', () => {
  it('lists the cause, then what followed, then the warnings', () => {
    const { matches } = diagnose(lines(SOFTMAX, traceback(ASSERT), KERNEL));
    expect(matches.map(({ id, relation }) => `${id} ${relation}`)).toEqual([
      'labels root',
      'assert consequence',
      'softmax warning',
    ]);
  });

  it('shows the message that a traceback ends in, and not the title that quotes it', () => {
    expect(diagnose(lines(`What is "${OOM}"?`, '', traceback(OOM))).evidence).toMatchObject({ line: 6, text: OOM });
  });

  it('collapses repeats, with their count and ranks', () => {
    const answer = diagnose(lines([5, 0, 2].map((rank) => onRank(rank, traceback(OOM)))));
    expect(answer.matches).toMatchObject([{ id: 'oom', count: 3, ranks: [0, 2, 5] }]);
    expect(diagnose(lines([1, 3].map((rank) => onRank(rank, traceback(UNKNOWN))))).repeats).toEqual({
      count: 2,
      ranks: [1, 3],
    });
  });

  it("gives the last frame in the user's code, with a caution only where CUDA reports late", () => {
    const frames = lines(
      '  File "train.py", line 7, in fit',
      '    loss.backward()',
      `  File "${LIBRARY}", line 2, in backward`,
    );
    expect(diagnose(lines(frames, MATMUL)).frame).toEqual({
      file: 'train.py',
      line: 7,
      function: 'fit',
      code: 'loss.backward()',
    });
    expect(diagnose(lines(KERNEL, frames, ASSERT)).frame).toMatchObject({
      line: 7,
      caution: expect.stringContaining('late'),
    });
  });

  it('says when the cause is not in the paste', () => {
    expect(diagnose(ASSERT).note).toContain('not in this paste');
    expect(diagnose(traceback('')).note).toContain('ends before');
    expect(diagnose(OOM).note).toBeUndefined();
  });

  it('offers the nearest pages only as that', () => {
    const answer = diagnose('RuntimeError: the shapes of mat1 and mat2 cannot be joined');
    expect(answer).toMatchObject({ outcome: 'unknown', matches: [], nearest: [{ id: 'matmul' }] });
    expect(diagnose(UNKNOWN).nearest).toEqual([]);
  });

  it('gives a guide as general', () => {
    expect(diagnose(traceback("KeyError: 'colour'"))).toMatchObject({
      outcome: 'general',
      matches: [{ values: { key: "'colour'" } }],
    });
  });

  it.each([
    '',
    ' \n',
    steps(5),
    'INFO: an OutOfMemoryError is retried',
    'val error: 0.12, 0 failed, top-1 error 3%',
    'a.py:1: UserWarning: the basket is old',
  ])('finds no error in %j', (paste) =>
    expect(diagnose(paste)).toEqual({ outcome: 'no-error', evidence: null, matches: [] }),
  );
});
