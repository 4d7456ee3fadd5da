"""The eight groups into which Sklansky and Malmuth sort the starting hands."""

_MEMBERS = (
    "AA KK QQ JJ AKs",
    "TT AQs AJs KQs AKo",
    "99 JTs QJs KJs ATs AQo",
    "T9s KQo 88 QTs 98s J9s AJo KTs",
    "77 87s Q9s T8s KJo QJo JTo 76s 97s 65s A9s A8s A7s A6s A5s A4s A3s A2s",
    "66 ATo 55 86s KTo QTo 54s K9s J8s 75s",
    "44 J9o 64s T9o 53s 33 98o 43s 22 T7s Q8s K8s K7s K6s K5s K4s K3s K2s",
    "87o A9o Q9o 76o 42s 32s 96s 85s J8o J7s 65o 54o 74s K9o T8o",
)
_GROUPS = {hand: group for group, hands in enumerate(_MEMBERS, 1) for hand in hands.split()}


def sklansky_group(hand: str) -> int | None:
    """1 (the best) to 8 for a name such as `AKs`, or None for a hand that is in no group."""
    return _GROUPS.get(hand)
