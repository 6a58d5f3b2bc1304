"""Fit a predicate's particle, voice and aspect to a new verb, or find that they cannot be."""

from typing import NamedTuple

from .detect import Target
from .grammar import Chain, has_role, step
from .levels import transitivity
from .lexicon import Wording
from .shape import Shape

_TO_SUBJECT = ("を", "が")


class Fitted(NamedTuple):
    chain: Chain
    # What replaces the particle that opens the finding; empty if it stays.
    particle: str = ""


def fit(
    target: Target, chain: Chain, wording: Wording, shape: Shape, curated: bool
) -> Fitted | None:
    change = wording.change if curated else _implied_change(target, wording, shape)
    fitted = (
        _as_intransitive(target, chain)
        if change == _TO_SUBJECT
        else _changed(target, chain, shape, change)
    )
    if fitted is None or _clashes(target, fitted, shape, change, curated):
        return None
    chain = _as_state(target, fitted.chain) if shape.is_state else fitted.chain
    # 落ちてくる already has the てくる of 落下してきた.
    if (
        chain[0].form == "te"
        and chain[0].conjugation
        and wording.text.endswith(("て" + chain[0].text, "で" + chain[0].text))
    ):
        chain = chain[1:]
    return fitted._replace(chain=chain) if _can_carry(shape, chain) else None


def _implied_change(target: Target, wording: Wording, shape: Shape) -> tuple[str, str] | None:
    """A guessed wording that is intransitive turns the object into the subject."""
    has_object = "を" in target.clause.particles or "passive" in target.roles
    is_intransitive = shape.is_state or shape.transitivity == "i"
    if target.word.word_class == "verb" and has_object and is_intransitive:
        return _TO_SUBJECT
    return wording.change


def _as_intransitive(target: Target, chain: Chain) -> Fitted | None:
    """Xを設ける, Xが設けられる and Xが設けてある all become Xがある."""
    clause = target.clause
    if has_role(chain, "causative", "will", "potential") or clause.has_agent:
        return None
    if chain[0].role == "passive":
        return None if "を" in clause.particles else Fitted(chain[1:])
    if chain[0].role == "result":
        return Fitted((step("te:いる"), *chain[1:]))
    if "が" in clause.particles:
        return None
    if target.particle == "を":
        return Fitted(chain, "が")
    is_topic = "を" not in clause.particles and clause.adjacent in ("は", "も")
    return Fitted(chain) if is_topic else None


def _changed(
    target: Target, chain: Chain, shape: Shape, change: tuple[str, str] | None
) -> Fitted | None:
    particles = target.clause.particles
    if change and change[0] in particles:
        # A particle outside the finding cannot be changed.
        is_ours = particles[change[0]] == target.first < target.word.first
        return Fitted(chain, change[1]) if is_ours else None
    if change and has_role(chain, "passive") and "を" not in shape.particles:
        return None
    return Fitted(chain)


def _clashes(
    target: Target, fitted: Fitted, shape: Shape, change: tuple[str, str] | None, curated: bool
) -> bool:
    """Whether the clause would get two objects or two subjects, or lack an object."""
    before = set(target.clause.particles)
    after = before - set(change[:1] if change else ()) | {fitted.particle}
    if fitted.particle == "を":
        takes_no_object = shape.transitivity == "i" or shape.is_state
        if "を" in before or (takes_no_object and not curated):
            return True
    if "を" in shape.particles & after:
        return True
    if change and "が" in shape.particles and (fitted.particle or target.particle) == "が":
        return True
    # 建つ cannot become 建てる.
    is_intransitive = transitivity(target.word.base) == "i" and "を" not in after
    if not curated and is_intransitive and shape.transitivity == "t":
        return True
    lacks_object = (
        shape.transitivity == "t" and "を" not in after and not has_role(fitted.chain, "passive")
    )
    return not curated and lacks_object and "が" in after and target.is_final


def _as_state(target: Target, chain: Chain) -> Chain:
    # 下屋を設けた建物です describes what the building has now.
    describes = [link.form for link in chain] == ["past", "attributive"]
    is_present = not target.clause.is_dated and not target.sentence.is_past
    if describes and is_present and target.word.word_class == "verb":
        return chain[1:]
    return tuple(link for link in chain if link.role != "progressive")


def _can_carry(shape: Shape, chain: Chain) -> bool:
    role = chain[0].role
    if shape.is_spontaneous and role in ("passive", "potential", "causative"):
        return False
    if (shape.is_causative and role == "causative") or (
        shape.is_state and role in ("will", "aspect", "result")
    ):
        return False
    negates = has_role(chain, "negative") or any(link.form in ("negative", "zu") for link in chain)
    return not (shape.is_negative and negates)
