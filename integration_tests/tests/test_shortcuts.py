"""Integer keys take shortcuts that rest on counts and ranges. Here counts agree by chance, or the range misleads."""

import pytest

from scenario import Run, Scenario, cases

FIRST = [[10, "a"], [20, "b"], [30, "c"]]
KEPT = [[*row, 1, None] for row in FIRST]
ENGINES = ("duckdb", "mysql")


def refused(name, rows, key):
    return Scenario(name, [FIRST, Run(rows, refused=key)], KEPT, engines=ENGINES)


def keyed(name, kind, low, high):
    first, second = [[low, "a"], [high - 1, "b"]], [[low + 1, "c"], [high - 1, "b"], [high, "d"]]
    history = [[low, "a", 1, 3], [high - 1, "b", 1, None], [low + 1, "c", 3, None], [high, "d", 3, None]]
    runs = [first, Run([*first, first[1]], refused="(2 rows)"), second]
    return Scenario(name, runs, history, columns={"id": kind, "v": "varchar(20)"}, engines=ENGINES)


SCENARIOS = [
    Scenario(
        "keys come below between and above as one goes",
        [FIRST, Run([[5, "x"], [10, "a"], [25, "y"], [30, "c"], [31, "z"]])],
        [KEPT[0], [20, "b", 1, 2], KEPT[2], [5, "x", 2, None], [25, "y", 2, None], [31, "z", 2, None]],
        engines=ENGINES,
    ),
    Scenario(
        "a key fills a gap as another goes",
        [FIRST, Run([[10, "a"], [15, "x"], [30, "c"]], result="new=1 changed=0 deleted=1 unchanged=2")],
        [KEPT[0], [20, "b", 1, 2], KEPT[2], [15, "x", 2, None]],
        engines=ENGINES,
    ),
    refused("a key repeats as another goes", [[10, "a"], [10, "a"], [30, "c"]], "id=10 (2 rows)"),
    refused("the highest key repeats", [*FIRST, [30, "c"]], "id=30 (2 rows)"),
    refused("a higher key repeats", [*FIRST, [40, "x"], [40, "x"]], "id=40 (2 rows)"),
    refused("a lower key repeats", [*FIRST, [-1, "x"], [-1, "x"]], "id=-1 (2 rows)"),
    refused("a null key comes as another goes", [[10, "a"], [None, "b"], [30, "c"]], "id=null"),
    Scenario(
        "a key fills a gap while another is open twice",
        [
            FIRST,
            Run(
                [*FIRST, [15, "x"]],
                before="insert into {history} select * from {history} where id = 10",
                refused=["more than one open version", "id=10"],
            ),
        ],
        [*KEPT, KEPT[0]],
        engines=ENGINES,
        damaged=True,
    ),
    keyed("negative keys", "int", -9, -3),
    keyed("keys far apart", "bigint", -(2**62), 2**62),
    keyed("keys that no float tells apart", "bigint", 2**63 - 9, 2**63 - 1),
]


@cases(SCENARIOS)
def test_scenario(played, scenario):
    played(scenario)


@pytest.mark.engines("mysql")
@pytest.mark.portable
def test_no_join_reads_a_table_again_for_each_row(project):
    db, count = project.db, 2000
    db.load(
        "users", {"id": "int", "status": "varchar(9)"}, [[n, "old" if n % 9 else "active"] for n in range(9 * count)]
    )
    db.execute(f"alter table {db.table('users')} add index (status)")
    active = f"select * from {project.source('users')} where status = 'active'"
    project.model("active", active, materialized="view")
    project.snapshot("filtered", active)
    project.snapshot("viewed", "select * from {{ ref('active') }}")
    project.snapshot("computed", active, unique_key="id + 1")
    project.dbt("build")

    def rows_read():
        return sum(int(value) for _, value in db.query("show global status like 'Handler_read%'"))

    db.execute(f"delete from {db.table('users')} where id = 9")
    before = rows_read()
    outcome = project.dbt("snapshot")
    assert {outcome.message(name) for name in outcome.results} == {f"new=0 changed=0 deleted=1 unchanged={count - 1}"}
    assert rows_read() - before < count * count / 10
