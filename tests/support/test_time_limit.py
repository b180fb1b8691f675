from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from cardwright.support.time_limit import TimedOut, TimeLimit


def spin():
    while True:
        pass


def test_a_loop_is_stopped_on_any_thread_though_it_swallows_the_first_attempt():
    def stubborn():
        with TimeLimit(0.1):
            with suppress(BaseException):
                spin()
            spin()

    with ThreadPoolExecutor() as threads:
        assert isinstance(threads.submit(stubborn).exception(), TimedOut)


def test_of_two_limits_the_one_that_ran_out_is_reported():
    with pytest.raises(TimedOut, match=r"0\.1 seconds"), TimeLimit(0.1), TimeLimit(600):
        spin()
