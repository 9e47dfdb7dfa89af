"""One run of SQLMesh's type 2 model, under its own Python. The last line printed is the seconds that the run took."""

import os
import sys
import time
from datetime import date, timedelta
from pathlib import Path

os.environ["SQLMESH__DISABLE_ANONYMIZED_ANALYTICS"] = "true"

from sqlmesh import Context
from sqlmesh.core.config import Config, DuckDBConnectionConfig, GatewayConfig, ModelDefaultsConfig

MODEL = """
MODEL (
    name peer.history,
    kind SCD_TYPE_2_BY_COLUMN (unique_key id, columns *, invalidate_hard_deletes true),
    start '2024-01-01',
    columns (
        id bigint, n bigint, revision int, name text, email text, city text, status text, age int, score double,
        balance decimal(12, 2), joined date, seen timestamp
    )
);
select id, n, revision, name, email, city, status, age, score, balance, joined, seen from {source}
"""


def main(database: str, source: str, round_number: int) -> None:
    project = Path("sqlmesh")
    is_first = not project.exists()
    (project / "models").mkdir(parents=True, exist_ok=True)
    (project / "models" / "history.sql").write_text(MODEL.format(source=source))
    gateway = GatewayConfig(connection=DuckDBConnectionConfig(database=database))
    context = Context(
        paths=project, config=Config(gateways=gateway, model_defaults=ModelDefaultsConfig(dialect="duckdb"))
    )
    today = str(date(2024, 1, 2) + timedelta(days=round_number))
    started = time.perf_counter()
    if is_first:
        context.plan(auto_apply=True, no_prompts=True, execution_time=today)
    else:
        context.run(execution_time=today, skip_janitor=True)
    print(time.perf_counter() - started)


main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
