"""Runs `dbt` and `vouch` in a new process that is forked from one which has imported dbt.

Importing it takes longer than most of the tests' commands. This dbt also keeps its templates, as
it does inside vouch.
"""

import atexit
import gc
import multiprocessing
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from unittest.mock import patch

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["pytest", "warm_imports"])


def run(program, arguments, cwd, env):
    command = [program, *map(str, arguments)]
    umask = os.umask(0)
    os.umask(umask)
    with TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        settings = (command, cwd or Path.cwd(), dict(env), umask, outputs)
        process = PROCESSES.Process(target=_become, args=settings)
        # The first start imports the preloaded modules, and knows nothing of pytest's path.
        with patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parent), DO_NOT_TRACK="1"):
            process.start()
        process.join()
        return subprocess.CompletedProcess(
            command, process.exitcode, *(output.read_text() for output in outputs)
        )


def _become(command, cwd, env, umask, outputs):
    for number, output in enumerate(outputs, start=1):
        os.dup2(os.open(output, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    os.chdir(cwd)
    os.umask(umask)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    sys.argv, sys.modules["__main__"] = command, ModuleType("__main__")
    try:
        sys.exit(_vouch() if command[0] == "vouch" else _dbt())
    finally:
        atexit._run_exitfuncs()


def _vouch():
    from vouch.cli.main import main

    return main()


def _dbt():
    from dbt.cli.main import cli

    from vouch.core.project import cache_folder
    from vouch.dbt_bridge.contexts import quick_contexts
    from vouch.dbt_bridge.patches import without_debug_events
    from vouch.dbt_bridge.profiles import written_values
    from vouch.dbt_bridge.templates import keeping_templates

    gc.disable()
    private = written_values(Path("profiles.yml"))
    templates = keeping_templates(cache_folder("the tests' templates"), private)
    with templates, quick_contexts(), without_debug_events():
        return cli()
