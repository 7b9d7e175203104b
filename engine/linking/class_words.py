"""Names that stand for no single molecule: classes, polymers, and pieces of names."""

import re

from engine.document import Chemical, Link

# Nouns that name a class when they stand alone or follow only generic words.
_HEADS = (
    "acetal|acid|acrylate|adduct|alcohol|aldehyde|aldimine|aldol|alkali|alkaloid|alkane|alkanol|alkene|alkoxide|alkyne|"
    "allene|amide|amidine|amine|aminal|anhydride|anilide|arene|aromatic|aryne|azide|azole|base|boronate|borate|"
    "bromide|carbamate|carbanion|carbene|carbocation|carbocycle|carbodiimide|carbohydrate|carbonate|carbonyl|"
    "carboxamide|carboxylate|chloride|complex|cuprate|cyanide|cyanohydrin|derivative|diene|dienophile|diol|"
    "disulfide|diyne|enal|enamide|enamine|enoate|enol|enolate|enone|enyne|epoxide|ester|ether|flavonoid|fluoride|"
    "glycol|glycoside|halide|halogen|hemiacetal|heteroarene|heterocycle|hydrazide|hydrazone|hydride|hydrocarbon|"
    "hydroperoxide|hydroxide|imide|imine|iodide|isocyanate|isocyanide|isonitrile|isothiocyanate|ketal|ketimine|ketone|"
    "lactam|lactol|lactone|ligand|lipid|macrocycle|mercaptan|mesylate|metal|nitrile|nitrone|nitroxide|organometallic|protein|nucleoside|nucleotide|"
    "olefin|oxide|oxime|paraffin|peptide|peracid|peroxide|phosphine|phosphite|phosphonate|phosphate|polyol|quinone|"
    "radical|reagent|saccharide|salt|semicarbazone|silane|siloxane|stannane|steroid|sugar|sulfide|sulfonamide|"
    "sulfonate|sulfone|sulfoxide|terpene|terpenoid|thioamide|thioester|thioether|thiol|tosylate|triflate|triol|"
    "trifluoroborate|urethane|ylide|ynone|ynamide|zincate|catalyst|species|electrophile|nucleophile|azine"
)
# Any one of these makes a name generic, whatever else it holds.
_GENERIC = re.compile(
    r"alk(?:yl|oxy|[aey]n[eoy])|(?:(?<![a-z])|o|di|bi|tri|yl)(?:aryl|arene)|(?<![a-z])(?:di)?acyl|organo|heterocycl|"
    r"(?<![a-z])(?:di|tri|poly|per|pseudo)?hal(?:o(?!peri|than)|ide)|substituted|grignard|transition.metal|"
    r"\b(?:derivatives?|analog(?:ue)?s?|compounds|aliphatic|aromatic|unsaturated)\b"
)
_REACTION = re.compile(r"ations?$")
_MODIFIERS = (
    "(?:di|tri|bis-?)(?:boronic|sulfonic|phosphonic|carboxylic)|acid|allylic|amino|azo|benzylic|bicyclic|boronic|carbamic|carbonyl|carboxylic|chiral|conjugated|crown|cyano|"
    "cyclic|acyclic|diazo|diazonium|dicarbonyl|dicarboxylic|enol|fatty|free|homoallylic|hydroxamic|hydroxy|inorganic|"
    "internal|keto|lewis|br[oø]nsted|metal|mineral|mixed|nitro|organic|phenolic|phosphonic|phosphonium|primary|"
    "propargylic|quaternary|schiff|secondary|silyl|sulfinic|sulfonic|sulfonyl|terminal|tertiary|weinreb|wittig|"
    "alkali|amine|phosphine|boronate|sulfonate|"
    "ammonium(?= salt)|(?:bromo|chloro|iodo|fluoro)(?!sulfonyl|carbonyl)|imino|epoxy|active|activated|"
    r"[αβγδ]|alpha|beta|gamma|\d,\d|[nos](?=-(?:oxide|hetero))"
)
_CLASS = re.compile(rf"(?:(?:{_MODIFIERS})[-, ]{{0,2}}){{0,4}}(?:di|tri|bis-?|mono-?)?(?:{_HEADS})(?:s|es)?")
_STEM = (
    "eth|propa|prope|buta|bute|yl|phen|benz|pyr|az|thi|indo|ami[nd]|sulf|phosph|bor[aio]|carb|nitr|chlor|brom|iod|fluor|"
    "ox|hyd|ket|acet|quin|fur|sil|stann|cycl|styr|acid|urea|[di]ien|mycin|anil|phth|piper|coumar|flav|chalc|chrom|ester"
)
_PLURAL = re.compile(
    rf"(?=.*?(?:{_STEM})).*(?:[aeiyo]nes|[io]les|ols|[ai][dt]es|acids|ans|ins|ureas|yls|ethers|esters|hydes)"
)
_POLYMER = re.compile(
    r"(?:co)?poly(?!ol(?!ef)|cycl|hal|sub|unsat|ene|amine|phenol|fluor)[-a-z(\[ ].*|.*(?:polymer|resin)s?|peg[- ]?\d+"
)
# "The ethyl ester" and "the sodium salt" point to a compound without naming it.
_PART = re.compile(
    r"(?!di|bis)(?:[a-z]{1,4}-)?[a-z]+yl (?:ether|ketone|amide)|"
    r"(?:[a-z]{1,4}-)?[a-z]+(?:yl|ene) (?:ester|acetal|ketal)|"
    r"[a-z0-9]+(?: acid)? salt|(?:mono|di|tri)?(?:hydro(?:chlor|brom|iod)ide|hydrate|sodium)|"
    r"amine hydrochloride|"
    r"[a-z]*(?:yl|oxy|ylidene)|(?:meth|phen)ylene|(?:amin|nitr|chlor|brom|iod|fluor|cyan|azid|ox|ket|thi)o|"
    r"ortho|meta|para|.* (?:group|moiety|substituent|ring|ion|anion|cation)s?|"
    r"\S+yl (?:nitrogen|oxygen|carbon|sulfur|proton|hydrogen|atom)s?"
)
_WHOLE_DESPITE_ENDING = re.compile(r"(?:bi|di|ter)(?:phenyl|pyridyl|naphthyl|acetyl|benzyl)|.*(?:fentanyl|carbaryl)")

