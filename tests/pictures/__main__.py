"""Renew the reference pictures that no longer match: `python -m tests.pictures [CASE ...]`."""

import sys
from tempfile import TemporaryDirectory

from tests.pictures.cases import CASES, faults_of, keep, pictures_of

for name in sys.argv[1:] or CASES:
    with TemporaryDirectory() as folder:
        for reference, pictures in pictures_of(name, folder).items():
            if faults := faults_of(reference, pictures):
                keep(reference, next(iter(pictures.values())))
                print(f"renewed {reference}:", *faults, sep="\n  ")
