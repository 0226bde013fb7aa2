"""Conditions: how a setting says when it does not apply.

A condition names some settings, a test, and the reason in words. That one declaration gives the message, the column in
the reference and the studio's greyed control. There are two kinds:

    unused("product.title_size", when=lambda poster: not poster.title, because="there is no title")
    refused("layers", beside="product.repeat", when=lambda poster: poster.repeat, because="a repeat has one layer")

An unused setting is warned of, and then counts as left out. That is no error, since one config often serves several
products. A refused setting is an error that names both settings.

Settings are named from the top of the config, and may lie in any section. The test does not ask whether the setting is
given: it says whether the setting *would* be idle or wrong, which is what the studio needs to know. `because` is fixed
text that reads well after "because", and alone. Conditions are tried in order, and each sees the options
as the earlier ones left them.

An *entry* is a product, process, generator or style. It declares a condition in one of two places, which decides what
its test is given:

- In its options model's `conditions`, the test takes those options alone. On the model's own section they are obeyed as
  soon as it is read, before any default is chosen. A subclass's come before those of its bases.
- In the `conditions` of the entry itself, it takes its options and the job's `Situation`.

Those that belong to no entry are in `config/conditions.py` and `config/formats.py`. A few of them are tested last, when
it is too late to leave a setting out, and so they only warn.

`build_job` obeys them all. What can only be found by measuring, such as a tile that is too large for its page, is for
the entry's `check`, which raises a `clash`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar

from pydantic import BaseModel

from tileart.runtime.errors import Clash, ConfigError, Setting
from tileart.runtime.feedback import warn_unused

_Given = ParamSpec("_Given")
_Model = TypeVar("_Model", bound=BaseModel)
_Subject = TypeVar("_Subject")
_ValueTest = Callable[[Any], object]


@dataclass(frozen=True)
class Condition(Generic[_Given]):
    """What `unused` or `refused` declares. Only a refusal has a setting `beside`."""

    settings: tuple[str, ...]
    when: Callable[_Given, object]
    because: str
    remedy: str | Callable[_Given, str]
    beside: str | None
    only: _ValueTest | None


ModelConditions = Sequence[Condition[[Any]]]
"""The type of a model's `conditions`. It must be stated where both a model and a subclass of it have some."""


def unused(
    *settings: str,
    when: Callable[_Given, object],
    because: str,
    remedy: str = "Remove it.",
    only: _ValueTest | None = None,
) -> Condition[_Given]:
    """Declare that these settings have no effect when the test holds.

    With `only`, it is about those values of a setting that pass this further test, and the other values still act.
    Its control is then not greyed.
    """
    return Condition(settings, when, because, remedy, None, only)


def refused(
    *settings: str,
    beside: str,
    when: Callable[_Given, object],
    because: str,
    remedy: str | Callable[_Given, str] = "Remove one of the two.",
    only: _ValueTest | None = None,
) -> Condition[_Given]:
    """Declare that these settings cannot go with the one `beside` when the test holds.

    A setting that is switched off, with `false`, 0 or an empty list, is not refused unless `only` picks that value.
    `only` is otherwise as for `unused`. A remedy that must be worked out, such as a list of the styles that would do,
    is a function of what the test is given.
    """
    return Condition(settings, when, because, remedy, beside, only)


def always(*given: object) -> bool:
    """The test of a condition that holds wherever its model or entry is used."""
    return True


def clash(setting: str, *, beside: str, because: str, remedy: str) -> Clash:
    """The error for a `check` to raise, in the words that `refused` would give."""
    return _clash(Verdict(setting, because, remedy, beside, None), beside, {})


@contextmanager
def as_clash(setting: str, *, beside: str) -> Iterator[None]:
    """Turn a refusal from inside into a `clash`, for a `check` that calls code that knows nothing of configs."""
    try:
        yield
    except ConfigError as error:
        raise clash(setting, beside=beside, because=error.cause, remedy=error.remedy) from None


def conditions_of(model: type[BaseModel]) -> list[Condition[...]]:
    """A model's own conditions, and then those of the models that it is built from."""
    return [condition for base in model.__mro__ for condition in vars(base).get("conditions", ())]


