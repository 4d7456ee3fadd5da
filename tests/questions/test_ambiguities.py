"""Wording that Python reads one way and English another is refused, with both ways spelt out."""

import pytest

from everyhand import Deck, InputError, odds, solve

GUILD = Deck.parse(
    b"""Name,Qty,Faction,Type,Cost,VP,Resources,Gold
Lumberjack,2,Forest,Worker,1,0,"wood, wood",
Miner,2,Mountain,Worker,2,1,ore,1
Farmer,1,River,Worker,1,0,"grain, wood",
Market,1,River,Building,3,2,,2
Druid,1,Forest,Hero,4,3,"wood, grain",
Curse,1,,Event,,-1,,
Dragon King,1,Mountain,Legendary Hero,7,6,,3
""",
    "guild.csv",
)
NUMBERED = Deck.parse(
    b"Colour,Value,Points\nRed,1,1\nRed,2,1\nRed,3,2\nBlue,1,3\nBlue,2,2\nGreen,4,2\nGreen,3,5\n",
    "numbered.csv",
)
SPELLS = Deck.load(
    {
        "name": ["Spark", "Blaze", "Bear", "Goblin", 'Maxx "C"'],
        "mana": ["{R}", "{1}{R}{R}", "{2}{G}{G}", "{R/G}{R/G}", "{G}"],
        "colors": ["R", "R", "G", "R, G", "G"],
    }
)
DEFINED = {"mine": "sum(vp, me)", "yours": "sum(vp, you)", "his": "sum(vp, him)"}
DEFINED |= {"rich": "sum(gold) >= 2", "woods": "vp and Forest"}


def counts(question, deck=GUILD):
    define = DEFINED if deck is GUILD else {}
    table = odds(question, deck=deck, deal="me=2,you=2,him=1", define=define)
    return {row.value: row.count for row in table if row.count}


def refusal(question, deck=GUILD):
    with pytest.raises(InputError) as error:
        counts(question, deck)
    return error.value.worded()


@pytest.mark.parametrize(
    ("bad", "place", "one", "other"),
    [
        ("sum(vp and me)", "{}", "sum(vp, me)", "count(vp and me)"),
        ("sum(me and wood)", "{}", "sum(wood, me)", "count(me and wood)"),
        ("highest(vp and me)", "{}", "highest(vp, me)", "count(vp and me)"),
        ("sum(vp or gold, me)", "{}", "sum(vp + gold, me)", "count((vp or gold) and me)"),
        ("sum(woods)", "{}", "sum(vp, woods)", "count(woods)"),
        ("sum(wood, grain)", "{}", "sum(wood + grain)", "sum(wood, grain > 0)"),
        ("distinct(Worker)", "{}", "distinct(name, Worker)", "distinct(1 if Worker else 0)"),
        ("most(cost > 1)", "{}", "most(name, cost > 1)", "most(1 if cost > 1 else 0)"),
        ("rich and me", "{}", "rich(me)", "rich(me or you or him)"),
        (
            "count(Forest or River in me)",
            "count({})",
            "(Forest or River) and me",
            "Forest or (River in me)",
        ),
        (
            "count(me and Forest or River)",
            "count({})",
            "(Forest or River) and me",
            "(me and Forest) or River",
        ),
        (
            "count(Forest in me or you)",
            "count({})",
            "Forest and (me or you)",
            "(Forest in me) or you",
        ),
        (
            "count(ore in resources in me or you)",
            "count({})",
            "ore in resources and (me or you)",
            "(ore in resources in me) or you",
        ),
        ("count(not Forest in me)", "count({})", "(not Forest) in me", "not (Forest in me)"),
        ("count(Forest) and count(River) >= 2", "{}", "count(Forest) >= 2", "count(Forest) != 0"),
        ("mine > yours and his", "{}", "mine > his", "his != 0"),
        (
            "sum(vp, me) > sum(vp, you) or sum(vp, him)",
            "{}",
            "sum(vp, me) > sum(vp, him)",
            "sum(vp, him) != 0",
        ),
        ("mine in (his-yours)", "{}", "his <= mine <= yours", "mine == his-yours"),
        ('count(type == "Hero")', "count({})", "Hero in type", 'type in ["Hero"]'),
        ('count(type != "Hero")', "count({})", "Hero not in type", 'type not in ["Hero"]'),
    ],
)
def test_both_readings_are_accepted_and_differ(bad, place, one, other):
    message = refusal(bad)
    assert one in message
    assert other in message
    assert counts(place.format(one)) != counts(place.format(other))


@pytest.mark.parametrize(
    ("deck", "bad", "fix"),
    [
        (GUILD, "sum(vp, gold)", "sum(vp + gold)"),
        (GUILD, "highest(vp, gold)", "highest(max(vp, gold))"),
        (GUILD, "sum(vp and gold)", "sum(vp + gold)"),
        (GUILD, "sum(wood, ore)", "sum(wood + ore)"),
        (GUILD, "sum(vp, 2)", "sum(vp, top=2)"),
        (GUILD, "distinct(faction, type)", "distinct((faction, type))"),
        (GUILD, "distinct(faction in me)", "distinct(faction, me)"),
        (GUILD, "most(faction and me)", "most(faction, me)"),
        (GUILD, "count(me == Forest)", "count(me and Forest)"),
        (GUILD, "vp(me) > vp(you)", "sum(vp, me)"),
        (GUILD, "me.vp", "highest(vp, me)"),
        (GUILD, "any(Event)", "count(Event) >= 1"),
        (GUILD, "average(cost)", "sum(cost) / count()"),
        (NUMBERED, "rank(me) > rank(you)", "highest(rank, me)"),
        (NUMBERED, "count(set(2))", "ways(set(2))"),
    ],
)
def test_advice_is_a_question_whose_answer_varies(deck, bad, fix):
    assert fix in refusal(bad, deck)
    assert len(counts(fix, deck)) > 1


