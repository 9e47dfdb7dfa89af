"""The generic tests and the operations, against statements written by hand on a copy of the history."""

import json
from collections.abc import Callable
from functools import partial

from benchmarks.measure import Bench, Contender, agree, dbt
from benchmarks.reading import history
from benchmarks.snapshots import LABELS

BY_HAND = """
{% macro by_hand(statements) %}
    {% for sql in statements %}{% call statement('by_hand', fetch_result=true) %}{{ sql }}{% endcall %}{% endfor %}
    {% do adapter.commit() %}
{% endmacro %}
"""
MIDDLE = "timestamp '2024-06-01 00:00:00'"


def operations(bench: Bench, engine: str, rows: int) -> None:
    """Each runs once, on what the one before it left."""
    both = history(bench, engine, rows)
    project, theirs, source = both.project, both.db.table("theirs"), both.source
    tests = ["scd.valid_history", {"scd.matches_source": {"source": project.source(source.name)[3:-3]}}]
    project.write("snapshots/tests.yml", {"version": 2, "snapshots": [{"name": "ours", "tests": tests}]})
    project.write("macros/by_hand.sql", BY_HAND)
    project.snapshot("imported", both.query)
    project.dbt("parse")

    def operation(name: str, snapshot: str = "ours", **arguments: object) -> Contender:
        return dbt(project, "run-operation", f"scd.{name}", "--args", json.dumps({"snapshot": snapshot} | arguments))

    def compare(name: str, ours: Contender, *statements: str) -> None:
        by_hand = dbt(project, "run-operation", "by_hand", "--args", json.dumps({"statements": statements}))
        bench.compare(f"{LABELS[engine]}, `{name}` of {rows:,} keys", {"scd": ours, "by hand": by_hand}, repeats=1)
        totals = "select count(*), count(dbt_valid_to), sum(n * revision) from"
        agree(project, f"{totals} {both.db.table('ours')}", f"{totals} {theirs}")

    def backup(name: str, condition: str) -> str:
        return f"create table {both.db.table(name)} as select * from {theirs} where {condition}"

    order, columns = "over (partition by id order by dbt_valid_from)", ", ".join(source.columns)
    damage = (
        f"select count(*) from (select dbt_valid_to, lead(dbt_valid_from) {order} as next_from from {theirs}) as v"
        " where next_from < dbt_valid_to or (dbt_valid_to is null and next_from is not null)",
        f"select count(*) - count(distinct dbt_scd_id) from {theirs}",
    )
    compare("valid_history", dbt(project, "test", "-s", "test_name:valid_history"), *damage)
    sides = [f"select {columns} from {source.table}", f"select {columns} from {theirs} where dbt_valid_to is null"]
    differences = [f"select count(*) from ({one} except {other}) as d" for one, other in (sides, sides[::-1])]
    compare("matches_source", dbt(project, "test", "-s", "test_name:matches_source"), *differences)
    compare("timeline", operation("timeline", key=7), f"select * from {theirs} where id = 7 order by dbt_valid_from")
    changes = ", ".join(f"case when {name} <> lag({name}) {order} then 1 end as {name}" for name in source.columns)
    counts = ", ".join(f"count({name})" for name in source.columns)
    by_time = f"select dbt_valid_from, count(*) from {theirs} group by 1"
    compare("stats", operation("stats"), f"select {counts} from (select {changes} from {theirs}) as c", by_time)
    compare("repair", operation("repair", apply=True), *damage)
    compare("erase", operation("erase", key=7, apply=True), f"delete from {theirs} where id = 7")

    old = {"model": f"{both.db.schema}.theirs", "valid_from": "dbt_valid_from", "valid_to": "dbt_valid_to"}
    meta = ["dbt_scd_id", "dbt_updated_at"]
    ours = operation("import_history", "imported", **old, ends="exclusive", exclude=meta, apply=True)
    compare("import_history", ours, damage[0], backup("copied", "true"))

    ended = "dbt_valid_to < timestamp '2025-06-01 00:00:00'"
    ours = operation("prune", before="2025-06-01", apply=True)
    compare("prune", ours, backup("pruned", ended), f"delete from {theirs} where {ended}")
    (saved,) = (name.split("backup_")[1] for name in both.db.tables() if "backup_" in name)
    ours = operation("restore", backup=saved, apply=True)
    compare("restore", ours, f"insert into {theirs} select * from {both.db.table('pruned')}")
    compare(
        "rollback",
        operation("rollback", to="2024-06-01", apply=True),
        backup("undone", f"dbt_valid_from > {MIDDLE} or dbt_valid_to > {MIDDLE}"),
        f"delete from {theirs} where dbt_valid_from > {MIDDLE}",
        f"update {theirs} set dbt_valid_to = null where dbt_valid_to > {MIDDLE}",
    )


CASES: dict[str, Callable[[Bench], None]] = {
    "operations-duckdb": partial(operations, engine="duckdb", rows=1_000_000),
    "operations-mysql": partial(operations, engine="mysql", rows=100_000),
}
