import math
from datetime import datetime, timedelta, timezone

EPOCH = datetime(2000, 1, 1, tzinfo=timezone.utc)
DEGREES_PER_HOUR = {"M2": 28.9841042, "S2": 30.0, "N2": 28.4397295, "K1": 15.0410686, "O1": 13.9430356}


def height(harbour, moment):
    hours = (moment - EPOCH).total_seconds() / 3600
    return harbour.mean_level + sum(
        amplitude * math.cos(math.radians(DEGREES_PER_HOUR[name] * hours - phase))
        for name, (amplitude, phase) in harbour.constituents.items()
    )


def turning_points(harbour, start, end, step=timedelta(minutes=1)):
    """Yields (moment, height, is_high) for each high and low water."""
    moment = start
    while moment < end:
        before, now, after = (height(harbour, moment + offset * step) for offset in (-1, 0, 1))
        if (now - before) * (after - now) < 0:
            yield moment, now, now > before
        moment += step
