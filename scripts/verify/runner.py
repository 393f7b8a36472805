"""Runs example scripts, each in a folder of its own and under a time limit.

    python runner.py FILE...       run these scripts
    python runner.py < jobs.json   run [{"key", "code", "timeout", "torchrun", "gpu", "cold"}, ...]
    python runner.py --describe    say what this Python has installed

Each result is one line of JSON. This file needs only Python 3.7 on Linux or macOS, so that it can be copied to
another machine alone.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import contextlib
import ctypes
import gc
import importlib
import importlib.machinery
import json
import os
import platform
import re
import shutil
import signal
import socket
import sys
import tempfile
import threading
import time
import traceback
import types
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, TextIO

SCRIPT = "example.py"
MAX_OUTPUT = 1_000_000
PR_SET_CHILD_SUBREAPER = 36

INHERITED = ("PATH", "HOME", "USER", "TMPDIR", "LD_LIBRARY_PATH", "CUDA_HOME", "CUDA_VISIBLE_DEVICES")
SETTINGS = {
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",
    "PYTHONUNBUFFERED": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TORCHINDUCTOR_COMPILE_THREADS": "1",
    "TORCHINDUCTOR_FX_GRAPH_CACHE": "0",
    "HF_HUB_OFFLINE": "1",
    "YOLO_OFFLINE": "1",
    "NO_ALBUMENTATIONS_UPDATE": "1",
    "GRADIO_ANALYTICS_ENABLED": "False",
    "GLOO_SOCKET_IFNAME": "lo0" if platform.system() == "Darwin" else "lo",
    "TRACEDEX_RUNNER": "1",
}

# Slow imports, in the order in which they are loaded, each with the module that it would load on first use.
LIBRARIES = {
    "torchvision": "torchvision",
    "transformers": "transformers.modeling_utils",
    "peft": "peft",
    "diffusers": "diffusers.models.modeling_utils",
    "lightning": "lightning",
    "pytorch_lightning": "pytorch_lightning",
    "timm": "timm",
    "torch_geometric": "torch_geometric",
    "datasets": "datasets",
}
# These start a new interpreter, or depend on how this one ends.
NEEDS_COLD = re.compile(r"spawn|forkserver|init_process_group|atexit|faulthandler")
# A script that alters its surroundings must do so before a library's lazy imports.
ALTERS_IMPORTS = re.compile(r"environ|sys\.(modules|path|meta_path)")
LOADS_DYNAMO = re.compile(r"optim\b|compile|_dynamo|torch\.export|checkpoint\(")
SHELL_SAYS = {
    signal.SIGKILL: "Killed",
    signal.SIGTERM: "Terminated",
    signal.SIGSEGV: "Segmentation fault",
    signal.SIGABRT: "Aborted",
    signal.SIGBUS: "Bus error",
    signal.SIGFPE: "Floating point exception",
    signal.SIGILL: "Illegal instruction",
}


@dataclass
class Job:
    key: str
    code: str
    timeout: float = 120
    torchrun: int = 0
    gpu: bool = True
    cold: bool = False


def describe() -> dict[str, object]:
    packages = {"python": platform.python_version()}
    for folder in reversed(sys.path):
        for path in sorted(Path(folder).glob("*-info")):
            found = re.match(r"(.+?)-(\d[^-]*?)(-py[\d.]+)?\.(dist|egg)-info$", path.name)
            if found:
                packages[re.sub(r"[_.]", "-", found[1].lower())] = found[2]
    spec = importlib.machinery.PathFinder.find_spec("torch")
    version_file = Path(spec.origin).with_name("version.py") if spec and spec.origin else None
    cuda = bool(version_file and version_file.exists() and re.search(r"(?m)^cuda.*= *'\d", version_file.read_text()))
    gpu = cuda and bool(shutil.which("nvidia-smi")) and importlib.import_module("torch").cuda.is_available()
    return {"packages": packages, "build": "cuda" if cuda else "cpu", "gpu": gpu}


def leading_imports(code: str) -> set[str]:
    """The packages that a script imports before it does anything else."""
    names: set[str] = set()
    with contextlib.suppress(SyntaxError, ValueError):
        for node in ast.parse(code).body:
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module or "")
            else:
                break
    return {name.split(".")[0] for name in names}


def preloads(job: Job) -> list[str]:
    """What can be imported ahead of the script without changing its result. With nothing, it runs cold."""
    imported = leading_imports(job.code)
    if job.cold or job.torchrun or NEEDS_COLD.search(job.code):
        return []
    if ALTERS_IMPORTS.search(job.code):
        return ["torch"] if "torch" in imported else []
    libraries = [module for name, module in LIBRARIES.items() if name in imported]
    if libraries or ("torch" in imported and LOADS_DYNAMO.search(job.code)):
        return ["torch", "torch._dynamo", *libraries]
    return ["torch"] if "torch" in imported else []


def run_cold(job: Job) -> NoReturn:
    launcher = []
    if job.torchrun:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        launcher = ["-m", "torch.distributed.run", f"--nproc_per_node={job.torchrun}", f"--master_port={port}"]
    os.execv(sys.executable, [sys.executable, *launcher, SCRIPT])


def run_warm(job: Job) -> int:
    """Does in this process what `python example.py` does, and gives the exit status."""
    path = str(Path(SCRIPT).resolve())
    script = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(script).update(__file__=path, __builtins__=builtins)
    sys.argv = [SCRIPT]
    sys.path.insert(0, str(Path.cwd()))
    # Random numbers in a message would change the record on every run.
    for name, seed in (("torch", "manual_seed"), ("numpy.random", "seed"), ("random", "seed")):
        if name in sys.modules:
            getattr(sys.modules[name], seed)(0)
    status = 0
    try:
        exec(compile(job.code, path, "exec", dont_inherit=True), vars(script))
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        if not isinstance(stop.code, (int, type(None))):
            print(stop.code, file=sys.stderr)
    except BaseException as error:
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        status = 1
    vars(threading)["_shutdown"]()
    atexit._run_exitfuncs()
    vars(script).clear()
    gc.collect()
    return status


def become_script(job: Job, home: Path, warm: bool) -> NoReturn:
    status = 70
    try:
        os.setsid()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        os.chdir(home / "project")
        log = os.open(home / "output", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        for source, target in ((os.open(os.devnull, os.O_RDONLY), 0), (log, 1), (log, 2)):
            os.dup2(source, target)
        if not job.gpu and shutil.which("nvidia-smi"):
            os.environ["CUDA_VISIBLE_DEVICES"] = ""
        # torch.compile keeps its C++ objects in the temporary folder, and takes many times as long without them.
        if "compile" not in job.code:
            os.environ["TMPDIR"] = tempfile.tempdir = str(home / "tmp")
        status = run_warm(job) if warm else run_cold(job)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def children() -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError, IndexError):
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(stat.parent.name))
    return found


def end_processes(leader: int) -> None:
    """Ends the script's process group and, on Linux, the descendants that left it, as torchrun's workers do."""
    with contextlib.suppress(OSError):
        os.killpg(leader, signal.SIGKILL)
    with contextlib.suppress(ChildProcessError):
        while True:
            for pid in children():
                os.kill(pid, signal.SIGKILL)
            os.wait()


def wait_for(pid: int, seconds: float) -> int | None:
    """The exit status, negative for a signal, or None if the time ran out."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        ended, status = os.waitpid(pid, os.WNOHANG)
        if ended:
            return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        time.sleep(0.01)
    return None


