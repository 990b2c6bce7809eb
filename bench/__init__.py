"""Benchmarks, and the test stand that they share with tests/wires."""