@dataclass(frozen=True)
class Verdict:
    """What a condition that holds says of one setting."""

    setting: str
    because: str
    remedy: str | Callable[[], str]
    beside: str | None
    only: _ValueTest | None

    @property
    def section(self) -> str:
        """The section that the setting is in. It is empty for a key at the top level."""
        section, dot, _ = self.setting.partition(".")
        return section if dot else ""

    @property
    def is_refusal(self) -> bool:
        """Whether the setting is an error here, and not only unused."""
        return self.beside is not None


def verdicts(conditions: Iterable[Condition[...]], *given: object) -> list[Verdict]:
    """Try each condition's test on what is given, and list the settings of those that hold."""
    holding = []
    for condition in conditions:
        if not condition.when(*given):
            continue
        remedy = partial(condition.remedy, *given) if callable(condition.remedy) else condition.remedy
        for setting in condition.settings:
            holding.append(Verdict(setting, condition.because, remedy, condition.beside, condition.only))
    return holding


def settle(
    subject: _Subject,
    judge: Callable[[_Subject], Iterable[Verdict]],
    obey_one: Callable[[_Subject, Verdict], _Subject],
) -> _Subject:
    """Obey verdicts one at a time. Each setting that is left out may change the others, so it is then judged anew.

    `obey_one` must return the very same subject if it changes nothing.
    """
    for verdict in judge(subject):
        obeyed = obey_one(subject, verdict)
        if obeyed is not subject:
            return settle(obeyed, judge, obey_one)
    return subject


def obey(options: _Model, section: str, verdict: Verdict, names: Mapping[str, str]) -> _Model:
    """Apply a verdict to a section's options: warn of an unused setting and leave it out, or raise for a refused one.

    The very same options come back if they do not give the setting. `section` is empty for the top level.
    `names` has the entries in use, by settings such as `style.name`. These count as given even if they are defaults,
    and messages quote them.
    """
    prefix = f"{section}." if section else ""
    if not verdict.setting.startswith(prefix):
        return options
    keys = verdict.setting.removeprefix(prefix).split(".")
    # An entry that is only a default can clash, but is never warned of.
    name = names.get(verdict.setting) if verdict.is_refusal else None
    value = name or _given_value(options, keys)
    if value is None or (verdict.only and not verdict.only(value)):
        return options
    if verdict.beside is None:
        warn_unused(_setting_keys(verdict), verdict.because, _remedy(verdict))
        return _without(options, keys)
    if _is_off(value) and not verdict.only:
        return options
    raise _clash(verdict, verdict.beside, names)


def _setting_keys(verdict: Verdict) -> Setting:
    return tuple(verdict.setting.split("."))


def _remedy(verdict: Verdict) -> str:
    return verdict.remedy() if callable(verdict.remedy) else verdict.remedy


def _is_off(value: object) -> bool:
    return isinstance(value, bool | int | float | tuple) and not value


def _clash(verdict: Verdict, beside: str, names: Mapping[str, str]) -> Clash:
    this = names.get(verdict.setting, "this")
    other = f"{beside}: {names[beside]}" if beside in names else beside
    cause = f"{this} cannot go with `{other}`, because {verdict.because}"
    return Clash(cause, _remedy(verdict), setting=_setting_keys(verdict), beside=beside)


def _given_value(options: object, keys: Sequence[str]) -> object:
    """What the config gives for the setting that these keys lead to, or None if it gives nothing."""
    for key in keys:
        if not isinstance(options, BaseModel) or key not in options.model_fields_set:
            return None
        options = getattr(options, key)
    # A setting that is given and is None was written as `false`. Here None would mean that it is not given.
    return False if options is None else options


def _without(options: _Model, keys: Sequence[str]) -> _Model:
    """The options as if the setting that these keys lead to had been left out."""
    key, *inner_keys = keys
    if inner_keys:
        return options.model_copy(update={key: _without(getattr(options, key), inner_keys)})
    default = type(options).model_fields[key].get_default(call_default_factory=True)
    copy = options.model_copy(update={key: default})
    copy.model_fields_set.discard(key)
    return copy
