from ._commands.count.api import count as count
from ._commands.count.table import ScoreTable as ScoreTable
from ._commands.score.api import score as score
from ._commands.score.table import PlayTable as PlayTable
