"""What the adapter sends and this Spark cannot run, and what happens instead."""

import re
from collections.abc import Callable

from rigs.spark import foreign
from rigs.spark.statement import Result, Row, Send, Statement, text_result

# The database in which Iceberg records its tables. `spark_catalog` neither lists them nor cascades a drop to them.
REGISTRY = "rig_registry"

Rule = Callable[[Statement], Result]


def replace(text: str) -> Rule:
    """Swaps the group `old` for `text`, then tries the rules again."""
    return lambda s: run(s.sql[: s.match.start("old")] + text + s.sql[s.match.end("old") :], s.send)


def no_rows(*columns: str) -> Rule:
    return lambda _: text_result(columns, [])


def list_relations(s: Statement) -> Result:
    schema = f"`{s['schema']}`"
    views = s.send(f"show views in {s['catalog']}.{schema}").rows if s["catalog"] == "spark_catalog" else []
    rows: list[Row] = [(name, "view", None, "rig", None) for _, name, temporary in views if not temporary]
    if s["catalog"] == "spark_catalog":
        rows += [(name, "table", "delta", "rig", "managed") for name in _iceberg_tables(schema, s.send)]
    else:
        tables = s.send(f"show tables in `{s['catalog']}`.{schema}").rows
        rows += [(name, "foreign", None, "rig", None) for _, name, _ in tables]
    columns = ("table_name", "table_type", "file_format", "table_owner", "databricks_table_type")
    return text_result(columns, [row for row in rows if s["table"] in ("", row[0].lower())])


def show_tables(s: Statement) -> Result:
    columns, rows = s.send(s.sql)
    like = re.compile((s["like"] or "*").strip().replace("*", ".*"), re.IGNORECASE)
    names = filter(like.fullmatch, _iceberg_tables(s["schema"], s.send))
    rows += [(s["schema"].strip("`"), name, False) for name in names]
    return Result([("database", "string"), *columns[1:]], sorted(rows))


def drop_schema(s: Statement) -> Result:
    for name in _iceberg_tables(s["schema"], s.send):
        s.send(f"drop table spark_catalog.{s['schema']}.`{name.replace('`', '``')}`")
    return s.send(s.sql)


def describe_as_delta(s: Statement) -> Result:
    columns, rows = s.send(s.sql)
    return Result(columns, [("Provider", "delta", "") if row[:2] == ("Provider", "iceberg") else row for row in rows])


def insert_values(s: Statement) -> Result:
    """Databricks casts text to the column's type, and seeds rely on it."""
    given = s.send(f"describe query {s['values']}").rows
    wanted = s.send(f"select * from {s['table']} limit 0").columns
    if len(given) != len(wanted):
        return s.send(s.sql)
    pairs = zip(given, wanted, strict=True)
    casts = ", ".join(f"cast({name} as {to})" if kind == "string" else name for (name, kind, _), (_, to) in pairs)
    return s.send(f"{s['head']} select {casts} from {s['values']}")


def comment_on_column(s: Statement) -> Result:
    return s.send(f"alter table {s['table']} alter column {s['column']} comment {s['text']}")


PART = r"(?:`[^`]*`|\w+)"
NAME = rf"{PART}(?:\.{PART})*"
SCHEMA = rf"(?:(?:`spark_catalog`|spark_catalog)\.)?(?P<schema>{PART})"
CREATE = r"create (?:or replace )?table (?:(?!\bas\b).)*?"
METADATA = rf"select (?:(?!\bfrom\b).)*from {PART}\.`?information_schema`?\.`?"
IN_SCHEMA = "table_catalog = '(?P<catalog>[^']*)' and table_schema = '(?P<schema>[^']*)'"
OF_TABLE = "(?: and table_name = '(?P<table>[^']*)')?"

