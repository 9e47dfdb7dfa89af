"""Lakehouse Federation over Spark's own JDBC source. The secret `key` of `scope` is the variable SCOPE_KEY."""

import hashlib
import json
import os
import re

from rigs.spark.statement import Result, Send, Statement, text_result

# Settings under this prefix hold for all later connections.
SETTING = "spark.sql.catalog."
CATALOG_CLASS = "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog"


def create_connection(s: Statement) -> Result:
    given = {
        name: text or os.environ[f"{scope}_{key}".upper()]
        for name, text, scope, key in re.findall(r"(\w+) (?:'(.*?)'|secret\('(.*?)', '(.*?)'\))", s["options"])
    }
    url = f"jdbc:mysql://{given.pop('host')}:{given.pop('port')}/?allowPublicKeyRetrieval=true"
    options = _connection(s["name"], s.send) or given | {"url": url, "driver": "org.mariadb.jdbc.Driver"}
    # In hex, as Spark would show neither a URL nor a password again.
    s.send(f"set {SETTING}rig_connections.{s['name']}={json.dumps(options).encode().hex()}")
    return Result([], [])


def create_catalog(s: Statement) -> Result:
    s.send(f"set {SETTING}{s['name']}={CATALOG_CLASS}")
    for option, value in _connection(s["connection"], s.send).items():
        s.send(f"set {SETTING}{s['name']}.{option}={value}")
    return Result([], [])


def list_connection(s: Statement) -> Result:
    options = _connection(s["name"], s.send)
    return text_result(("connection_type", "url"), [("MYSQL", options["url"])] if options else [])


def describe(s: Statement) -> Result:
    columns, rows = s.send(s.sql)
    return Result(columns, [("Type", "FOREIGN", "") if row[0] == "Type" else row for row in rows])


def remote_query(s: Statement) -> str:
    """The name of a temporary view that reads the query."""
    view = "remote_" + hashlib.sha256(s["old"].encode()).hexdigest()[:16]
    options = "".join(f", {name} '{value}'" for name, value in _connection(s["name"], s.send).items())
    s.send(f"create or replace temporary view {view} using jdbc options (query {s['query']}{options})")
    return view


def _connection(name: str, send: Send) -> dict[str, str]:
    ((_, value),) = send(f"set {SETTING}rig_connections.{name}").rows
    return {} if value == "<undefined>" else dict(json.loads(bytes.fromhex(value)))
