"""Real databases to run the exported SQL in."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import duckdb
import psycopg
import pymysql
import pytest


@pytest.fixture(scope="session")
def sqlite():
    with closing(sqlite3.connect(":memory:")) as connection:
        yield connection


@pytest.fixture(scope="session", name="duckdb")
def duckdb_connection():
    with duckdb.connect(config={"threads": 1}) as connection:
        yield connection


@pytest.fixture(scope="session")
def postgres():
    """A throwaway server, which listens only on a socket in its own folder."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if found is None or os.name != "posix":
        pytest.skip("PostgreSQL's initdb is not installed")
    programs = Path(found).resolve().parent
    user = "postgres" if os.geteuid() == 0 else None  # The server refuses to run as root.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "-U", "tests", "-E", "UTF8", "--locale=C")
        run(
            "pg_ctl",
            "-l",
            f"{folder}/log",
            "-o",
            f"-F -h '' -k {folder} -p 5432 -c jit=off",
            "start",
        )
        try:
            address = {"host": folder, "port": 5432, "user": "tests", "dbname": "postgres"}
            with psycopg.connect(**address, autocommit=True) as connection:
                yield connection
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@pytest.fixture(scope="session")
def mysql():
    """A throwaway MariaDB, likewise. With no grant tables it needs no installing."""
    program = shutil.which("mariadbd", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if program is None or os.name != "posix":
        pytest.skip("MariaDB's server is not installed")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        socket = Path(folder, "socket")
        command = [program, "--no-defaults", f"--datadir={folder}", f"--socket={socket}"]
        command += ["--skip-networking", "--skip-grant-tables", "--skip-innodb", "--user=root"]
        command += ["--default-storage-engine=MyISAM", "--character-set-server=utf8mb4"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
            try:
                while not socket.exists() and server.poll() is None:
                    time.sleep(0.05)
                time.sleep(0.05)  # From making the socket to listening on it.
                with pymysql.connect(unix_socket=str(socket), autocommit=True) as connection:
                    database = _Cursor(connection)
                    database.execute("CREATE DATABASE tests")
                    database.execute("USE tests")
                    yield database
            finally:
                server.kill()


class _Cursor(pymysql.cursors.Cursor):
    """Its `execute` gives the cursor, as those of the other databases do."""

    def execute(self, query, args=None):
        super().execute(query, args)
        return self


@pytest.fixture(params=["sqlite", "duckdb", "postgres", "mysql"])
def engine(request):
    return request.getfixturevalue(request.param), request.param
