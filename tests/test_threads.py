from concurrent.futures import Future
from threading import Barrier, Event

import pytest

from theorylab.threads import in_turn, together


def test_both_calls_run_at_once_and_keep_their_order():
    meeting = Barrier(2, timeout=60)
    assert together(lambda: (meeting.wait(), "a")[1], lambda: (meeting.wait(), "b")[1]) == (
        "a",
        "b",
    )


def test_a_thread_that_waited_shares_the_failure_and_a_later_one_tries_again(monkeypatch):
    has_turn, is_waiting, result = Event(), Event(), Future.result

    def announced(future):
        is_waiting.set()
        return result(future)

    def failing():
        with pytest.raises(OSError, match="no network"), in_turn("download"):
            has_turn.set()
            assert is_waiting.wait(60)
            raise OSError("no network")

    def waiting():
        assert has_turn.wait(60)
        with pytest.raises(OSError, match="no network"), in_turn("download"):
            pass

    monkeypatch.setattr(Future, "result", announced)
    together(waiting, failing)
    with in_turn("download"):
        pass
