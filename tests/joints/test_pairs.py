"""Every pair of features works or is refused by name, and what it makes is right.

The README's test command tries a seeded sample of the pairs. The rest are slow tests.
"""

import re

import pytest

import tileart
from tests.joints.drawings import drawing_faults
from tests.joints.features import FEATURES, PAIRS, case_name, settings_of
from tests.joints.formats import format_faults
from tests.joints.outcomes import must_run, run
from tests.joints.printed import code_faults, lettering_faults, level_faults
from tests.support import mostly_slow
from tileart.runtime.errors import Clash


@pytest.mark.parametrize("pair", mostly_slow(PAIRS, 12, case_name))
def test_a_pair_of_features(pair):
    assert faults_of(pair) == [], settings_of(*pair)


@pytest.mark.parametrize("feature", mostly_slow([one for one in FEATURES if one.group != "format"], 5))
def test_a_feature_works_alone(feature):
    """If it did not, all of its pairs would pass by being refused. Some formats need a process, which is a pair."""
    must_run(settings_of(feature))


def faults_of(pair):
    settings = settings_of(*pair)
    outcome = run(settings)
    if outcome.refusal:
        return clash_faults(outcome) + refusal_faults(pair, outcome.refusal)
    if formats := [feature.name for feature in pair if feature.group == "format"]:
        # The same PDF is judged in the pairs that have no format.
        return format_faults(formats[0], outcome)
    faults = idle_faults(pair, outcome) + lettering_faults(settings, outcome)
    return faults + code_faults(settings, outcome) + level_faults(settings) + drawing_faults(settings)


def _is_named(feature, message):
    """Whether the message has the feature's key or value, or is about the whole of a section that it sets."""
    section, *keys = feature.key.split(".")
    words = {*keys, *feature.needs, feature.name, feature.group} - {"name"}
    sections = [section, *(key.partition(".")[0] for key in feature.needs)]
    if section == "layers":
        sections += [key for layer in feature.value for key in layer]
    return message.partition(": ")[0] in sections or any(word.rstrip("s") in message for word in words)


def _alternatives(feature):
    return [other for other in FEATURES if other.group == feature.group and other != feature]


def clash_faults(outcome):
    """What the config alone decides is refused by `build_job`, which names both settings. A search may fail later."""
    refusal = outcome.refusal
    if isinstance(refusal, tileart.Impossible):
        return []
    if outcome.is_refused_late:
        return [f"build_job let it pass: {refusal}"]
    if refusal.cause.startswith("unknown"):
        return []  # the entry has no such value, and the message lists those that it has
    if not isinstance(refusal, Clash) or not refusal.setting or f"`{refusal.beside}" not in refusal.cause:
        return [f"it does not name two settings: {refusal}"]
    return []


def refusal_faults(pair, refusal):
    """A refusal names a feature and has a remedy. Of the other values that it offers, one at least works."""
    if not any(_is_named(feature, str(refusal)) for feature in pair):
        return [f"it names neither feature: {refusal}"]
    if not refusal.remedy:
        return [f"it has no remedy: {refusal}"]
    offered = [
        (other, kept)
        for feature, kept in (pair, pair[::-1])
        for other in _alternatives(feature)
        if re.search(rf"(: |Use |, |or ){re.escape(other.name)}( or |,|\.)", refusal.remedy)
        and not run(settings_of(kept)).refusal
        and not (other.group == "method" and refusal.setting[:1] == ("style",))  # knot is the name of one of each
    ]
    if offered and all(run(settings_of(*other_pair)).refusal for other_pair in offered):
        return [f"what it offers is refused too: {refusal}"]
    return []


def idle_faults(pair, outcome):
    """Each feature changes the files, or is warned of, or is what would have been chosen anyway."""
    settings, faults = settings_of(*pair), []
    for feature, kept in (pair, pair[::-1]):
        if outcome.warns_of(feature.key):
            continue
        without = {key: value for key, value in settings.items() if key != feature.key}
        if run(without).digest != outcome.digest:
            continue
        others = (run(settings | settings_of(other, kept)) for other in _alternatives(feature))
        is_default = any(other.digest != outcome.digest or other.warns_of(feature.key) for other in others)
        if not is_default:
            faults.append(f"{feature} changes nothing, with no warning")
    return faults
