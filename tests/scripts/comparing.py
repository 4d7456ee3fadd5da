"""Asks the package and the slow solver about the same game, and compares their answers."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction

import pytest

import everyhand
from tests.questions.test_random_questions import reference_card
from tests.reference.question_strategies import written
from tests.reference.scripts import Solver
from tests.reference.strategies import package_rules


def close(expected):
    return pytest.approx(expected, abs=1e-11, rel=1e-11)


def plain(value):
    return float(value) if isinstance(value, Fraction) else value


def labels_of(row):
    return tuple(answer for _, answer in row._answers)


class Comparison:
    """Raises the slow solver's own errors, such as that the game is too large for it."""

    def __init__(self, game, most_steps=10**9):
        rules = package_rules(game.rules)
        self.deck = everyhand.Deck.load(" ".join(map(written, game.deck)), rules=rules)
        self.game = replace(game, deck=list(map(reference_card, self.deck.cards)))
        self.reference = Solver(self.game, most_steps)
        self.play = self.reference.solve()

    def __str__(self):
        game = self.game
        options = f"{game.sees=} {game.by=} {game.given=} {game.strategy=} {game.chart=}"
        cards = " ".join(map(written, game.deck))
        return f"{game.script}\n{cards}\n{game.rules}\n{game.define}\n{options}"

    def solve(self, **options):
        game = self.game
        source = {"script": game.script, "sees": list(game.sees), "define": game.define}
        if game.pays:
            source["category"] = [
                {"name": name, "when": when, "pays": float(pay)} for name, when, pay in game.pays
            ]
        return everyhand.solve(source, deck=self.deck, strategy=game.strategy, **options)

    def table(self, **options):
        by = {f"label_{place}": question for place, question in enumerate(self.game.by)}
        if self.game.chart:
            return self.solve(by=by, chart=self.game.chart, **options)
        given = {"given": self.game.given} if self.game.given else {}
        return self.solve(by=by, **given, **options)

    def chances(self):
        """By result and labels, before they are scaled up for `given`."""
        chances = Counter()
        for (result, labels, counts), chance in self.play.ends.items():
            if counts:
                chances[float(result), tuple(map(plain, labels))] += chance
        return chances

    def check(self):
        if self.play.unsettled:
            self.check_mean()
        elif self.game.chart:
            self.check_chart()
        else:
            self.check_results()

    def check_mean(self):
        assert self.solve().mean == close(float(self.play.total()))

    def check_results(self):
        chances = self.chances()
        share = chances.total()
        if not share:
            with pytest.raises(everyhand.InputError, match="no game meets"):
                self.table()
            return
        table = self.table()
        found = {(row.result, labels_of(row)): row.probability for row in table}
        assert found == close({key: float(chance / share) for key, chance in chances.items()})
        mean = sum(result * chance for (result, _), chance in chances.items()) / share
        assert table.mean == close(mean)

    def check_chart(self):
        cells, arises = self.play.cells, Counter()
        for (labels, _, figure), chance in cells.items():
            if figure == "taken":
                arises[labels] += chance
        expected = {}
        for labels, option, _ in list(cells):
            key = tuple(map(plain, labels)), option_text(option)
            expected[*key, "arises"] = arises[labels]
            expected[*key, "best_share"] = cells[labels, option, "taken"] / arises[labels]
            offered = cells[labels, option, "offered"]
            expected[*key, "mean"] = cells[labels, option, "total"] / offered
        found = {
            (labels_of(row), row.option, figure): getattr(row, figure)
            for row in self.table()
            for figure in ("arises", "best_share", "mean")
        }
        assert found == close({key: float(figure) for key, figure in expected.items()})

    def positions(self):
        """The choices that `known` and `made` can describe, which follow no random move."""
        return [
            (memory, name, means)
            for memory, name, means in self.reference.choices
            if name not in self.game.strategy and all(event.kind != "moved" for event in memory)
        ]

    def check_position(self, memory, name, means):
        known, made = defaultdict(list), []
        for kind, what in memory:
            if kind == "dealt" and what[1]:
                known[what[0]] += [self.deck.cards[at] for at in what[1]]
            elif kind == "made":
                made.append(self.typed(what[0]))
        table = self.solve(known=dict(known), made=made)
        found = [row.mean for row in table]
        assert found == close(sorted(map(float, means.values()), reverse=True)), (known, made)
        if name is not None:
            expected = {option_text(option): float(mean) for option, mean in means.items()}
            assert {row.option: row.mean for row in table} == close(expected), (known, made)

    def typed(self, option):
        if isinstance(option, tuple):
            return " ".join(written(self.game.deck[at]) for at in option)
        return option_text(option)


def option_text(option):
    is_whole = isinstance(option, Fraction) and option.denominator == 1
    return str(option if is_whole else plain(option))
