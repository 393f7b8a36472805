import { expandChoices, parseTemplate } from './template.js';

export const ROLES = ['cause', 'symptom', 'wrapper', 'warning', 'guide'] as const;
export type Role = (typeof ROLES)[number];

/** One wording of an error, as its entry gives it. */
export interface Signature {
  message: string;
  class?: string;
  /** `cause` if absent. */
  role?: Role;
  with?: string[];
  without?: string[];
  alone?: boolean;
}

/** A signature as compiled: without choices, and with the anchors by which the scanner finds it. */
export interface IndexedSignature extends Signature {
  /** The position of its entry in the index. */
  entry: number;
  /** The values that its choices took. */
  values?: Record<string, string>;
  /** Where in `message` each anchor's letters begin. None if it is found by its class. */
  anchors: number[];
  /** Its anchors are `SHORT`, as it has no longer run of letters. */
  short?: boolean;
}

/** With fewer literal letters than this, a message needs its class, `with` or `alone`. */
export const SELF_SUFFICIENT = 12;

/** A `KeyError`'s message may be a mere key, which any log can print, and then needs its class too. */
export const isMereKey = (signature: Signature): boolean =>
  signature.class === 'KeyError' && !signature.with && !signature.message.includes(' ');

/** A class without its module, which differs between Python versions and notebooks. */
export const bareClass = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** Each entry's signatures, once for each way to take their choices. */
export const variantsOf = (entries: Signature[][]): Omit<IndexedSignature, 'anchors'>[] =>
  entries.flatMap((signatures, entry) =>
    signatures.flatMap((signature) =>
      expandChoices(parseTemplate(signature.message)).map(({ message, values }) => ({
        ...signature,
        message,
        entry,
        ...(Object.keys(values).length > 0 && { values }),
      })),
    ),
  );
