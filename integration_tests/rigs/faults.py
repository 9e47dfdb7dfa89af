"""Stops or holds a dbt process at one of its statements, as the environment asks.

SCD_KILL_AT=n          SIGKILL just before the nth statement of a node or operation
SCD_HOLD_AT=pattern    before the first statement that matches, create the file `held` and wait until it is gone
"""

import itertools
import os
import re
import signal
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

from dbt.adapters.sql import SQLAdapter


def install() -> None:
    kill_at, hold_at = int(os.environ.get("SCD_KILL_AT", 0)), [os.environ.get("SCD_HOLD_AT")]
    if not kill_at and not hold_at[0]:
        return
    numbers = itertools.count(1)

    def interrupt(adapter: Any, sql: str) -> None:
        if not adapter.connections.get_thread_connection().name.startswith(("snapshot.", "macro_")):
            return
        if next(numbers) == kill_at:
            os.kill(os.getpid(), signal.SIGKILL)
        if hold_at[0] and re.search(hold_at[0], sql):
            hold_at[0] = None
            held = Path("held")
            held.touch()
            deadline = time.monotonic() + 120
            while held.exists() and time.monotonic() < deadline:
                time.sleep(0.02)

    execute = SQLAdapter.execute

    def interrupted_execute(adapter: Any, sql: str, *args: Any, **kwargs: Any) -> Any:
        interrupt(adapter, sql)
        return execute(adapter, sql, *args, **kwargs)

    interrupted_execute.__dict__.update(execute.__dict__)
    patch.object(SQLAdapter, "execute", interrupted_execute).start()
