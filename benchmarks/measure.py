"""Runs contenders in turn, each as a process of its own, and prints their medians."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from rigs import TOOLS, spark
from rigs.engines import Servers
from rigs.mysql import DEFAULT_VERSION, MySQLServer, mysql_server
from rigs.project import QUIET, TEMPLATE, Project

HEADER = "| Work | Run by | Node s | Command s | Peak MB | Node ratio | Command ratio |\n|---|---|--:|--:|--:|--:|--:|"
ON_SPARK = "import rigs.spark.standin as s; s.install(); from dbt.cli.main import cli; cli()"


@dataclass
class Timing:
    node: float
    command: float
    megabytes: float


Contender = Callable[[], Timing]


class BenchServers(Servers):
    """MySQL with its default durability and binary log, and Spark set up for large tables."""

    def mysql(self, version: str = DEFAULT_VERSION) -> MySQLServer:
        if version not in self._mysql:
            self._mysql[version] = self.enter_context(mysql_server(version, ["--innodb-buffer-pool-size=4G"]))
        return self._mysql[version]

    def spark(self) -> int:
        if self._spark is None:
            self._spark = self.enter_context(spark.spark_server(self.directory / "spark", large=True))
        return self._spark


@dataclass
class Bench:
    servers: Servers
    repeats: int
    scale: float

    def project(self, engine: str) -> Project:
        directory = Path(tempfile.mkdtemp(dir=self.servers.directory))
        project = Project(self.servers.engine(engine, directory), directory)
        self.servers.callback(project.db.close)
        return project

    def rows(self, count: int) -> int:
        return int(count * self.scale)

    def compare(
        self,
        work: str,
        contenders: Mapping[str, Contender],
        before_round: Callable[[], object] = lambda: None,
        repeats: int | None = None,
    ) -> None:
        """Ratios are each contender's time over the first's. The order turns round from one round to the next."""
        timings: dict[str, list[Timing]] = {name: [] for name in contenders}
        for number in range(repeats or self.repeats):
            before_round()
            for name in reversed(list(contenders)) if number % 2 else list(contenders):
                timings[name].append(contenders[name]())
        ours = None
        for name, runs in timings.items():
            node, command, megabytes = (
                median(getattr(run, f) for run in runs) for f in ("node", "command", "megabytes")
            )
            ratios = f"{node / ours[0]:.1f} | {command / ours[1]:.1f}" if ours else " | "
            print(
                f"| {'' if ours else work} | {name} | {node:.2f} | {command:.1f} | {megabytes:.0f} | {ratios} |",
                flush=True,
            )
            ours = ours or (node, command)


def process(command: Sequence[str], directory: Path, environment: Mapping[str, str]) -> tuple[Timing, str]:
    """Times a command, and returns its output too. The node time is the caller's to fill in."""
    timed = [sys.executable, str(Path(__file__).with_name("timer.py")), *command]
    done = subprocess.run(timed, cwd=directory, env=os.environ | dict(environment), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    output, _, figures = done.stdout.rpartition("\n")
    seconds, kilobytes = map(float, figures.split())
    return Timing(seconds, seconds, kilobytes / 1024), output


def dbt(project: Project, *arguments: str) -> Contender:
    def run() -> Timing:
        project.db.close()
        programs = TOOLS / project.engine.tools / "bin"
        program = (
            [str(programs / "python"), "-c", ON_SPARK] if project.engine.name == "spark" else [str(programs / "dbt")]
        )
        environment = QUIET | project.engine.environment | {"PYTHONPATH": str(TEMPLATE)}
        timing, _ = process([*program, *arguments], project.directory, environment)
        results = json.loads((project.directory / "target" / "run_results.json").read_text())["results"]
        timing.node = sum(result["execution_time"] for result in results)
        return timing

    return run


def agree(project: Project, *queries: str) -> None:
    answers = [project.db.query(query) for query in queries]
    if any(answer != answers[0] for answer in answers):
        raise RuntimeError(f"The results differ: {answers}")