@pytest.mark.parametrize(
    ("deck", "bad", "message"),
    [
        (GUILD, "has(cards(1, me, where=sum(vp) > highest(vp, you)))", "none is in you"),
        (GUILD, "count(me and rich)", "write rich(me)"),
        (GUILD, "sum(vp, me - you)", "subtract the results"),
        (GUILD, "count(Forest - Worker)", "Forest and not Worker"),
        (GUILD, "count(cost > 2 in me)", "write (cost > 2) in me"),
        (GUILD, "mine != yours != his", "never compares mine with his"),
        (GUILD, "rich(me) >= 2", "never above 1"),
        (GUILD, "count(Dragon)", 'did you mean "Dragon King"?'),
        (GUILD, "count(King)", 'did you mean "Dragon King"?'),
        (GUILD, "count(Coworker)", "'Coworker'; name a rank, suit, tag or column"),
        (GUILD, "count(nonworker)", "did you mean not Worker?"),
        (GUILD, "has(set(2))", "cards(n, same=KEY)"),
        (GUILD, "mine * 95% - 1", "write 95 / 100"),
        (GUILD, "1 - 5% if rich else 0", "write 5 / 100"),
        (GUILD, "min(mine, 1,000)", "as 1000"),
        (GUILD, "mine > 2,500", "as 2500"),
        (GUILD, "6:5", "6/5"),
        (GUILD, "yes", "write true or false"),
        (NUMBERED, "has(set(2, points))", "cards(2, same=points)"),
        (NUMBERED, "has(cards(2, points))", "cards(2, same=points)"),
        (NUMBERED, "longest_run(points)", "a run is always of ranks"),
        (NUMBERED, "has(run(3, colour))", "same=colour"),
        (NUMBERED, "has(set(2)) == 2", "has(2 * GROUP)"),
        (NUMBERED, "pair > 1", "never above 1"),
        (NUMBERED, "sum(face)", "write rank"),
        (SPELLS, "count(red)", "in colors"),
        (SPELLS, 'count("Maxx C")', """did you mean 'Maxx "C"'?"""),
        ("standard", "count(T-A)", "rank in (T-A)"),
        ("standard", "count(me and flush)", "write flush(me)"),
        ("standard", "sum(value)", "write rank"),
        ('4 "14558127", 4 Other', "count(14558127)", 'write "14558127"'),
        ("4 Moor, 4 Owl", "count(land)", "--card-data"),
    ],
)
def test_other_refusals(deck, bad, message):
    assert message in refusal(bad, deck)


@pytest.mark.parametrize(
    ("deck", "written", "meant"),
    [
        (GUILD, "count(Forest) and count(River) >= 1", "min(count(Forest), count(River)) > 0"),
        (GUILD, "count(Event) and sum(vp) > 5", "count(Event) > 0 and sum(vp) > 5"),
        (GUILD, "count(Forest in me or River in you)", "count(Forest in me) + count(River in you)"),
        (GUILD, "sum(vp > 1 and me)", "count(vp > 1 and me)"),
        (GUILD, "sum(wood, Forest)", "sum(wood if Forest else 0)"),
        (GUILD, "sum(wood if Forest else ore)", "sum(wood, Forest) + sum(ore, not Forest)"),
        (GUILD, "count(wood > Forest)", "count(Lumberjack or Farmer)"),
        (GUILD, "has(cards(2, gold))", "count(gold > 0) >= 2"),
        (GUILD, "mine - yours in (-1-1)", "abs(mine - yours) <= 1"),
        (GUILD, "mine % 2 - 1", "(mine % 2) - 1"),
        (NUMBERED, "distinct(colour, me)", "distinct(suit, me)"),
        (NUMBERED, "has(run(3, same=color))", "count(red) == 3"),
        (NUMBERED, "count(colour == blue)", "count(blue)"),
        (NUMBERED, "sum(value, value >= 2)", "sum(rank, rank >= 2)"),
        (NUMBERED, "longest_run(rank)", "longest_run()"),
    ],
)
def test_wording_with_one_meaning_gets_it(deck, written, meant):
    assert counts(written, deck) == counts(meant, deck)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ('count("{R}" in mana)', 2),
        ('sum("{R}" in mana)', 3),
        ('count("{G}{G}" in mana)', 1),
        ('count("{R/G}" in mana)', 1),
        ('count(mana == "{R}")', 1),
        ("count(R in mana)", 3),
    ],
)
def test_a_symbol_is_found_anywhere_in_a_cost(question, answer):
    assert counts(question, SPELLS).keys() == {answer}


def test_a_part_hides_no_value_of_a_column_except_in_a_script():
    with pytest.raises(InputError, match="river in Faction, or rename one"):
        odds("count(river)", deck=GUILD, deal="me=2,river=3")
    script = {"script": "deal(river=3)\nreturn count(river)"}
    assert solve(script, deck=GUILD).mean == pytest.approx(3)
