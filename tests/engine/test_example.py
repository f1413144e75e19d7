"""The example that opens the engine's package."""

import doctest

import engine


def test_the_example_runs_as_written():
    failed, attempted = doctest.testmod(engine)
    assert attempted
    assert not failed
