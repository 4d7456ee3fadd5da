from . import holdem as holdem
from ._base.errors import Error as Error
from ._base.errors import InputError as InputError
from ._cards.card import Card as Card
from ._cards.category import Category as Category
from ._cards.deck import Deck as Deck
from ._cards.rules import Rules as Rules
from ._commands.count.api import count as count
from ._commands.count.arrays import classify as classify
from ._commands.count.arrays import draws as draws
from ._commands.count.table import CountTable as CountTable
from ._commands.deck.api import deck as deck
from ._commands.deck.edit_table import EditTable as EditTable
from ._commands.deck.table import DeckTable as DeckTable
from ._commands.discard.api import discard as discard
from ._commands.discard.table import DiscardTable as DiscardTable
from ._commands.odds.api import odds as odds
from ._commands.odds.table import OddsTable as OddsTable
from ._commands.show.api import show as show
from ._commands.show.table import ComparisonTable as ComparisonTable
from ._commands.show.table import SummaryTable as SummaryTable
from ._commands.sweep.api import sweep as sweep
from ._commands.sweep.table import SweepTable as SweepTable
from ._tables.stored import read_parquet as read_parquet
from ._web.api import serve as serve

__version__: str
