/**
 * The index as the browser gets it: a core, and parts that are fetched as a paste needs them. Each part is two files,
 * its entries' signatures and their texts. It holds unrelated entries, so its name says little about a paste.
 */
import type { Index, IndexedEntry } from '../../diagnose/index-format.js';
import type { Analysers } from '../../diagnose/analyser.js';
import type { Group } from '../../findings/index.js';
import { variantsOf, type IndexedSignature, type Signature } from '../../match/signature.js';
import { signpostsOf, type Signposts } from './signposts.js';

const PARTS = 192;

/** A list of objects as one list for each key. Like next to like compresses better. */
type Columns = Record<string, unknown[]>;

/** The signatures of some entries. */
export interface Signatures {
  /** The entries' positions in the index, and how many signatures each has. */
  positions: number[];
  counts: number[];
  /** As written, since their choices would multiply them. */
  written: Columns;
  /** For each variant of each signature. */
  anchors: Columns;
}

export interface Core {
  /** Without their texts, and with an id only where the ranking or an analyser needs it. */
  entries: Columns;
  signposts: Signposts;
  /** Those of the entries that can match without an anchor, to which no signpost could lead. */
  signatures: Signatures;
  /** The tables that exist. No other name is ever requested, since it could have come from a paste. */
  tables: string[];
  /** The group of each analyser. */
  groups: Record<string, Group>;
}

/** By position in the index. */
export type Texts = Record<number, Pick<IndexedEntry, 'id' | 'title' | 'summary' | 'fix' | 'yours' | 'cases'>>;

export const CORE = 'core';

export const signaturesFile = (part: number): string => `signatures-${part}`;

/** The file with the texts of the entry at a position in the index. */
export const textsFileAt = (position: number): string => `texts-${position % PARTS}`;

function toColumns(rows: object[]): Columns {
  const keys = new Set(rows.flatMap((row) => Object.keys(row)));
  return Object.fromEntries([...keys].map((key) => [key, rows.map((row) => Reflect.get(row, key) ?? null)]));
}

function toRows<Row>(columns: Columns): Row[] {
  const rows: Record<string, unknown>[] = [];
  for (const [key, values] of Object.entries(columns)) {
    values.forEach((value, i) => ((rows[i] ??= {})[key] = value ?? undefined));
  }
  return rows as Row[];
}

function pack(variants: IndexedSignature[], written: Signature[][]): Signatures {
  const positions = [...new Set(variants.map(({ entry }) => entry))];
  const own = positions.map((position) => written[position]!);
  return {
    positions,
    counts: own.map(({ length }) => length),
    written: toColumns(own.flat()),
    anchors: toColumns(variants.map(({ anchors, short }) => ({ anchors, short }))),
  };
}

export function unpack({ positions, counts, ...columns }: Signatures): IndexedSignature[] {
  const written = toRows<Signature>(columns.written);
  const anchors = toRows<Pick<IndexedSignature, 'anchors' | 'short'>>(columns.anchors);
  const variants = variantsOf(counts.map((count) => written.splice(0, count)));
  return variants.map((variant, i) => ({ ...variant, ...anchors[i]!, entry: positions[variant.entry]! }));
}

/** The files to serve, by name. */
export function splitIndex(
  { entries, signatures }: Index,
  written: Signature[][],
  tables: string[],
  analysers: Record<Group, Analysers>,
): Record<string, Core | Signatures | Texts> {
  const texts: Record<string, Texts> = {};
  const explained = new Set(entries.flatMap(({ explains = [] }) => explains));
  const bare = entries.map(({ id, title, summary, fix, yours, cases, ...entry }, position) => {
    (texts[textsFileAt(position)] ??= {})[position] = { id, title, summary, fix, yours, cases };
    return entry.finding || explained.has(id) ? { id, ...entry } : entry;
  });
  const groups = Object.fromEntries(
    Object.entries(analysers).flatMap(([group, members]) => Object.keys(members).map((name) => [name, group as Group])),
  );
  const unanchored = new Set(signatures.filter(({ anchors }) => anchors.length === 0).map(({ entry }) => entry));
  const parts = Array.from({ length: Math.min(PARTS, entries.length) }, (_, part) =>
    signatures.filter(({ entry }) => entry % PARTS === part && !unanchored.has(entry)),
  );
  const inCore = signatures.filter(({ entry }) => unanchored.has(entry));
  return {
    [CORE]: {
      entries: toColumns(bare),
      signposts: signpostsOf(parts),
      signatures: pack(inCore, written),
      tables,
      groups,
    },
    ...Object.fromEntries(parts.map((variants, part) => [signaturesFile(part), pack(variants, written)])),
    ...texts,
  };
}

export const isStandIn = (id: string): boolean => id.startsWith('#');

/** The entries before any texts have come. Until they do, an entry goes by its id, or by a stand-in for that. */
export const entriesOf = (core: Core): IndexedEntry[] =>
  toRows<Partial<IndexedEntry>>(core.entries).map(({ id, ...entry }, position) => ({
    ...entry,
    id: id ?? `#${position}`,
    title: id ?? '',
    summary: '',
    fix: '',
  }));
