"""Stops or holds a dbt process at one of its statements, as the environment asks.

SCD_KILL_AT=n            SIGKILL just before the nth statement of a node or operation
SCD_KILL_BEFORE=pattern  SIGKILL just before the first statement that matches
SCD_HOLD_AT=pattern      before the first statement that matches, create the file `held` and wait until it is gone
SCD_COUNT=1              add a character to the file `statements` for each statement
SCD_KILL_HELD=count      hold a node named `..._n` at its nth statement or its end; SIGKILL once `count` are held
"""

import os
import re
import signal
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any
from unittest.mock import patch

from dbt.adapters.sql.impl import SQLAdapter
from dbt.task.base import BaseRunner

PATIENCE = 120


def install() -> None:
    names = ("KILL_AT", "KILL_BEFORE", "HOLD_AT", "COUNT", "KILL_HELD")
    faults = {name: os.environ[f"SCD_{name}"] for name in names if f"SCD_{name}" in os.environ}
    if not faults:
        return
    statements: Counter[str] = Counter()
    all_held = threading.Barrier(int(faults.get("KILL_HELD", 1)), action=_die)

    def interrupt(node: str, sql: str) -> None:
        statements[node] += 1
        if "COUNT" in faults:
            Path("statements").write_text("." * statements[node])
        if "KILL_HELD" in faults and node.endswith(f"_{statements[node]}"):
            all_held.wait(PATIENCE)
        if faults.get("KILL_AT") == str(statements[node]):
            _die()
        if "KILL_BEFORE" in faults and re.search(faults["KILL_BEFORE"], sql):
            _die()
        if "HOLD_AT" in faults and re.search(faults["HOLD_AT"], sql):
            del faults["HOLD_AT"]
            _hold()

    execute = SQLAdapter.execute

    def interrupted_execute(adapter: Any, sql: str, *args: Any, **kwargs: Any) -> Any:
        node = adapter.connections.get_thread_connection().name
        # dbt-duckdb asks this once a command, under a lock that the other nodes wait for.
        if node.startswith(("snapshot.", "macro_")) and "duckdb_constraints()" not in sql:
            interrupt(node, sql)
        return execute(adapter, sql, *args, **kwargs)

    interrupted_execute.__dict__.update(execute.__dict__)
    patch.object(SQLAdapter, "execute", interrupted_execute).start()

    if "KILL_HELD" in faults:
        run_node = BaseRunner.run_with_hooks

        def run_then_hold(runner: Any, manifest: Any) -> None:
            run_node(runner, manifest)
            all_held.wait(PATIENCE)

        patch.object(BaseRunner, "run_with_hooks", run_then_hold).start()


def _die() -> None:
    os.kill(os.getpid(), signal.SIGKILL)


def _hold() -> None:
    held = Path("held")
    held.touch()
    deadline = time.monotonic() + PATIENCE
    while held.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
