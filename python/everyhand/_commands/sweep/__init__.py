"""Sweeps: a file becomes a plan, the plan tasks, and their results a Parquet dataset."""
