"""Runs examples/circuits in a work folder, with the commands of its README, and prints the dimension."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from rigs import ROOT, TOOLS

EXAMPLE = ROOT / "examples" / "circuits"
LEFTOVERS = ("target", "logs", "dbt_packages", "package-lock.yml", "*.duckdb", "*.duckdb.wal")


def main(directory: Path, source_csv: Path | None = None) -> None:
    shutil.copytree(EXAMPLE, directory, dirs_exist_ok=True, ignore=shutil.ignore_patterns(*LEFTOVERS))
    # Each demo starts before the import.
    for name in ("circuits.duckdb", "circuits.duckdb.wal", "dim_circuits.csv", "package-lock.yml"):
        (directory / name).unlink(missing_ok=True)
    (directory / "packages.yml").write_text(yaml.safe_dump({"packages": [{"local": str(ROOT)}]}))
    if source_csv:
        shutil.copyfile(source_csv, directory / "data" / "circuits.csv")

    environment = os.environ | {"DO_NOT_TRACK": "1", "DBT_PROFILES_DIR": str(directory.resolve())}
    script = (EXAMPLE / "README.md").read_text().split("```sh\n")[1].split("```")[0]
    for command in re.split(r"^dbt ", script, flags=re.MULTILINE)[1:]:
        print(f"\n$ dbt {command}", end="", flush=True)
        code = subprocess.call([TOOLS / "dev" / "bin" / "dbt", *shlex.split(command)], cwd=directory, env=environment)
        if code:
            sys.exit(code)

    result = directory / "dim_circuits.csv"
    print(f"\n{result}:\n{result.read_text(encoding='utf-8')}", end="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", nargs="?", type=Path, default=ROOT / ".demo" / "circuits")
    parser.add_argument("--source-csv", type=Path, help="a file to use in place of data/circuits.csv")
    arguments = parser.parse_args()
    main(arguments.directory, arguments.source_csv)
