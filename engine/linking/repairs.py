"""Other spellings of a name that typesetting, scanning or typing has damaged. OPSIN decides which of them read."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

# Greek and Cyrillic letters that look Latin, and the angle brackets of old patents.
_LOOKALIKES = str.maketrans("АВСЕНКМОРТХасеорхуΑΒΕΗΝΟΡΖο<>", "ABCEHKMOPTXaceopxyABEHNOPZo()")

# Mends that cannot change which compound is meant. They are applied together, in order.
_TYPOGRAPHY: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"^[-,.;:' ]+|[-,.;: ]+$", ""),
    (r"^(?i:racemic|rac\.?|\(rac\.?\))[- ]+", "rac-"),
    (r"\b(tert|sec)\.-?", r"\1-"),
    (r"\b(cis|trans|tert|sec) ", r"\1-"),
    (r"(?<=[(\[{]) | (?=[)\]},'])", ""),
    (r" ?-[- ]*", "-"),
    (r"(?<=[\d'A-Zαβ]), (?=[\dA-Zαβ](?![a-z]{2}))", ","),
    (r"(?<=\d) (?=[a-z]?[HRSEZ][-,)])", ""),
    (r"(?<=\d)-(?=H[-,)]|\(\d{1,2}[a-z]?H[,)])", ""),
    (r"(?<![\d.\[])(\d{1,2})\.(?=\d{1,2}(?:-|,\d))", r"\1,"),
    (r"(?<=\d),-|-,(?=\d)", "-"),
    (r"(?<=\d,)-(?=\d)", ""),
    (r"(?<![A-Za-z])[lI](?=H?-[a-zA-Z(\[]|,\d)(?<=[-,(\[].)|(?<=\d,)[lI](?=[-,\]])|^l(?=,\d|H-)", "1"),
    (r"(?<![\w.,(])0(?=-[a-zA-Z(\[])", "O"),
    (r"(?<=[a-z]{2}y)[1I](?![\d,])", "l"),
    (r"(?<=-y)[1I]", "l"),
    (r"rn(?=eth|orph|ino)", "m"),
    (r"(?<![A-Za-z])n('*),n('*)(?=[-,])", r"N\1,N\2"),
    (r"(?<=\d)(?=[a-z]{3})|(?<=[a-z]{3})(?=\d{1,2}[-,])|(?<=-\d) ?(?=[(\[][a-z(])|(?<=[- ]N)(?=[(\[])", "-"),
    (r"(?<=-\d) (?=[a-z(\[\d])", "-"),
    (r"(?<=\d)-y-l", "-yl"),
    (r"benzo ?\[b\] ?(furo|thieno)(?=\[)", r"[1]benzo\1"),
    (r"\(11\)$", "(II)"),
    (r", (?=[a-z\d])", " "),
    (r"-acid-?|(?<=[a-z]ic)acid|(?<= )acid(?=[(\[])", " acid "),
    (r"(?<=[a-z]{3})(ine|ole|ene|ane)(?=-\d{1,2}(?:\(\d+H\))?-yl)", lambda match: match[1][:-1]),
    (r"(fluor|chlor|brom)(?=-?(?:meth|eth|phen|benz|pyr|prop))", r"\1o"),
    (r" {2,}| $", lambda match: match[0][1:]),
]
_ESTER_GROUP = r"(?:[SO]-)?(?:(?:tert|t|n|sec|iso|i|di|mono)-?)*(?:meth|eth|prop|but|pent|hex|oct|benz|phen|all|vin)yl"
_WRAP_HYPHEN = (r"(?<=[a-z]{2})-(?=[a-z]{2})(?<!tert-)(?<!sec-)(?<!cis-)(?<!trans-)", "")
_ESTER_SPACE = (rf"(?i)^((?:\(.{{1,12}}?\)-|rac-|cis-|trans-)?{_ESTER_GROUP})-?(?=[^ ]+ate$)", r"\1 ")
# Rewrites that are usually right, tried one at a time, the likeliest first.
_GUESSES = [
    _WRAP_HYPHEN,
    _ESTER_SPACE,
    (r"(?<=[a-hj-lqru-z])-(?=[a-z])|(?<=[a-z]{2})-(?=[a-z](?![-,\]a-z]))", ""),
    (r"(?<=[)\]}]) (?!(?i:ester|ether|ketone|acid|amide|hydro|salt))", ""),
    (r"(?<=[a-z]) (?=(?:carb|sulf|acet|propion|propan|meth|eth|boron)[a-z]+(?: |$))", ""),
    (r"(?<=[a-z]{3}) (?=[\d(\[]|N[-,])", "-"),
    (r"(?<=[a-z)\]])(?=(?:chloride|bromide|iodide|isocyanate|ester|ether|ketone|(?:di)?hydrochloride)$)", " "),
    (r"\b(\d{1,2}H)-((?:di|tetra|hexa)hydro)-?", r"\2-\1-"),
    (r"(?i)^mono(\S+yl) (?=\S+ate$)|^(di\S+yl) (?=phosph[ai]te$)", r"\1\2 hydrogen "),
    (r"(?i)^([-a-z]+ (?:ester|salt)|hydrochloride) of (.+)", r"\2 \1"),
    # A 2 could be on either side of the carbonyl group.
    (r"^([3-6][^2'αω]+?)-?acetophenone$", r"1-(\1phenyl)ethanone"),
    (r"(?<=[IV]\))(?=[a-z]+(?:ide|ate)\b)", " "),
]
_WHOLE_WORD = re.compile(
    r"(?i)acid|esters?|ether|salt|ketone|oxime|oxide|alcohol|(?:di|tri|mono)?(?:hydro)?(?:chlor|brom|iod|fluor)ide|.*hydrate"
)
_PRIMED_RINGS = re.compile(
    r"(?i)bi\(?(?:phen|pyr|naph|cyclo|thi|ind)|ter(?:ph|pyr|thi)|spiro|phenone|anilide|chalcone|osine|idine$"
)
_SHORTHAND = {
    "Boc": "(tert-butoxycarbonyl)",
    "Cbz": "(benzyloxycarbonyl)",
    "Fmoc": "(9H-fluoren-9-ylmethoxycarbonyl)",
    "TBDMS": "(tert-butyldimethylsilyl)",
    "TBS": "(tert-butyldimethylsilyl)",
    "TMS": "(trimethylsilyl)",
}
_SHORTHAND_WORD = re.compile(rf"(?i)(?<![a-z])(?:t-)?({'|'.join(_SHORTHAND)})(?=-)")

_MORPHEMES = """
    methyl ethyl propyl butyl pentyl hexyl heptyl octyl phenyl benzyl benzoyl acetyl formyl vinyl allyl silyl naphthyl
    methoxy ethoxy propoxy butoxy phenoxy hydroxy carboxy acetoxy fluoro chloro bromo nitro amino amido imino cyano
    ureido carbonyl sulfonyl sulfinyl sulfanyl carbamoyl sulfamoyl phosphoryl phosphin phosphon propenyl propynyl
    propionyl methylene ylidene cyclo hydro tetra penta benzo benzen benzoate benzoic naphthalen phthal pyridin pyridyl
    pyrimidin pyridazin pyrazin pyrazol pyrrol pyrrolidin piperidin piperazin morpholin imidazol thiazol oxazol triazol
    triazin tetrazol diazol thiophen thienyl furan pyran indol indazol quinolin quinazolin quinoxalin chromen azetidin
    anilin amine amide imide nitrile aldehyde carboxyl carboxamid carbamate carbonate acetate acetamid acetic sulfon
    methan ethan propan butan pentan hexan chloride bromide iodide hydride hydrazin guanidin boronic borolan phenol
    sodium potassium lithium magnesium palladium ammonium ester ether
    ethynyl ethenyl butynyl butenyl pentenyl hexenyl heptan octan indolin oxazolin thiazolin pyrazolin imidazolin
