"""Runs dbt commands, each in a fork of a process that has dbt and its macros loaded, which saves seconds each.

Runs under the Python of the adapter's environment. Reads one JSON request a line, and answers with the exit code.
"""

import gc
import importlib
import json
import os
import sys
from typing import Any

from dbt.cli.main import cli

from rigs import faults, macro_cache


def run(request: dict[str, Any]) -> None:
    output = os.open(request["output"], os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.chdir(request["directory"])
    os.environ.update(request["environment"])
    sys.argv = ["dbt", *request["arguments"]]
    faults.install()
    cli()


def main(adapter: str) -> None:
    importlib.import_module(f"dbt.adapters.{adapter}")
    if "SCD_SPARK_PORT" in os.environ:
        importlib.import_module("rigs.spark.standin").install()
    macro_cache.warm(adapter)
    gc.freeze()
    for line in sys.stdin:
        child = os.fork()
        if child == 0:
            run(json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
