"""Estimates as they are shown."""

import pytest

from everyhand._base.wording import marked_percent, percent_interval, places_for


@pytest.mark.parametrize(
    ("share", "places", "shown"),
    [
        (0.123456, 2, "~12.35%"),
        (0.123456, 1, "~12.3%"),
        (0.9994, 1, "~99.9%"),
        (0.9996, 1, ">~99.9%"),
        (1, 2, ">~99.99%"),
        (0.00006, 2, "~0.01%"),
        (0, 2, "<~0.01%"),
    ],
)
def test_an_estimate_is_marked_and_never_certain(share, places, shown):
    assert marked_percent(share, exact=False, places=places) == shown


def test_an_exact_chance_has_no_mark():
    assert marked_percent(1, exact=True) == "100%"


def test_a_narrow_interval_can_be_given_more_places():
    assert percent_interval(0.1, 0.2, places_for(0.05)) == "10.00% to 20.00%"
    assert percent_interval(0.00012, 0.00016, places_for(0.00002)) == "0.012% to 0.016%"
