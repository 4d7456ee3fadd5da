"""Balatro: scores, best plays, the chance of beating a blind, and what to buy.

>>> from everyhand import balatro
>>> balatro.score(play="Kh Kd", joker=["jolly-joker"])[0].score
300.0
"""

import lazy_loader as _lazy_loader

__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
