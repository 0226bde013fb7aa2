"""A config and a seed give one layout for ever. If one of these fails, mend the code and not the figure."""

import zlib

import pytest

import tileart
from tests.support import ROOT
from tileart.config.source import parse_yaml
from tileart.generators import GENERATORS

PINNED = {
    "generator: seeded": "95892e5a",
    "tileset: segment64, generator: seeded": "0e277b06",
    "generator: {tiles: [0, 7, 14, 9], top: 10...}": "ed0c6c0d",
    "tileset: reduced10, generator: random": "27053786",
    "tileset: labyrinth6, generator: random, grid: {border: closed}": "c9b98af8",
    "tileset: segment36, grid: {border: wrap}": "738e0bfa",
    "tileset: vine4": "d6e87f69",
    "tileset: {weights: {0: 5}}, grid: {columns: 9, border: wrap}": "83486e84",
    "tileset: minimal4, generator: random, grid: {columns: 6, rows: 6, border: wrap}": "732642ed",
    "generator: {symmetry: quarter-turn}, grid: {columns: 9, rows: 9}": "c1d2ec6a",
    "generator: {picture: assets/moon.png}, grid: 20": "7f1feb3b",
    "generator: {algorithm: backtracker}, grid: 12": "5d05aacc",
    "generator: {algorithm: wilson}, grid: 12": "81b2180e",
    "generator: {algorithm: kruskal}, grid: 12": "8dd354be",
    "generator: {algorithm: prim}, grid: 12": "cd5101fc",
    "generator: {algorithm: growing-tree}, grid: 12": "65e0ddb4",
    "generator: {algorithm: hunt-and-kill}, grid: 12": "c2a9a95f",
    "generator: {algorithm: eller}, grid: 12": "7f71c53b",
    "generator: {algorithm: sidewinder}, grid: 12": "2d1cadd8",
    "generator: {algorithm: division}, grid: 12": "c13abde3",
    "tileset: wang16": "9d8b7b22",
    "generator: {braid: 0.5, weave: true}, grid: 12": "58f4cd90",
    "tileset: reduced10": "aac2b786",
    "tileset: vine4, generator: maze": "8080226e",
    "generator: maze, grid: {columns: 240, rows: 240}": "85325c0a",
    "generator: maze, grid: {mask: assets/heart.png, columns: 24}": "5901fc31",
    "generator: labyrinth, grid: 12": "4a3c6e99",
    "generator: {loop: true}, grid: 12": "bb88b7e8",
    "product: {kind: handout, difficulty: easy..expert}": "047c4979",
    "tileset: reduced10, product: {kind: handout, difficulty: hard, per_page: 4}": "ceea9805",
    "generator: puzzle": "3b445b94",
    "generator: {challenge: x}": "a41c4ff5",
    "generator: polyomino": "409b891e",
    "generator: {engine: sat, pieces: {tetrominoes: 2}}": "38c7beec",
    "generator: {pieces: {pentominoes: any}}, grid: 30": "77d72c96",
}


def job(config):
    return tileart.build_job(parse_yaml(f"{{{config}}}", "")[0], seed=2026, folder=ROOT / "configs")


def fingerprint(config):
    parts = [
        [(piece.name, piece.cells) for piece in layout.pieces]
        if isinstance(layout, tileart.Packing)
        else (layout.ids, layout.turns.tolist(), layout.maze and (layout.maze.solution.tolist(), layout.maze.code))
        for layout in tileart.generate_all(job(config))
    ]
    return f"{zlib.crc32(repr(parts).encode()):08x}"


@pytest.mark.parametrize("config", PINNED)
def test_the_layout_is_unchanged(config):
    assert fingerprint(config) == PINNED[config]


def test_every_generator_is_pinned():
    assert {job(config).order.method for config in PINNED} == set(GENERATORS) - {"load"}
