"""The GM's form for a ruling: a first guess from the player's words, and the changes that one tap makes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from msgspec.structs import replace as changed

from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.rulings import checks, language
from bot.rules.rulings.crowds import crowd
from bot.rules.rulings.using import is_hostile
from bot.rules.runtime.hooks.referee import Task
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import fold, straight
from bot.rules.train import sides

_ROW = 5
_STEM = 4
_RISKS = ("", "prone", "thrown off")


@dataclass(frozen=True)
class Option:
    """One button of the form, with the draft that it leads to."""

    label: str
    chosen: bool
    draft: "Draft"


@dataclass(frozen=True)
class Draft:
    system: AnySystem
    scene: AnyScene
    who: Anyone
    what: str
    ruling: Ruling
    targets: Sequence[Anyone] = ()

    @classmethod
    def guess(cls, system: AnySystem, scene: AnyScene, who: Anyone, what: str) -> Self:
        """The trait that the words hint at, a middling difficulty, and anyone whom they name."""
        words = f" {fold(what)} "
        others = [other for other in scene.seen() if other is not who and system.able(scene, other)]
        named = [other for other in others if f" {fold(other.name)} " in words] or [
            other for other in others if other.group and f" {fold(other.group)}" in words
        ]
        blank = cls(system, scene, who, what, Ruling(), named)
        return blank._rolling(next(iter(blank._traits()), ""))

    @property
    def effect(self) -> str:
        """What the attempt is meant to bring about."""
        return self.ruling.failure if self.ruling.save else self.ruling.success

    @property
    def otherwise(self) -> str:
        return self.ruling.success if self.ruling.save else self.ruling.failure

    # The rows of the form

    def traits(self) -> list[Option]:
        offered = list(self._traits())[: _ROW - 1]
        if self.ruling.trait not in ("", *offered):
            offered[-1:] = [self.ruling.trait]
        return [
            Option(trait or "No roll", trait == self.ruling.trait, self._rolling(trait))
            for trait in (*offered, "")
        ]

    def difficulties(self) -> list[Option]:
        if not self.ruling.trait:
            return []
        options = []
        for name, task in list(self._ladder.items())[:_ROW]:
            number = f"{task.modifier:+d}" if task.tn is None else task.tn
            draft = self._against(task)
            options.append(Option(f"{name} {number}", draft.ruling == self.ruling, draft))
        return options

    def effects(self) -> list[Option]:
        """Tapping the chosen one clears it, for an attempt that only needs a yes or a no."""
        return [
            Option(effect, effect == self.effect, self._causing("" if effect == self.effect else effect))
            for effect in self.system.referee.common_effects[:_ROW]
        ]

    def crowds(self) -> list[Option]:
        return [
            Option(label, list(members) == list(self.targets), replace(self, targets=members))
            for label, members in [*self._foes()[: _ROW - 1], (self.who.name, [])]
        ]

    def twists(self) -> list[Option]:
        """What a failure costs, which goes round a short list, and whether the targets roll instead."""
        if not self.ruling.trait:
            return []
        harms = any(language.harmful(language.parse(self.system, self.effect)))
        on_a_save = ("", "half") if harms else ("",)
        ring = on_a_save if self.ruling.save else _RISKS
        following = ring[(ring.index(self.otherwise) + 1) % len(ring)] if self.otherwise in ring else ""
        label = f"{'On a save' if self.ruling.save else 'On a failure'}: {self.otherwise or 'nothing'}"
        return [
            Option(label, bool(self.otherwise), self._stakes(self.effect, following)),
            Option("They roll to resist", self.ruling.save, self._turned_round()),
        ]

    def typed(self, trait: str, difficulty: str, effect: str, otherwise: str, whom: str) -> Self:
        """All of it in the GM's own words. A difficulty is a number, a modifier or the opponent's trait."""
        difficulty, ruling = straight(difficulty).strip(), Ruling(trait.strip(), save=self.ruling.save)
        named = {fold(name): task for name, task in self._ladder.items()}
        draft = replace(self, ruling=ruling, targets=self._named(whom))
        if not ruling.trait:
            draft = draft._with(save=False)
        elif fold(difficulty) in named:
            draft = draft._against(named[fold(difficulty)])
        elif re.fullmatch(r"[+-]?\d+", difficulty):
            number = int(difficulty)
            draft = draft._with(modifier=number) if difficulty[0] in "+-" else draft._with(tn=number)
        elif difficulty and not difficulty[0].isalpha():
            raise Refusal("A difficulty is a target number such as 6, a modifier such as -2, or a trait.")
        else:
            draft = draft._with(against=difficulty)
        draft = draft._stakes(effect.strip(), otherwise.strip())
        return replace(draft, ruling=checks.vetted(self.system, self.scene, draft.ruling))

    # Changes

    def _with(self, **changes: object) -> Self:
        return replace(self, ruling=changed(self.ruling, **changes))

    def _stakes(self, effect: str, otherwise: str) -> Self:
        success, failure = (otherwise, effect) if self.ruling.save else (effect, otherwise)
        return self._with(success=success, failure=failure)

    def _rolling(self, trait: str) -> Self:
        if not trait:
            return replace(self, ruling=Ruling(success=self.effect))
        draft, is_save = self._with(trait=trait), self.system.referee.is_save
        if not self.ruling.trait:
            steps = list(self._ladder.values())
            draft = draft._against(Task("") if Task("") in steps or len(steps) < 2 else steps[1])
        if is_save(trait) == is_save(self.ruling.trait):
            return draft
        draft = draft._with(save=is_save(trait), against="")._stakes(self.effect, "")
        return draft._aimed() if draft.ruling.save else draft

    def _turned_round(self) -> Self:
        """With the other party rolling. A guessed trait is guessed again for them, and a chosen one stays."""
        draft = self._with(save=not self.ruling.save, against="")._stakes(self.effect, "")
        if draft.ruling.save:
            draft = draft._aimed()
        guessed = [self.ruling.trait] == self._traits()[:1]
        return draft._with(trait=next(iter(draft._traits()), self.ruling.trait)) if guessed else draft

    def _against(self, task: Task) -> Self:
        return self._with(tn=task.tn, modifier=task.modifier, against="")

    def _causing(self, effect: str) -> Self:
        draft = self._stakes(effect, "" if self.ruling.save else self.otherwise)
        return draft._aimed() if is_hostile(self.system, draft.ruling) else draft

    def _aimed(self) -> Self:
        """At the nearest foes, unless it has its targets already."""
        return replace(self, targets=self.targets or next((members for _, members in self._foes()), []))

    # What there is to choose from

    @property
    def _ladder(self) -> Mapping[str, Task]:
        return self.system.referee.ladder(self.scene)

    def _traits(self) -> list[str]:
        """Those that share a stem with one of the player's words come first: "shoot" brings Shooting.

        The words tell what the player does, so for a target who resists they hint only at a saving throw.
        """
        referee, resisted = self.system.referee, bool(self.ruling.save and self.targets)
        roller = self.targets[0] if resisted else self.who
        stems = {word[:_STEM] for word in fold(self.what).split()}

        def hinted(trait: str) -> bool:
            if resisted and not referee.is_save(trait):
                return False
            return any(part[:_STEM] in stems for part in fold(trait).split())

        return sorted(referee.traits(self.scene, roller), key=hinted, reverse=True)

    def _foes(self) -> list[tuple[str, list[Anyone]]]:
        """The nearest first. Those of a group who stand together can also be chosen as one."""
        system, scene, who = self.system, self.scene, self.who
        foes = [foe for foe in sides.foes(who, scene.seen()) if system.able(scene, foe)]
        foes.sort(key=lambda foe: (abs(foe.car - who.car), foe.zone is not who.zone))
        found: dict[str, list[Anyone]] = {}
        for foe in foes:
            place = system.where(scene, foe)
            together = [one for one in foes if one.group == foe.group and system.where(scene, one) == place]
            if foe.group and len(together) > 1:
                found.setdefault(f"{foe.group} ×{len(together)}", together)
            found[foe.name] = [foe]
        return list(found.items())

    def _named(self, whom: str) -> Sequence[Anyone]:
        """A ruling for a player is posted in public, so it cannot name someone hidden."""
        return crowd(self.scene, whom, gm=self.who.owner is None) if whom.strip() else ()
