"""Names that stand for no single molecule: classes, polymers, and pieces of names."""

import re

from engine.document import Link

# Nouns that name a class when they stand alone or follow only generic words.
_HEADS = (
    "acetal|acid|acrylate|adduct|alcohol|aldehyde|aldimine|aldol|alkali|alkaloid|alkane|alkanol|alkene|alkoxide|alkyne|"
    "allene|amide|amidine|amine|aminal|anhydride|anilide|arene|aromatic|aryne|azide|azole|base|boronate|borate|"
    "bromide|carbamate|carbanion|carbene|carbocation|carbocycle|carbodiimide|carbohydrate|carbonate|carbonyl|"
    "carboxamide|carboxylate|chloride|complex|compound|cuprate|cyanide|cyanohydrin|derivative|diene|dienophile|diol|"
    "disulfide|diyne|enal|enamide|enamine|enoate|enol|enolate|enone|enyne|epoxide|ester|ether|flavonoid|fluoride|"
    "glycol|glycoside|halide|halogen|hemiacetal|heteroarene|heterocycle|hydrazide|hydrazone|hydride|hydrocarbon|"
    "hydroperoxide|hydroxide|imide|imine|iodide|isocyanate|isocyanide|isonitrile|isothiocyanate|ketal|ketimine|ketone|"
    "lactam|lactol|lactone|ligand|lipid|macrocycle|mercaptan|mesylate|metal|nitrile|nitrone|nucleoside|nucleotide|"
    "olefin|oxide|oxime|paraffin|peptide|peracid|peroxide|phosphine|phosphite|phosphonate|phosphate|polyol|quinone|"
    "radical|reagent|saccharide|salt|semicarbazone|silane|siloxane|stannane|steroid|sugar|sulfide|sulfonamide|"
    "sulfonate|sulfone|sulfoxide|terpene|terpenoid|thioamide|thioester|thioether|thiol|tosylate|triflate|triol|"
    "trifluoroborate|urethane|ylide|ynone|ynamide|zincate|catalyst|species|electrophile|nucleophile|azine"
)
# Any one of these makes a name generic, whatever else it holds.
_GENERIC = re.compile(
    r"(?<!cycloh)(?:alk[ey]n[ye]|alkyl|alkoxy|alkano|aralk|(?<![a-z]{2}[el])(?<!c)aryl|diaryl|(?<![a-z])acyl|organo|"
    r"(?<![a-z])(?:di|poly|per|pseudo)?hal(?:o|ide)|heterocycl|substituted|\bderivatives?\b|\banalog(?:ue)?s?\b|"
    r"\bcompounds\b|grignard|\baliphatic\b|\baromatic\b|\bunsaturated\b|\btransition.metal)"
)
_MODIFIERS = (
    "acid|acyl|allylic|amino|azo|benzylic|bicyclic|boronic|carbamic|carbonyl|carboxylic|chiral|conjugated|crown|cyano|"
    "cyclic|acyclic|diazo|diazonium|dicarbonyl|dicarboxylic|enol|fatty|free|homoallylic|hydroxamic|hydroxy|inorganic|"
    "internal|keto|lewis|br[oø]nsted|metal|mineral|mixed|nitro|organic|phenolic|phosphonic|phosphonium|primary|"
    "propargylic|quaternary|schiff|secondary|silyl|sulfinic|sulfonic|sulfonyl|terminal|tertiary|weinreb|wittig|"
    "alkali|amine|phosphine|boronate|sulfonate|ammonium(?= salt)|bromo|chloro|iodo|fluoro|epoxy|active|activated|"
    r"[αβγδ]|alpha|beta|gamma|\d,\d|[nos](?=-(?:oxide|hetero))"
)
_CLASS = re.compile(rf"(?:(?:{_MODIFIERS})[-, ]{{0,2}}){{0,4}}(?:di|tri|bis-?|mono-?)?(?:{_HEADS})(?:s|es)?")
# "the ethyl ester" and "the sodium salt" point to a compound without naming it.
_PARTIAL = re.compile(
    r"(?:[a-z]{1,4}-)?[a-z]+yl esters?|[a-z0-9]+(?: acid)? salts?|(?:di|tri|mono)?hydro[a-z]+ide|.*hydrate"
)
_PLURAL = re.compile(r".*(?:[aeiyo]nes|[io]les|ols|[ai][dt]es|acids|ans|ins|ureas|yls|ethers|esters|hydes)")
_POLYMER = re.compile(
    r"(?:co)?poly(?!ol|cycl|hal|sub|unsat|ene|amine|phenol|fluor)[-a-z(\[ ].*|.*(?:polymer|resin)s?|peg[- ]?\d*"
)
_SUBSTITUENT = re.compile(
    r"[a-z]*(?:yl|ylene(?<!ethylene)(?<!propylene)(?<!butylene)(?<!acetylene)(?<!xylene)(?<![a-z]{3}ylene)|oxy|ylidene)"
    r"(?<!biphenyl)(?<!terphenyl)(?<!bipyridyl)(?<!dipyridyl)(?<!binaphthyl)(?<!carbaryl)(?<!fentanyl)(?<!diacetyl)(?<!diphenyl)"
    r"|(?:amin|nitr|chlor|brom|iod|fluor|cyan|azid|ox|ket|thi)o|ortho|meta|para|.* (?:group|moiety|substituent|ring|ion|anion|cation)s?"
)

_CLASS_NOTE = "This names a class of compounds, so no structure is drawn."
PIECE_NOTE = "This names an ion or a part of a molecule, so no structure is drawn."


def class_link(name: str) -> Link | None:
    word = name.lower()
    if _POLYMER.fullmatch(word):
        return Link(name=name, kind="polymer", note="This is a polymer; it has no single structure.")
    if _CLASS.fullmatch(word) or _GENERIC.search(word) or _PLURAL.fullmatch(word):
        return Link(name=name, kind="class", note=_CLASS_NOTE)
    if (_PARTIAL.fullmatch(word) and not (word.endswith("hydrate") and not word.isalpha())) or _SUBSTITUENT.fullmatch(
        word
    ):
        return Link(name=name, kind="class", note=PIECE_NOTE)
    return None
