"""Texas Hold'em: equity, starting hands, outs, and a no-limit table with bots.

>>> from everyhand import holdem
>>> round(holdem.equity("AhKh", "QsQc")[1].equity, 4)
0.4621
"""

import lazy_loader as _lazy_loader

__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
