"""Scripts that measure what docs/benchmarks.md reports. Run each with `python -m`."""
