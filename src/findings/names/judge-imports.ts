import type { Subject } from '../../diagnose/analyser.js';
import type { Finding } from '../../diagnose/answer.js';
import { adviseAbsent, adviseUnbuilt } from './absent.js';
import { adviseBroken, type Context } from './advice.js';
import { importedModule, packageOf, qualifierOf, type Caller } from './caller.js';
import { historyOf, own, presenceIn, versionAt, type History } from './history.js';
import { importName } from './import-names.js';
import { sightAnywhere, sightModule, sightName } from './in-modules.js';
import type { Missing } from './missing.js';
import { adviseShadowed } from './shadow.js';
import { courseOf, lastRun, type Sighting } from './sighting.js';
import { byCourse, verdict, type Verdict } from './verdict.js';

/** What these hold depends on how PyTorch was built, not on its release. */
const BY_BUILD = /^torch\._C\b/;
const BY_PLATFORM = /^torch\.distributed\b|^numpy\.(?:float|complex)(?:96|128|192|256)$/;

/** The package's own line of code is what failed. A name looked up with `getattr` may come from anywhere. */
function asksItself(caller: Caller | undefined, { root }: History, name: string): boolean {
  if (caller?.package !== root) return false;
  return caller.code
    ? /^\s*(?:from|import)\s/.test(caller.code) || caller.code.includes(`.${name}`)
    : caller.function === '<module>';
}

function inEveryRelease({ history, label, presence }: Sighting): string {
  const since = versionAt(history, lastRun(presence).first);
  return presence.at(-1)
    ? `${label} is in every release from ${since} on${presence[0] ? ', the oldest that was read' : ''}.`
    : `${label} is in every release that has its module.`;
}

/** The compiled names of `torch.distributed` show in its source only from 1.8 on, though many are older. */
const mayBeOlder = ({ history, presence }: Sighting): boolean =>
  lastRun(presence).first <= history.releases.findIndex(({ version }) => version.startsWith('1.8.'));

function judgeInPackage(
  path: string,
  sighting: Sighting | undefined,
  history: History,
  context: Context,
): Verdict | undefined {
  if (BY_BUILD.test(path)) return undefined;
  const byPlatform = BY_PLATFORM.test(path);
  if (asksItself(context.caller, history, path.split('.').at(-1) ?? '')) {
    const fact = `${history.pip} itself asks for \`${path}\` and does not find it.`;
    return byPlatform ? undefined : verdict('broken', adviseBroken(fact, history, context));
  }
  if (!sighting) return undefined;
  const changed = byCourse(sighting, context);
  if (byPlatform) return changed?.kind === 'added' && mayBeOlder(sighting) ? undefined : changed;
  if (changed) return changed;
  return verdict('broken', adviseBroken(inEveryRelease(sighting), history, context));
}

/** Many projects have a `datasets` folder, whose modules may be named like the library's. */
const mayBeTheirOwn = (root: string, { table, caller }: Context): boolean =>
  !!importName(table, root)?.with && caller?.package !== root;

/** Whether a release shows its compiled modules depends on whether a wheel or its source was read. */
function judgeCompiled(subject: Subject, path: string, sighting: Sighting | undefined): Verdict | undefined {
  const compiled = path.endsWith('._C') || importName(subject.table, path)?.built;
  return (sighting && !compiled) || path.startsWith('torch.')
    ? undefined
    : verdict('unbuilt', adviseUnbuilt(subject, path));
}

export function judgeModule(
  subject: Subject,
  missing: Extract<Missing, { kind: 'module' }>,
  context: Context,
): Verdict | undefined {
  // Python 2 leaves out the part of the path that it found.
  const written = (context.caller && importedModule(context.caller)) ?? '';
  const module = written.endsWith(`.${missing.module}`) ? written : missing.module;
  const [root = '', ...rest] = module.split('.');
  const absent = adviseAbsent(subject, module);
  if (absent) return verdict('absent', absent);
  const history = rest.length > 0 ? historyOf(subject.table, root) : undefined;
  const sighting = history && sightModule(history, module);
  const flat = missing.notPackage && rest.length === 1;
  if (flat) return verdict('shadowed', adviseShadowed(subject, { root, flat, constant: !!sighting }));
  const unbuilt = judgeCompiled(subject, module, sighting);
  if (unbuilt) return unbuilt;
  const judged = history && judgeInPackage(module, sighting, history, context);
  return judged?.kind === 'broken' && mayBeTheirOwn(root, context) ? undefined : judged;
}

