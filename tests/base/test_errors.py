"""Errors as data."""

import copyreg

from everyhand._base.errors import Fix, InputError


def sharing_attributes(attributes):
    error = InputError("")
    error.__dict__ = attributes
    return error


def test_a_changed_copy_leaves_the_error_alone_however_errors_are_pickled(monkeypatch):
    # Importing Dask's scheduler registers a reducer like this one.
    monkeypatch.setitem(
        copyreg.dispatch_table, InputError, lambda error: (sharing_attributes, (vars(error),))
    )
    error = InputError("too large", Fix("raise {}", "max-memory"))
    assert str(error.found_in("line 2")) == "line 2: too large; raise --max-memory"
    assert str(error.reworded(lambda _: None)) == "too large"
    assert str(error) == "too large; raise --max-memory"
