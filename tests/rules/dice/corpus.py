"""Text that is dice, or nearly."""

PIECES = [
    *"0123456789dDkKxe!%()+-*/#,; ",
    *["d6", "2d6", "d20", "d2!", "100d", "d1000", "200", "999999", "kh", "kl3", "dl1", "5k3", "s8", "t6"],
    *[
        "dF",
        "d66",
        "ie",
        "eo5",
        "r2",
        "rr1",
        "mi3",
        ">=",
        "<",
        "f1",
        " adv",
        " under ",
        "[fire]",
        "3s8",
        "6 ",
    ],
    *[" drop the lowest", " ! ", " e6", " d1", "10 10s12"],
    *["sw", " vs ", " and ", " for Ada", "−", "×", "２", "²", "٣", "\x00", "\x02", "\n", "\u200b", "\ud800"],
]

HEAVIEST = [
    "200d1000",
    "200d1000!kh199",
    "200d2!",
    "200d2!kl100",
    "10k9",
    "+".join(["3d1000!"] * 25),
    "*".join(["d1000"] * 33),
    "d9!*" + "*".join(["999999"] * 28),
    "+".join(["d2!"] * 50),
    " ".join(["20d1000!kh19"] * 10) + " # " + "W" * 67,
    " ".join(["s4-99"] * 10) + " # " + "W" * 138,
    "(" * 20 + "200d1000" + ")" * 20,
    "d2" + "-1" * 99,
    "200d1000rr<501ie501",
    "200d3ie2>=2f1",
    "200d1000eo1mi9kh100",
    "10 " + "+".join(["d1000"] * 20) + "[" + "W" * 70 + "]",
    " ".join(["10s12-99"] * 10) + " # " + "W" * 100,
    " ".join(["20d1000!t-100000"] * 10) + " # " + "W" * 27,
    "66d666",
]


def expression(rng, depth=0):
    """A well-formed expression."""
    if depth < 4 and rng.random() < 0.45:
        joined = f"{expression(rng, depth + 1)}{rng.choice('++--*')}{expression(rng, depth + 1)}"
        return f"({joined})" if rng.random() < 0.3 else joined
    if depth and rng.random() < 0.4:
        return str(rng.randint(1, 20))
    count = rng.choice([1, 1, 1, 2, 2, 3, 4, 6, 8, 20])
    keep = f"k{rng.choice('hl')}{rng.randint(1, count)}" if rng.random() < 0.25 else ""
    return f"{count}d{rng.choice([4, 6, 6, 8, 10, 12, 20, 100])}{keep}"


def mangled(rng):
    """An expression with a few pieces spliced into it."""
    text = rng.choice(HEAVIEST) if rng.random() < 0.1 else expression(rng)
    for _ in range(rng.randint(0, 4)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(PIECES) + text[at + rng.randint(0, 3) :]
    return text