""".split()  # noqa: SIM905
_OPENERS, _CLOSERS = "([{", ")]}"
_MOST_BRACKET_GUESSES = 40


def mended(name: str) -> str:
    name = name.translate(_LOOKALIKES)
    for pattern, replacement in _TYPOGRAPHY:
        name = re.sub(pattern, replacement, name)
    return _matching_brackets(name)


def _matching_brackets(name: str) -> str:
    """Gives each closing bracket its opener's shape, if their numbers agree."""
    if _open_brackets(name):
        return name
    characters, expected = list(name), []
    for place, character in enumerate(name):
        if character in _OPENERS:
            expected.append(_CLOSERS[_OPENERS.index(character)])
        elif character in _CLOSERS and expected:
            characters[place] = expected.pop()
    return "".join(characters)


def _open_brackets(name: str) -> int:
    return sum(map(name.count, _OPENERS)) - sum(map(name.count, _CLOSERS))


def _closed_up(name: str) -> str:
    """Without the spaces that no name needs: those that neither follow an ester's group nor precede a whole word."""
    first, *words = name.split(" ")
    is_ester = re.search(r"(?i)(?:yl|ium)$", first) and not _open_brackets(first) and "ate" in name
    for place, word in enumerate(words):
        apart = _WHOLE_WORD.fullmatch(word) or first.endswith("acid") or (is_ester and not place)
        first += " " + word if apart else "-" + word if word[0].isdigit() and first[-1].isalpha() else word
    return first


