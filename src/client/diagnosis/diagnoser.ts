import { root, indexFolder } from '../site.js';
import type { Diagnosis, Job, Reply } from './protocol.js';

/** From here on an input is worth a progress bar, and worth a new worker to be rid of. */
const LARGE_INPUT = 500_000;

export const isLarge = (input: Job['input']): boolean =>
  (typeof input === 'string' ? input.length : input.size) > LARGE_INPUT;

interface Listeners {
  onProgress?: (fraction: number) => void;
  /** Gets the diagnosis again if its nearest pages come later. Without it, they are not fetched. */
  onUpdate?: (diagnosis: Diagnosis) => void;
}

interface Pending extends Listeners {
  id: number;
  large: boolean;
  resolve: (diagnosis?: Diagnosis) => void;
  reject: (error: Error) => void;
}

/** The engine in a worker, one input at a time. */
export class Diagnoser {
  #worker?: Worker;
  #pending?: Pending;
  #jobs = 0;

  /** Gives `undefined` if a newer input, or `cancel`, came first. */
  diagnose(input: Job['input'], listeners: Listeners = {}): Promise<Diagnosis | undefined> {
    this.cancel();
    const id = ++this.#jobs;
    return new Promise((resolve, reject) => {
      this.#pending = { id, large: isLarge(input), resolve, reject, ...listeners };
      this.#worker ??= this.#start();
      this.#worker.postMessage({
        id,
        input,
        root: root.href,
        indexFolder,
        nearest: !!listeners.onUpdate,
      } satisfies Job);
    });
  }

  cancel(): void {
    // A worker reads no messages while it scans, so ending it is the only way to stop it.
    if (this.#pending?.large) this.#stop();
    this.#pending?.resolve();
    this.#pending = undefined;
  }

  #start(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => {
      const pending = this.#pending;
      if (pending?.id !== data.id) return;
      if ('progress' in data) return pending.onProgress?.(data.progress);
      if ('update' in data) return pending.onUpdate?.(data.update);
      // The scan is over, though an update may follow.
      pending.large = false;
      if ('error' in data) pending.reject(new Error(data.error));
      else pending.resolve(data.diagnosis);
    });
    worker.addEventListener('error', () => {
      this.#stop();
      this.#pending?.reject(new Error('The diagnosis could not start. Check your connection and try again.'));
      this.#pending = undefined;
    });
    return worker;
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
