import sqlite3
from contextlib import closing

import pytest

from bot.store.batch import Write, commit


@pytest.fixture
def connection(tmp_path):
    with closing(sqlite3.connect(tmp_path / "batch.db", isolation_level=None)) as connection:
        connection.execute("CREATE TABLE notes (text)")
        yield connection


def noting(text, *, durable=True, then=None):
    def work(tx):
        tx.execute("INSERT INTO notes VALUES (?)", (text,))
        return tx.execute(then).fetchone() if then else text

    return Write(work, durable)


def notes(connection):
    return [text for (text,) in connection.execute("SELECT text FROM notes")]


def test_a_write_that_fails_takes_no_other_in_its_commit_with_it(connection):
    commit(connection, writes := [noting("a"), noting("b", then="NONSENSE"), noting("c")], patience=1)
    assert notes(connection) == [writes[0].result, writes[2].result] == ["a", "c"]
    assert [bool(write.error) for write in writes] == [False, True, False]


def test_when_sqlite_undoes_the_whole_commit_every_write_in_it_fails(connection):
    connection.execute("PRAGMA max_page_count = 10")
    commit(connection, writes := [noting("a"), noting("b" * 100_000), noting("c")], patience=1)
    assert notes(connection) == []
    assert all("full" in str(write.error) for write in writes)


@pytest.mark.parametrize(("other_durable", "synchronous"), [(True, 2), (False, 1)])
def test_a_commit_is_flushed_if_any_write_in_it_must_be(connection, other_durable, synchronous):
    asking = noting("a", durable=False, then="PRAGMA synchronous")
    commit(connection, [asking, noting("b", durable=other_durable)], patience=1)
    assert asking.result == (synchronous,)
    assert connection.execute("PRAGMA synchronous").fetchone() == (2,)