/** A submodule that exists but that its parent does not load, as with `torch.utils.checkpoint`. */
function unimported(history: History, module: string, name: string, bound: Sighting | undefined): Finding | undefined {
  const submodule = sightModule(history, `${module}.${name}`);
  const unbound = submodule?.presence.map((has, index) => has && !bound?.presence[index]) ?? [];
  // Deeper down, a package may delete a submodule's name again, which the history does not record.
  const deep = module !== history.root && submodule && courseOf(submodule) === 'constant';
  if (!submodule?.presence.at(-1) || !(unbound.includes(true) || deep)) return undefined;
  // Where the parent soon came to load it, an old release is the likelier cause.
  if (bound?.presence.at(-1) && courseOf(submodule) === 'added') return undefined;
  const { first } = lastRun(submodule.presence);
  const since =
    courseOf(submodule) === 'added' ? ` It needs ${history.pip} ${versionAt(history, first)} or later.` : '';
  return {
    text: `${submodule.label} is a submodule, which importing \`${module}\` does not always load. Import it by its full name.${since}`,
    code: `import ${module}.${name}`,
  };
}

/** PyTorch's stubs declare a `torch.Module` and a `torch.Device`, but who asks for them means `nn.Module` or `device`. */
const isMisplaced = (history: History, name: string): boolean =>
  /^[A-Z]/.test(name) &&
  !presenceIn(history, own(history.modules, 'torch'), name)?.[1] &&
  !!(
    presenceIn(history, own(history.modules, 'torch.nn'), name) ??
    presenceIn(history, own(history.modules, 'torch'), name.toLowerCase())
  );

export function judgeName(
  subject: Subject,
  missing: Extract<Missing, { kind: 'import' | 'attribute' }>,
  context: Context,
): Verdict | undefined {
  const { kind, name, location, circular } = missing;
  const { caller } = context;
  if (name.includes('.')) return undefined;
  const module =
    missing.module ?? (caller && (kind === 'import' ? importedModule(caller) : qualifierOf(caller.code, name)));
  if (!module) {
    if (kind !== 'import') return undefined;
    const unbuilt = verdict('unbuilt', adviseUnbuilt(subject, name));
    return unbuilt ?? (caller ? undefined : byCourse(sightAnywhere(subject, name), context));
  }
  const root = module.split('.')[0] ?? '';
  const history = historyOf(subject.table, root);
  const sighting = history && sightName(history, module, name, kind === 'import');
  const constant = !!sighting && courseOf(sighting) === 'constant';
  const shadowed = module === root && adviseShadowed(subject, { root, location, circular, constant });
  if (shadowed) return verdict('shadowed', shadowed);
  const unbuilt = kind === 'import' && judgeCompiled(subject, `${module}.${name}`, sighting);
  if (unbuilt) return unbuilt;
  if (!history) return undefined;
  const elsewhere = location && !packageOf(location) && mayBeTheirOwn(root, context);
  if (!own(history.modules, module) || elsewhere) return undefined;
  if (circular) {
    // The import failed part-way, so the name's history is beside the point.
    const fact = `\`${module}\` was only part-way through its own import when \`${name}\` was asked for.`;
    return sighting || module !== root ? verdict('broken', adviseBroken(fact, history, context)) : undefined;
  }
  // `torch.optim.adam` is a module, but who asks for it has mistyped `Adam`.
  const capitalised = name.charAt(0).toUpperCase() + name.slice(1);
  if (kind === 'attribute' && capitalised !== name && presenceIn(history, own(history.modules, module), capitalised)) {
    return byCourse(sighting, context);
  }
  if (module === 'torch' && isMisplaced(history, name)) return undefined;
  const submodule = kind === 'attribute' && !BY_PLATFORM.test(module) && caller?.package !== root;
  return (
    (submodule ? verdict('unimported', unimported(history, module, name, sighting)) : undefined) ??
    judgeInPackage(
      `${module}.${name}`,
      sighting ?? (submodule ? sightModule(history, `${module}.${name}`) : undefined),
      history,
      context,
    )
  );
}
