"""The checks of bench/skill.py. Each prints its figures and says whether they are good enough."""
