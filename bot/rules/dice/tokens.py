"""The pieces of text that the parser knows. They match the lower-case text that `plain` gives."""

import re
from functools import partial

# One character for one, so that a position in the plain text is the same position in what was typed.
_PLAIN = {code + wide: chr(code).lower() for code in range(0x21, 0x7F) for wide in (0, 0xFEE0)}
_PLAIN |= str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("×✕·", "*") | {"÷": "/"})

_pattern = partial(re.compile, flags=re.ASCII)
_ROLL_START = r"[-+( ]*(?:\d|d ?[\d%]|df\b)"
TRAIT = _pattern(r"(?P<many>\d*)(?:(?P<wild_card>sw?)|e) ?d?(?P<sides>\d+)(?:w(?P<wild>\d+))?")
TIMES_OVER = _pattern(r"(\d+)(?: ?# ?| )(?=\d+ ?[dk] ?[\d%f]|\(|\d*(?:sw?|e) ?d?\d)")
ATOM = _pattern(
    r"""(?:(?P<count>\d+)(?P<gap>\ )?)? d(?:\ ?(?P<sides>\d+|%)|f\b)
      | (?P<rolled>\d+)\ ?k\ ?(?P<kept>\d+)
      | (?P<number>\d+)""",
    flags=re.ASCII | re.VERBOSE,
)
SIGN = _pattern(r" ?([-+]) ?")
TIMES = _pattern(rf" ?[*x] ?(?={_ROLL_START})")
DIVISOR = _pattern(r" ?/ ?(\d+)(?! ?[dk] ?\d|\d)")
OPEN, CLOSE = _pattern(r"\( ?"), _pattern(r" ?\)")
MODIFIER = _pattern(r" ?([-+]) ?(\d+)(?! ?[dk] ?\d|\d)")
NAME = _pattern(r" ?\[ ?([^][]*[^][ ]) ?\]")
TARGET = _pattern(
    r" ?(?P<how>tn?|dc|ac|target|(?:vs\.?|versus|against)(?: [a-z]+)?|(?:roll )?under|[<>]=?)"
    r" ?(?P<number>-?\d+)"
)
ADVANTAGE = _pattern(r",? ?(?:with |w/ ?|at )?(?:(?P<worse>dis(?:adv(?:antage)?)?)|adv(?:antage)?)\b")
NEXT_ROLL = _pattern(r"(?: ?[,;] ?| and | )(?=[( ]*(?:\d|d ?[\d%]|df\b)|(?:sw?|e) ?d?\d)")
MARKED_LABEL = _pattern(r" ?#| !(?= ?[^\d\s!()*+,/;<=>-])")
BARE_LABEL = _pattern(r"[,;:]? (?![-+/=>!^.%)]|\*(?!\*)|<(?![@#:]))")
# What a label would swallow in silence: more dice, a modifier, or a way of rolling.
UNROLLED = _pattern(
    r"\b\d*d(?:\d|%|f\b)|\b\d+k\d|\b(?:sw?|e)d?(?:4|6|8|10|12)\b|(?:\+|(?<![a-z\d])[-*]) ?\d"
    r"|\b(?:adv|dis|(?:dis)?advantage|exploding)\b"
    r"|\b(?:plus|minus|times|keep|drop|re-?roll|r[ro]?|i[er]|eo|k[hl]?|d[hl]|tn?|vs|dc|under|over|x)"
    r"(?:p?ing)? ?(?:the )?(?:\d|highest|lowest|ones)|[<>]=? ?\d"
)


def plain(text: str) -> str:
    return text.translate(_PLAIN)
