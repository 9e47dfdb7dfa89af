"""What only Databricks has. The rig forgets layout and governance, so those are judged by the statements sent."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import yaml
from sqlfluff.core import Linter

from docs import example
from scenario import ID_V

pytestmark = pytest.mark.engines("spark")


def snapshot_statements(project, *names):
    """Runs snapshots, and returns what each sent, in lower case and on one line."""
    output = project.dbt("--debug", "--log-format", "json", "snapshot", "-s", *names).output
    statements = {name: [] for name in names}
    for event in (json.loads(line) for line in output.splitlines() if line.startswith("{")):
        node = event["data"].get("conn_name", "").split(".")[-1]
        if event["info"]["name"] == "SQLQuery" and node in statements:
            sql = re.sub(r"/\*.*?\*/|--[^\n]*", "", event["data"]["sql"], flags=re.DOTALL)
            statements[node].append(" ".join(sql.lower().split()))
    return statements


def starting(statements, *starts):
    return [sql for sql in statements if sql.startswith(starts)]


def work_tables(db):
    return {name for name in db.tables() if "__scd_tmp_" in name}


def values(db, table):
    return [row["v"] for row in sorted(db.records(table), key=lambda row: row["dbt_valid_from"])]


@contextmanager
def held_run(project, pattern):
    """A snapshot that waits before the first statement that matches, until the block ends."""
    held = project.directory / "held"
    with ThreadPoolExecutor() as pool:
        run = pool.submit(project.dbt, "snapshot", environment={"SCD_HOLD_AT": pattern}, check=False)
        while not held.exists():
            assert not run.done(), run.result().output
            time.sleep(0.05)
        try:
            yield run
        finally:
            held.unlink()


@pytest.fixture(scope="module")
def runs(shared_project):
    """The statements of a first load, a run that adds a column, and a run that widens one."""
    project, db = shared_project, shared_project.db
    project.source("users", "wide_source")
    definition = yaml.safe_load(example("databricks.md", "liquid_clustered_by"))
    definition["snapshots"][0]["config"]["persist_constraints"] = True
    definition["snapshots"][0]["columns"][0]["config"] = {"meta": {"constraint": "not_null"}}
    project.write("snapshots/users.yml", definition)
    layout = {"partition_by": "v", "zorder": "id", "location_root": str(project.directory / "tables")}
    if project.engine.name == "databricks":
        del layout["location_root"]
    project.snapshot("wide", **layout)
    padding = {f"c{number}": "int" for number in range(33)}

    statements = []
    for value, more in [("a", {}), ("b", {"unit price": "int"}), ("c", {"unit price": "bigint"})]:
        db.load("users", ID_V | more, [[1, value, *[5] * len(more)]])
        db.load("wide_source", padding | ID_V, [[0] * 33 + [1, value]])
        if value == "c":
            retention = "'delta.logRetentionDuration' = 'interval 90 days'"
            db.execute(f"alter table {db.table('users_snapshot')} set tblproperties ({retention})")
            db.execute(f"alter table {db.table('wide')} unset tblproperties ('delta.dataSkippingStatsColumns')")
        statements.append(snapshot_statements(project, "users_snapshot", "wide"))
    return statements


def properties(db, table):
    return dict(db.query(f"show tblproperties {db.table(table)}"))


def test_table_options_reach_the_history_and_no_work_table(runs, shared_project):
    for run, verb in [(runs[0], "create table"), (runs[2], "create or replace table")]:
        (create,) = [sql for sql in starting(run["users_snapshot"], verb) if "`users_snapshot` using delta" in sql]
        assert "cluster by (id)" in create and "'delta.enablechangedatafeed' = 'true'" in create
    (create,) = [sql for sql in runs[0]["wide"] if "`wide` using delta" in sql]
    assert "partitioned by (v)" in create
    assert (" location '" in create) == (shared_project.engine.name == "spark")
    work = [
        sql
        for run in runs
        for sent in run.values()
        for sql in starting(sent, "create")
        if "__scd_tmp" in sql.split()[2]
    ]
    assert work and not [sql for sql in work if re.search("cluster by|partitioned by|location '|changedatafeed", sql)]


def test_governance_follows_every_run(runs):
    for run in runs:
        sent = "\n".join(run["users_snapshot"])
        for pattern in [
            r"`users_snapshot` set tags \( ?'domain' = 'crm'",
            r"alter column `?v`? set tags \( ?'pii' = 'true'",
            r"comment on table \S+ is 'every state of each user\.'",
            r"(change|alter) column `?id`? set not null",
            r"optimize \S+`users_snapshot`",
        ]:
            assert re.search(pattern, sent), pattern
        assert re.search(r"zorder by \(id\)", starting(run["wide"], "optimize")[0])
    assert re.search(r"grant select on \S+`users_snapshot` to `account users`", "\n".join(runs[0]["users_snapshot"]))
    assert "the key" in "\n".join(runs[0]["users_snapshot"])


def test_a_run_changes_rows_with_one_merge(runs, shared_project):
    for run in runs[1:]:
        for sent in run.values():
            assert [sql.split()[0] for sql in starting(sent, "merge", "insert", "update", "delete")] == ["merge"]
    assert values(shared_project.db, "users_snapshot") == values(shared_project.db, "wide") == ["a", "b", "c"]


def test_work_tables_are_unique_and_dropped(runs, shared_project):
    names = [
        name for run in runs for sql in run["wide"] for name in re.findall(r"^create table (\S+__scd_tmp\S+)", sql)
    ]
    assert len(set(names)) == len(names) >= 3
    assert not work_tables(shared_project.db)


def test_a_wide_table_keeps_statistics_on_key_and_validity(runs, shared_project):
    wanted = "`id`,`dbt_valid_from`,`dbt_valid_to`,"
    assert f"'delta.dataskippingstatscolumns' = '{wanted}" in "".join(runs[0]["wide"])
    columns = properties(shared_project.db, "wide")["delta.dataSkippingStatsColumns"]
    assert columns.startswith(wanted) and len(columns.split(",")) == 32 and "`v`" not in columns


def test_a_replace_keeps_settings_made_by_hand(runs):
    (replace,) = starting(runs[2]["users_snapshot"], "create or replace")
    assert "'delta.logretentionduration' = 'interval 90 days'" in replace
    mapping, add = [
        sql for sql in runs[1]["users_snapshot"] if re.match(r"alter table \S+ (set tblp|add columns)", sql)
    ]
    assert "'delta.columnmapping.mode' = 'name'" in mapping and "`unit price` int" in add


def test_the_statements_parse_as_databricks_sql(runs):
    linter = Linter(dialect="databricks")
    sent = {sql for run in runs for sql in run["users_snapshot"]} | set(
        starting(runs[0]["wide"], "create table", "optimize")
    )
    # The rig runs every select as it is.
    for sql in starting(sent, "create", "alter", "merge", "optimize", "grant", "comment"):
        if not re.match(r"create table \S+__scd_tmp", sql):
            assert not linter.parse_string(sql + "\n").violations, sql


def test_another_file_format_is_refused(project):
    project.db.load("users_source", ID_V, [[1, "a"]])
    project.snapshot("users", file_format="parquet")
    assert "file_format: delta" in project.dbt("snapshot", check=False).message("users")
    assert project.db.tables() == {"users_source"}


def test_refused_killed_and_overlapping_runs(project):
    db = project.db
    project.snapshot("users")

    def load(*texts):
        db.load("users_source", ID_V, [[1, text] for text in texts])

    load("a")
    with held_run(project, r"create table \S+`users`\s") as loser:
        load("b")
        project.dbt("snapshot")
    assert loser.result().code and values(db, "users") == ["b"]

    load("c", "c")
    assert project.dbt("snapshot", check=False).code and not work_tables(db)

    load("killed")
    assert project.dbt("snapshot", environment={"SCD_KILL_BEFORE": "merge into"}, check=False).code < 0
    assert work_tables(db) and values(db, "users") == ["b"]

    # A dry run leaves a running one alone, which then clears what the killed one left.
    load("d")
    with held_run(project, "merge into") as first:
        load("e")
        project.dbt("snapshot", variables={"scd_dry_run": True})
    assert first.result().code == 0 and not work_tables(db)

    with held_run(project, "merge into") as loser:
        db.execute(f"update {db.table('users')} set dbt_valid_to = current_timestamp() where dbt_valid_to is null")
    assert "another run changed this history" in loser.result().output
    assert values(db, "users") == ["b", "d"]

    with held_run(project, "merge into") as loser:
        load("f")
        project.dbt("snapshot")
    assert loser.result().code and values(db, "users") == ["b", "d", "f"] and not work_tables(db)
