import type { Index } from '../diagnose/index-format.js';
import { indexSignatures } from '../match/anchors.js';
import { patternOf } from '../match/pattern.js';
import { isMereKey, SELF_SUFFICIENT, type Signature } from '../match/signature.js';
import { expandChoices, parseTemplate } from '../match/template.js';
import type { Entry } from './entry.js';
import type { EntrySignature } from './schema.js';

const needsClass = (signature: EntrySignature): boolean =>
  isMereKey(signature) ||
  expandChoices(parseTemplate(signature.message)).some(({ message }) => patternOf(message).size < SELF_SUFFICIENT);

const essentials = (signature: EntrySignature): Signature => ({
  message: signature.message,
  class: needsClass(signature) ? signature.class : undefined,
  role: signature.role === 'cause' ? undefined : signature.role,
  with: signature.with,
  without: signature.without,
  alone: signature.alone,
});

export const signaturesOf = (entries: Entry[]): Signature[][] =>
  entries.map(({ signatures }) => signatures.map(essentials));

/** What the engine needs of the catalog, and no more: a browser downloads it. */
export function compileIndex(entries: Entry[]): Index {
  return {
    entries: entries.map(({ id, title, summary, fix, yours, finding, cases, explains, signatures }) => ({
      id,
      title,
      summary,
      fix,
      yours,
      finding,
      cases,
      explains: explains.length > 0 ? explains : undefined,
      fatal: ['warning', 'cause'].every((role) => signatures.some((it) => it.role === role)) || undefined,
    })),
    signatures: indexSignatures(signaturesOf(entries)),
  };
}
