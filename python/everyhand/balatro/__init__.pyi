from ._commands.blind.api import blind as blind
from ._commands.blind.table import MoveTable as MoveTable
from ._commands.count.api import count as count
from ._commands.count.table import ScoreTable as ScoreTable
from ._commands.score.api import score as score
from ._commands.score.table import PlayTable as PlayTable
from ._commands.upgrades.api import upgrades as upgrades
from ._commands.upgrades.table import UpgradeTable as UpgradeTable