def _as_arenesulfonamido(name: str) -> str:
    """Drawing programs write "(N-methylphenyl)sulfonamido", with the N in a bracket where OPSIN cannot find it."""
    head, found, tail = name.partition("phenyl)sulfonamido")
    if not found:
        return name.replace("phenylsulfonamido", "benzenesulfonamido")
    depth = 1
    for place in reversed(range(len(head))):
        depth += (head[place] in _CLOSERS) - (head[place] in _OPENERS)
        if not depth:
            return f"{head[:place]}{head[place + 1 :]}benzenesulfonamido{tail}"
    return name


def respellings(name: str) -> list[str]:
    """The likeliest first. The first that reads is the answer."""
    base = mended(name)
    # Patent offices break a long name anywhere, with a hyphen and a space.
    unbroken = re.sub(r"(?<=\S)- (?=\S)", "", name.translate(_LOOKALIKES))
    found = [
        unbroken,
        base,
        mended(unbroken) if "- " in name else base,
        *(re.sub(pattern, new, base) for pattern, new in _GUESSES),
    ]
    joined = _closed_up(re.sub(*_WRAP_HYPHEN, base)) if base else base
    found += [joined, re.sub(*_ESTER_SPACE, joined), _as_arenesulfonamido(joined)]
    if not _PRIMED_RINGS.search(joined):
        found.append(re.sub(r"(?<=\d)'+", "", joined))
    by_case = {short.lower(): long for short, long in _SHORTHAND.items()}
    found.append(_SHORTHAND_WORD.sub(lambda match: by_case[match[1].lower()], base))
    return [spelling for spelling in dict.fromkeys(found) if spelling and spelling != name]


def rebracketings(name: str) -> list[str]:
    """Every way to restore one lost bracket or drop one stray. They count only if all that read agree."""
    surplus = _open_brackets(name)
    if abs(surplus) != 1:
        return []
    stray, lost = (_OPENERS, ")") if surplus > 0 else (_CLOSERS, "(")
    found = [name[:place] + name[place + 1 :] for place, character in enumerate(name) if character in stray]
    gaps = r"(?<=yl)|(?<=oxy)|(?<=amino)|(?<=thio)|(?<=[)\]}])|$" if surplus > 0 else r"^|(?<= )|(?<=[\dN]-)|(?=[(\[{])"
    found += [name[: gap.start()] + lost + name[gap.start() :] for gap in re.finditer(gaps, name)]
    spellings = list(dict.fromkeys(map(_matching_brackets, found)))
    return spellings if len(spellings) <= _MOST_BRACKET_GUESSES else []


def _slips(word: str) -> Iterator[str]:
    """Patterns for the word with a letter lost, added, changed or swapped with the next."""
    for place in range(len(word)):
        before, after = word[:place], word[place + 1 :]
        yield before + after
        yield before + "?" + after
        yield before + word[place] + "?" + after
        yield before + after[:1] + word[place] + after[1:]


@cache
def _meant() -> dict[str, set[str]]:
    morphemes = defaultdict(set)
    for morpheme in _MORPHEMES:
        for slip in _slips(morpheme):
            morphemes[slip].add(morpheme)
    return dict(morphemes)


def corrections(name: str, unread_from: int) -> list[str]:
    """One-letter corrections that touch the place where OPSIN stopped reading. They count only if all agree."""
    lower, found = name.lower(), []
    for start in range(max(0, unread_from - 10), min(unread_from + 4, len(name))):
        for end in range(max(start + 4, unread_from), min(start + 12, len(name)) + 1):
            written = lower[start:end]
            if written.isalpha() and written not in _MORPHEMES:
                patterns = [written, *(written[:place] + "?" + written[place + 1 :] for place in range(len(written)))]
                meant = {morpheme for pattern in patterns for morpheme in _meant().get(pattern, ())}
                found += [name[:start] + morpheme + name[end:] for morpheme in sorted(meant)]
    return list(dict.fromkeys(found))
