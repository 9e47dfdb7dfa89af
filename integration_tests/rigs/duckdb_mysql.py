"""DuckDB's mysql extension, from a pinned wheel in place of DuckDB's download. Its signature is still checked."""

import fcntl
from importlib.resources import files
from pathlib import Path

import duckdb

from rigs import TOOLS


def extension_directory() -> Path:
    directory = TOOLS / "duckdb-extensions"
    wheel = files("duckdb_extension_mysql_scanner") / "extensions" / f"v{duckdb.__version__}"
    with (TOOLS / "extensions.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with duckdb.connect(config={"extension_directory": str(directory)}) as connection:
            connection.install_extension(str(wheel / "mysql_scanner.duckdb_extension"))
    return directory
