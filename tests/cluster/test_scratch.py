"""A block is its files: they travel with it, and stay put when Dask spills it."""

from dataclasses import replace

import numpy as np
from distributed.protocol import deserialize_bytes, serialize_bytes

from ramita.cluster.connection import connect
from ramita.cluster.scratch import ArrayFile, DiskBlock, summary_of, write_arrays


def test_a_block_that_moves_to_another_worker_takes_its_arrays(client):
    def make(run):
        return DiskBlock(
            run, ((write_arrays(run, {"x": np.arange(1e5), 1: np.zeros(0)}),),), "summary"
        )

    def describe(block, _run):
        return block.chunks[0][0].path, block.open(0)["x"].sum(), block.summary

    with connect(scheduler=client.scheduler.address) as cluster:
        submit, workers = cluster.client.submit, list(cluster.client.nthreads())
        block = submit(make, cluster.run, workers=workers[:1])
        here, there = (submit(describe, block, w, workers=[w]).result() for w in workers)
    assert here[0].parent != there[0].parent
    assert here[1:] == there[1:] == (np.arange(1e5).sum(), "summary")


def test_passes_side_by_side_go_to_the_blocks(client):
    def make(run):
        return DiskBlock(run, ((write_arrays(run, {"x": np.zeros(10**6)}),),))

    def path_of(block):
        return block.chunks[0][0].path

    with connect(scheduler=client.scheduler.address) as cluster:
        holder = list(cluster.client.nthreads())[:1]
        block = cluster.client.submit(make, cluster.run, workers=holder)
        passes = [cluster.map(path_of, [block])[0] for _ in range(12)]
        assert len(set(cluster.gather(passes))) == 1


def test_spilling_a_block_copies_no_file(tmp_path):
    block = DiskBlock("run", ((ArrayFile(tmp_path / "never read", 10**9, {}),),))
    assert deserialize_bytes(serialize_bytes(block)).chunks == block.chunks


def test_a_block_may_be_larger_than_a_workers_memory(client):
    def make(run):
        return DiskBlock(
            run, ((replace(write_arrays(run, {"x": np.ones(3)}), size=10**13),),), "summary"
        )

    with connect(scheduler=client.scheduler.address) as cluster:
        assert cluster.memory_limits
        blocks = cluster.map(make, [cluster.run])
        assert cluster.gather(cluster.map(summary_of, blocks)) == ["summary"]
