"""everyhand beside its peers: `python -m benchmarks [GROUP...]`, on Linux or macOS.

A workload (in `workloads/`) times one piece of work in the process that calls it. A group (one file
in `groups/`) has `measure` run workloads in fresh processes, and yields the rows of one table.
"""