def read_output(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - MAX_OUTPUT))
        return file.read().decode(errors="replace")


def run(job: Job, scratch: Path, warm: bool) -> dict[str, object]:
    home = Path(tempfile.mkdtemp(dir=scratch))
    for folder in ("project", "tmp"):
        (home / folder).mkdir()
    (home / "project" / SCRIPT).write_text(job.code, encoding="utf-8")
    (home / "output").touch()
    if platform.system() == "Linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    pid = os.fork() or become_script(job, home, warm)
    try:
        status = wait_for(pid, job.timeout)
    finally:
        end_processes(pid)
    output = read_output(home / "output")
    output += "".join(f"{words}\n" for number, words in SHELL_SAYS.items() if status == -number)
    shutil.rmtree(home, ignore_errors=True)
    places = {
        str(home / "project"): "/home/user/project",
        str(home / "tmp"): "/tmp",
        str(scratch / "cache"): "/home/user/.cache",
        sys.prefix: "/home/user/env",
        sys.base_prefix: "/home/user/env",
    }
    for place in sorted(places, key=len, reverse=True):
        if place != "/usr":
            output = output.replace(place, places[place])
    return {"key": job.key, "status": status, "output": output}


def preload(module: str, scratch: Path) -> bool:
    """Imports a module, and says whether that was uneventful. If not, its scripts have to see it for themselves."""
    with tempfile.TemporaryFile(dir=scratch) as log:
        saved = os.dup(2)
        for target in (1, 2):
            os.dup2(log.fileno(), target)
        try:
            importlib.import_module(module)
        except Exception as error:
            # Releases before 2.0 have no torch._dynamo.
            return isinstance(error, ModuleNotFoundError) and error.name == module == "torch._dynamo"
        finally:
            for target in (1, 2):
                os.dup2(saved, target)
        gc.freeze()
        return os.fstat(log.fileno()).st_size == 0


def serve(jobs: list[tuple[list[str], Job]], scratch: Path, results: TextIO, warm: bool = False) -> None:
    """Runs the jobs that need no further import, then forks once for each import that the others need next."""
    for modules, job in jobs:
        if not modules:
            print(json.dumps(run(job, scratch, warm)), file=results, flush=True)
    for module in sorted({modules[0] for modules, _ in jobs if modules}):
        pid = os.fork()
        if pid:
            try:
                os.waitpid(pid, 0)
            except BaseException:
                os.kill(pid, signal.SIGTERM)
                os.waitpid(pid, 0)
                raise
            continue
        try:
            ready = preload(module, scratch)
            rest = [(modules[1:] if ready else [], job) for modules, job in jobs if modules[:1] == [module]]
            serve(rest, scratch, results, ready)
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(0)


def main() -> None:
    if "TRACEDEX_RUNNER" not in os.environ:
        # Start again without the caller's variables: they would change results, and may hold secrets.
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        inherited["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), inherited.get("PATH", os.defpath)])
        os.execve(sys.executable, [sys.executable, *sys.argv], {**inherited, **SETTINGS})
    del os.environ["TRACEDEX_RUNNER"], sys.path[0]
    if sys.argv[1:] == ["--describe"]:
        print(json.dumps(describe()))
        return
    jobs = [Job(name, Path(name).read_text(encoding="utf-8")) for name in sys.argv[1:]]
    jobs = jobs or [Job(**fields) for fields in json.load(sys.stdin)]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    scratch = Path(tempfile.mkdtemp(prefix="tracedex-")).resolve()
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    try:
        serve([(preloads(job), job) for job in jobs], scratch, os.fdopen(os.dup(1), "w"))
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    main()