_PARENT = re.compile(r"[A-Za-z][a-z]*(?:ole|ine|phenol|phene|furan|one|aldehyde|amide|nitrile|oate|rene)|[Pp]henol")

_OWN_GROUPS = "aldehyde alkene alkyne amide amine ester ketone nitrile thiol isocyanate anhydride azide epoxide"
# The row of groups.tsv that each class word stands for.
CLASS_GROUPS = {
    **{word: word for word in _OWN_GROUPS.split()},
    **{"acid": "carboxylic_acid", "carboxylic acid": "carboxylic_acid", "acid chloride": "acyl_halide"},
    **{"alcohol": "hydroxyl", "olefin": "alkene", "acyl chloride": "acyl_halide", "halide": "organohalide"},
    **{"bromide": "organobromine", "iodide": "organoiodine", "sulfonyl chloride": "sulfonyl_halide"},
    **dict.fromkeys(("boronic acid", "boronic ester", "boronate"), "boron"),
}

CLASS = Link(name="", kind="class", note="This names a class of compounds, so no structure is drawn.")
PART = Link(name="", kind="class", note="This names an ion or a part of a molecule, so no structure is drawn.")
POLYMER = Link(name="", kind="polymer", note="This is a polymer; it has no single structure.")


def class_link(name: str) -> Link | None:
    """One of the three nameless links above, or None if the name may be one compound's."""
    word = name.lower()
    if _POLYMER.fullmatch(word):
        return POLYMER
    if _CLASS.fullmatch(word) or (_GENERIC.search(word) and not _REACTION.search(word)) or _PLURAL.fullmatch(word):
        return CLASS
    return PART if _PART.fullmatch(word) and not _WHOLE_DESPITE_ENDING.fullmatch(word) else None


def is_parent_name(name: Chemical) -> bool:
    """Whether a compound's name also serves for its derivatives, as "aniline" and "indole" do."""
    is_ring = name.smiles and "1" in name.smiles and _PARENT.fullmatch(name.text)
    return bool(is_ring) and (name.role != "solvent" or name.text.lower() == "pyridine")


def group_named(phrase: str) -> str | None:
    """The group that a phrase such as "arylboronic acids" ends on."""
    fitting = [word for word in CLASS_GROUPS if phrase.lower().removesuffix("s").endswith(word)]
    return CLASS_GROUPS[max(fitting, key=len)] if fitting else None
