import argparse
from datetime import datetime, timedelta, timezone

from . import harbours, predict

parser = argparse.ArgumentParser(prog="tides")
parser.add_argument("harbour")
parser.add_argument("--days", type=int, default=1)
parser.add_argument("--feet", action="store_true")
options = parser.parse_args()

start = datetime.now(timezone.utc)
harbour = harbours.load(options.harbour)
for moment, metres, is_high in predict.turning_points(harbour, start, start + timedelta(days=options.days)):
    height = f"{metres / 0.3048:4.1f} ft" if options.feet else f"{metres:4.1f} m"
    print(f"{moment.astimezone():%a %H:%M}  {'high' if is_high else 'low ':4}  {height}")
