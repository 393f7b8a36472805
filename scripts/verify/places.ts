import { existsSync } from 'node:fs';
import { hash } from '../../src/catalog/records.js';
import { ENVIRONMENTS } from './environments.js';
import type { Offer } from './needs.js';
import { provision } from './provision.js';
import { describePython } from './run.js';

/** Somewhere to run scripts: a pinned environment, which is created only when a script needs it, or a given Python. */
export interface Place {
  name: string;
  /** Changes when its packages do. */
  key: string;
  offer: Offer;
  /** A contributor's own Python may be of any age, so what it cannot do says nothing about the pinned runs. */
  own?: true;
  lastResort?: true;
  python: () => Promise<string>;
}

/** Newest first. */
export async function pinnedPlaces(): Promise<Place[]> {
  const places: Place[] = [];
  for (const environment of ENVIRONMENTS) {
    const { name, packages, build, lastResort } = environment;
    const python = (): Promise<string> => provision(environment);
    const hasDriver = ['/dev/nvidiactl', '/dev/dxg'].some((device) => existsSync(device));
    const gpu = build === 'cuda' && hasDriver && (await describePython(await python())).gpu;
    places.push({ name, key: hash(environment), offer: { packages, build, gpu }, lastResort, python });
  }
  return places;
}

export async function ownPlace(python: string): Promise<Place> {
  const offer = await describePython(python);
  if (!offer.packages.torch) throw new Error(`${python} has no PyTorch installed.`);
  return { name: 'own', own: true, key: hash(offer), offer, python: () => Promise.resolve(python) };
}
