"""Measures, shared by the app and the benchmarks."""
