"""The checks behind `coach.py`."""
