"""Serves SQL from one Spark, with a Spark session for each connection. Runs in the environment that has pyspark.

A client sends lines of JSON: its settings, then statements. Each gets a pickle back: a result, or an error's text.
"""

import json
import os
import pickle
import re
import socketserver
import sys
import threading
from datetime import datetime, timedelta
from importlib import import_module
from pathlib import Path
from typing import Any

from rigs.spark.client import HOST
from rigs.spark.settings import settings

# Imported by name, since the environment that checks types has no pyspark.
pyspark = import_module("pyspark.sql")

CATALOG_SETTING = re.compile(r"\s*set\s+(spark\.sql\.catalog\.[\w.-]+)\s*=", re.IGNORECASE)
EPOCH = datetime(1970, 1, 1)
WRAPPERS = ("Job aborted", "Exception thrown in", "Writing job")


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, spark: Any) -> None:
        super().__init__((HOST, 0), Handler)
        self.spark = spark
        # A catalog that one connection attaches is there for all later ones, as a foreign catalog is.
        self.catalogs: dict[str, str] = {}


class Handler(socketserver.StreamRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.session = self.server.spark.newSession()
        # Iceberg reads its settings from the thread's active session.
        self.session._jvm.SparkSession.setActiveSession(self.session._jsparkSession)
        step = self.configure
        for line in self.rfile:
            try:
                reply = step(json.loads(line))
            except Exception as error:
                reply = message(error)
            self.wfile.write(pickle.dumps(reply))
            step = self.execute

    def configure(self, request: Any) -> Any:
        for name, value in (self.server.catalogs | request["settings"]).items():
            self.session.conf.set(name, value)
        # dbt connects to its schema before it has created it.
        if request["schema"] and self.session.catalog.databaseExists(f"`{request['schema']}`"):
            self.session.sql(f"use `{request['schema']}`")
        return [], []

    def execute(self, request: Any) -> Any:
        frame = self.session.sql(request)
        if setting := CATALOG_SETTING.match(request):
            self.server.catalogs[setting[1]] = self.session.conf.get(setting[1])
        columns = [(field.name, field.dataType.simpleString()) for field in frame.schema]
        return columns, [tuple(map(plain, row)) for row in frame.collect()] if columns else []


def plain(value: Any) -> Any:
    """The value in types that a client without pyspark can load."""
    if isinstance(value, pyspark.Row):
        return plain(value.asDict())
    if isinstance(value, dict):
        return {key if isinstance(key, tuple) else plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return bytes(value) if isinstance(value, bytearray) else value


def message(error: Exception) -> str:
    """Spark's own words, without the stack trace, the failed job's preamble or the query plan."""
    cause = getattr(error, "java_exception", None) or getattr(error, "_origin", None)
    if cause is None:
        return str(error)
    while str(cause.getMessage()).startswith(WRAPPERS) and cause.getCause():
        cause = cause.getCause()
    if isinstance(error, pyspark.utils.AnalysisException) and not isinstance(error, pyspark.utils.ParseException):
        return str(cause.getSimpleMessage())
    return str(cause.getMessage() or cause.toString()).strip()


def utc_timestamp(_type: Any, microseconds: int | None) -> datetime | None:
    return None if microseconds is None else EPOCH + timedelta(microseconds=microseconds)


def exit_with_parent() -> None:
    """The parent holds the other end of stdin. Java follows this process in the same way."""
    sys.stdin.read()
    os._exit(0)


def main() -> None:
    threading.Thread(target=exit_with_parent, daemon=True).start()
    # pyspark's own conversion goes through local time, and fails in the year 1.
    pyspark.types.TimestampType.fromInternal = pyspark.types.TimestampNTZType.fromInternal = utc_timestamp
    spark = pyspark.SparkSession.builder.config(map=settings(Path.cwd(), large="--large" in sys.argv)).getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    # Creates Iceberg's own tables now, or the first two connections would race to.
    spark.sql("show tables")
    with Server(spark) as server:
        print(server.server_address[1], flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
