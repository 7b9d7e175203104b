import re

import pytest

from engine import analyze
from engine.anaphora.plausibility import plausible
from engine.annotation.layout import read_layout
from engine.document import Edge
from engine.reader.detection import chemicals_at
from engine.spans import Span


def stays(text, anaphor, antecedent, names="", **options):
    def at(words):
        return (Span(text.index(words), text.index(words) + len(words)),)

    chemicals = chemicals_at(text, [Span(*found.span()) for found in re.finditer(names, text) if names])
    edge = Edge("coreference", at(anaphor), at(antecedent), 0.9, **options)
    return plausible(read_layout(text), chemicals, [edge]) == [edge]


def test_two_molecules_are_not_one_unless_the_user_says_so():
    text, names = "2-Nitrophenol in THF gave 4-nitrophenol in THF.", r"\d-[Nn]itrophenol|THF"
    assert not stays(text, "4-nitrophenol in THF", "2-Nitrophenol in THF", names)
    assert stays(text, "4-nitrophenol", "2-Nitrophenol", names, corrected=True)


def test_a_salt_a_part_of_a_phrase_and_an_unnamed_phrase_may_be_referred_to():
    text = "Aniline hydrochloride in methanol gave aniline as an oil; MeOH was removed."
    names = "Aniline hydrochloride|aniline|methanol|MeOH"
    assert stays(text, "aniline", "Aniline hydrochloride", names)
    assert stays(text, "MeOH", "Aniline hydrochloride in methanol", names)
    assert stays(text, "an oil", "aniline", names)


@pytest.mark.parametrize(("number", "is_kept"), [("0231", False), ("[0231]", False), ("1204", False), ("12", True)])
def test_a_paragraph_number_is_no_compound(number, is_kept):
    text = f"[{number.strip('[]')}] Heating gave the title compound."
    assert stays(text, "the title compound", number) == is_kept


def test_the_catalyst_is_no_solvent():
    text = "Pd/C and methanol were stirred. The catalyst was removed."
    assert [stays(text, "The catalyst", name, "Pd/C|methanol") for name in ("Pd/C", "methanol")] == [True, False]


def test_the_base_and_the_starting_material_keep_to_their_roles():
    text = "Phenol, KOH and LiAlH4 were stirred until the base and the starting material had gone."
    names = "Phenol|KOH|LiAlH4"
    assert [stays(text, "the base", name, names) for name in ("KOH", "Phenol")] == [True, False]
    assert [stays(text, "the starting material", name, names) for name in ("Phenol", "LiAlH4")] == [True, False]


def test_one_label_is_not_another_but_an_example_may_have_any_number():
    text = "Example 3. Reduction of 7a and 8a gave the product 8a (1 g)."
    assert [stays(text, "the product 8a (1 g)", words) for words in ("7a", "8a", "Example 3")] == [False, True, True]


def test_a_solvent_is_removed_only_once():
    text = "THF was used. The solvent was removed, ether was added and the solvent was removed."
    first, second = (Edge("coreference", (Span(at, at + 11),), (Span(0, 3),), 0.9) for at in (14, 59))
    assert plausible(read_layout(text), [], [second, first]) == [first]


def references(text):
    document = analyze(text)
    words = [" ".join(span.of(text) for span in mention.spans) for mention in document.mentions]
    return [(words[link.anaphor], words[link.antecedent]) for link in document.relations if link.type == "coreference"]


def test_the_title_compound_is_the_heading_and_not_the_paragraph_number():
    found = references(
        "Example 7: N-(6-(piperazin-1-yl)pyridin-3-yl)benzamide\n"
        "Step 1: tert-butyl 4-(5-nitropyridin-2-yl)piperazine-1-carboxylate\n"
        "[0231] To 2-chloro-5-nitropyridine (5.00 g, 31.5 mmol) in ACN (50 mL) was added 1-Boc-piperazine (6.46 g, "
        "34.7 mmol). The mixture was stirred at 80 °C for 2 h to give the title compound (9.2 g, 95%)."
    )
    titles = [antecedent for anaphor, antecedent in found if "title" in anaphor]
    assert titles == ["tert-butyl 4-(5-nitropyridin-2-yl)piperazine-1-carboxylate"]


def test_one_regioisomer_is_not_the_other():
    found = references(
        "To 5-nitro-1H-indazole (1.63 g, 10.0 mmol) in DMF (20 mL) was added MeI (0.75 mL, 12.0 mmol) and the mixture "
        "was stirred at rt overnight. Chromatography gave 1-methyl-5-nitro-1H-indazole (7a, 0.97 g, 55%) followed by "
        "2-methyl-5-nitro-2H-indazole (7b, 0.62 g, 35%)."
    )
    assert [(label, name[:8]) for label, name in found] == [("7a", "1-methyl"), ("7b", "2-methyl")]


def test_the_catalyst_is_the_palladium():
    text = "Nitrobenzene (1.23 g) and Pd/C (0.1 g) in methanol (200 mL) were stirred under hydrogen."
    ((anaphor, antecedent),) = references(f"{text} The catalyst was filtered off.")
    assert (anaphor, antecedent[:4]) == ("The catalyst", "Pd/C")
