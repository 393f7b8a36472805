import { decode, MAX_INPUT_BYTES, tooLarge } from '../../log/decode.js';
import { excerptOf } from './excerpt.js';
import { loadEngine, type LazyEngine } from './lazy-engine.js';
import type { Job, Reply } from './protocol.js';

let loading: Promise<LazyEngine> | undefined;

const reply = (message: Reply): void => self.postMessage(message);

function engineFor({ root, indexFolder }: Job): Promise<LazyEngine> {
  const fetchJson = async (route: string): Promise<unknown> => {
    const response = await fetch(new URL(route, root));
    if (!response.ok) throw new Error(`${route} answered ${response.status}`);
    return response.json();
  };
  return (loading ??= loadEngine(indexFolder, fetchJson).catch((cause: unknown) => {
    loading = undefined;
    throw new Error('The list of known errors could not be loaded. Check your connection, or reload the page.', {
      cause,
    });
  }));
}

async function read(input: Job['input']): Promise<string> {
  if ((typeof input === 'string' ? input.length : input.size) > MAX_INPUT_BYTES) throw tooLarge();
  if (typeof input === 'string') return input.replace(/^\uFEFF/, '');
  const bytes = await input.arrayBuffer().catch((cause: unknown) => {
    throw new Error('a folder, or a file that changed after it was chosen. Choose the log file itself.', { cause });
  });
  return decode(new Uint8Array(bytes));
}

async function diagnose(job: Job): Promise<void> {
  const { id } = job;
  const [engine, text] = await Promise.all([engineFor(job), read(job.input)]);
  const { answer, complete, withNearest } = await engine(text, (progress) => reply({ id, progress }));
  const excerpt = answer.evidence ? excerptOf(text, answer.evidence) : undefined;
  reply({ id, diagnosis: { answer, complete, excerpt } });
  // The answer stands without the nearest pages.
  const fuller = job.nearest ? await withNearest?.().catch(() => undefined) : undefined;
  if (fuller?.answer.nearest?.length)
    reply({ id, update: { answer: fuller.answer, complete: fuller.complete, excerpt } });
}

self.addEventListener('message', ({ data: job }: MessageEvent<Job>) => {
  diagnose(job).catch((error: unknown) =>
    reply({ id: job.id, error: error instanceof Error ? error.message : String(error) }),
  );
});
