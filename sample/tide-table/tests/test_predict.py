import unittest
from datetime import datetime, timedelta, timezone

from tides import harbours, predict

START = datetime(2024, 3, 30, tzinfo=timezone.utc)


class TurningPoints(unittest.TestCase):
    def test_high_and_low_water_alternate(self):
        points = predict.turning_points(harbours.load("north-quay"), START, START + timedelta(days=2))
        kinds = [is_high for _, _, is_high in points]
        self.assertGreaterEqual(len(kinds), 7)
        self.assertTrue(all(a != b for a, b in zip(kinds, kinds[1:])))
