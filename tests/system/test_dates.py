import pytest

from obolos.system.dates import iso_date


def test_a_date_is_in_utc():
    assert iso_date(1_798_000_000) == "2026-12-23T04:26:40+00:00"


@pytest.mark.parametrize("unix", [None, 3e11, -1e12, 1e18, 10**30, float("inf"), float("nan")])
def test_a_date_that_no_calendar_reaches_is_unknown(unix):
    assert iso_date(unix) is None and iso_date(unix, local=True) is None
