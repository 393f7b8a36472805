import type { Answer } from '../../diagnose/answer.js';
import type { Excerpt } from './excerpt.js';

export interface Job {
  id: number;
  input: string | Blob;
  /** The site's full address: a worker cannot see the page's. */
  root: string;
  /** The folder of this release's index, from the root. */
  indexFolder: string;
  /** Whether to follow an `unknown` answer with one that has the nearest pages, if the first had to go without. */
  nearest: boolean;
}

export interface Diagnosis {
  answer: Answer;
  /** The part of the log around the evidence. Absent with `no-error`. */
  excerpt?: Excerpt;
  /** False if a table or a text that the answer needed could not be fetched. */
  complete: boolean;
}

export type Reply = { id: number } & (
  { progress: number } | { diagnosis: Diagnosis } | { update: Diagnosis } | { error: string }
);