# The first pattern that matches the start of a statement wins. A space stands for any white space.
RULES: list[tuple[str, Rule]] = [
    # JDBC stands in for Lakehouse Federation.
    (
        r".*?\b(?P<old>remote_query\('(?P<name>[^']*)', query => (?P<query>'[^']*')\))",
        lambda s: replace(foreign.remote_query(s))(s),
    ),
    (r"create connection if not exists `(?P<name>\w+)` type mysql options (?P<options>.*)", foreign.create_connection),
    (
        r"create foreign catalog if not exists `(?P<name>\w+)` using connection `(?P<connection>\w+)`",
        foreign.create_catalog,
    ),
    (r"refresh foreign catalog ", no_rows()),
    (rf"{METADATA}connections where connection_name = '(?P<name>[^']*)'", foreign.list_connection),
    (rf"describe table extended (?!`?spark_catalog){PART}\.{PART}\.", foreign.describe),
    # Iceberg stands in for Delta.
    (rf"{CREATE}\busing (?P<old>delta)\b", replace("iceberg")),
    (r"describe (?:table )?extended ", describe_as_delta),
    (rf"show tables (?:in|from) {SCHEMA}(?: like '(?P<like>[^']*)')?\s*$", show_tables),
    (rf"drop schema (?:if exists )?{SCHEMA} cascade\s*$", drop_schema),
    # Databricks' own syntax.
    (rf"create or replace table {NAME} (?P<old>shallow clone) ", replace("using iceberg as select * from")),
    (rf"(?P<head>insert (?:into|overwrite) (?P<table>{NAME})) (?P<values>values\b.*)", insert_values),
    (rf"comment on column (?P<table>{NAME})\.(?P<column>{PART}) is (?P<text>'[^']*')", comment_on_column),
    # Unity Catalog's metadata.
    (rf"(?=select table_name,\s*if\(){METADATA}tables` where {IN_SCHEMA}{OF_TABLE}\s*$", list_relations),
    (rf"{METADATA}(?:table_tags|column_tags|column_masks|row_filters|key_column_usage)\b", no_rows()),
    (rf"{METADATA}columns` where .* is_nullable = ", no_rows("column_name")),
    (r"show grants on ", no_rows("Principal", "ActionType", "ObjectType", "ObjectKey")),
    # Layout and governance change no rows: accepted unchecked, and forgotten.
    (rf"{CREATE}\b(?P<old>cluster by\s*(?:auto\b|\([^)]*\)))", replace("")),
    (rf"alter table {NAME} cluster by\b", no_rows()),
    (rf"alter (?:table|view) {NAME} (?:alter column {PART} )?(?:un)?set tags\b", no_rows()),
    (rf"alter table {NAME} (?:(?:alter|change) column {PART} set not null|add constraint)\b", no_rows()),
    (r"(?:optimize|grant|revoke) ", no_rows()),
]
PATTERNS = [(re.compile(r"\s*" + text.replace(" ", r"\s+"), re.IGNORECASE | re.DOTALL), rule) for text, rule in RULES]
OPAQUE = re.compile(r"""--[^\n]*|/\*.*?\*/|(?:`[^`]*`)+|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|;\s*$""", re.DOTALL)


def run(sql: str, send: Send) -> Result:
    masked = OPAQUE.sub(_mask, sql)
    for pattern, rule in PATTERNS:
        if match := pattern.match(masked):
            return rule(Statement(sql, match, send))
    return send(sql)


def _mask(token: re.Match[str]) -> str:
    """Hides comments and quoted text from the patterns, and keeps every position."""
    text = token[0]
    if text[0] == "`":
        return "`" + re.sub(r"\W", "_", text[1:-1]) + "`"
    return f"'{'_' * (len(text) - 2)}'" if text[0] in "'\"" else " " * len(text)


def _iceberg_tables(schema: str, send: Send) -> list[str]:
    query = f"select table_name from {REGISTRY}.APP.ICEBERG_TABLES where table_namespace = '{schema.strip('`')}'"
    return [name for (name,) in send(query).rows]
