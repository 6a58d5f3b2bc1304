"""The parts of scripts.benchmark_speed. Each yields the rows of one table."""
