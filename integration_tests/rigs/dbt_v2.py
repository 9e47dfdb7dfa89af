"""dbt v2 is one program, which loads DuckDB as a shared library."""

from pathlib import Path

from rigs import TOOLS, conda

PROGRAM = TOOLS / "v2" / "bin" / "dbt"
DUCKDB_VERSION = "1.5.1"
# The tests' own DuckDB is newer, and must write files that this one can open.
DUCKDB_CONFIG = {"storage_compatibility_version": "v1.5.0"}


def environment(directory: Path) -> dict[str, str]:
    """Points dbt at the library, so that it downloads none, and turns off its calls home."""
    library = conda.install(f"libduckdb=={DUCKDB_VERSION}") / "lib" / "libduckdb.so"
    (directory / "duckdb.toml").write_text(
        f'manifest_version = 1\nname = "DuckDB"\n[Driver]\nentrypoint = "duckdb_adbc_init"\nshared = "{library}"\n'
    )
    return {
        "ADBC_DRIVER_PATH": str(directory),
        "DBT_DISABLE_VERSION_CHECK": "true",
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
        "RUST_BACKTRACE": "0",
    }
