"""What the benchmarks and the Python tests share: engines, games, a referee and statistics."""
