"""The tables of values that a release gave, and the jobs that their configs stand for."""

import json
import zlib
from pathlib import Path

import yaml

import tileart
from tests.support import ROOT


def table(name):
    """Each line's config, which follows its `|`, and the words before that."""
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    rows = (line.partition(" | ") for line in lines if line and not line.startswith("#"))
    return {config: values.split() for values, _, config in rows}


def fingerprint(facts):
    return f"{zlib.crc32(json.dumps(facts).encode()):08x}"


def job(config, folder=ROOT / "configs", **more):
    """`config` is YAML on one line."""
    return tileart.build_job({"seed": 2026, **yaml.safe_load(f"{{{config}}}"), **more}, folder=folder)
