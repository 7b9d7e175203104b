"""Action phrases, which the paper takes from ChemicalTagger."""

import re

# The paper's Table 2, less degassing, which comes before a reaction, and with the ways of starting a quench.
WORK_UP = re.compile(
    r"\b(?:concentrat(?:ed(?! (?:aq|hydro|sul|HCl|H2S|ammon|nitric|sol))|ing|ion(?= (?:in|under|of the|and|gave)|,))|"
    r"evaporat\w+|(?<![-\w])(?<!oven )(?<!flame )dri?(?:ed|ying)(?=,|\.| (?:over|with|on|in|under|at|by|using|and|\())|"
    r"extract(?:ed|ing|ion)|filt(?:ered|ering|rated|ration)|partition\w*|purif\w+|recovered|decanted|centrifug\w+|"
    r"(?<!ice was )(?<!bath was )(?<!bath is )(?<!bath )(?<!cooling was )remov(?:ed|al|ing|e)|"
    r"(?<!layer )(?<!gas )chromatograph\w+|(?:re)?crystalli[sz]\w+|triturat\w+|separat(?:ed|ion)|collected|distill\w+|"
    r"wash(?:ed|ing)|worked up|work-?up|"
    r"quench\w*|dilut(?:ed|ion)|poured|acidified|basified|neutrali[sz]\w+|adjust\w*|taken (?:up|into))\b",
    re.IGNORECASE,
)
REACT = re.compile(
    r"\b(?:stir\w*|heat\w*|reflux\w*|react(?:ed|ing)?|irradiat\w+|microwaved|hydrogenated|shaken|agitated|warm\w*|kept|"
    r"left|allowed|maintained|(?:reaction|addition) was (?:carried|performed|conducted|continued)|"
    r"\d ?(?:h|hrs?|hours?|days?)|overnight)\b",
    re.IGNORECASE,
)
ADD = re.compile(r"\b(?:add(?:ed|ing|ition)?|treated|charged|introduced)\b", re.IGNORECASE)
MOLES = re.compile(r"\d ?(?:[mμu]?mole?s?(?! ?/)|eq(?:uiv)?)\b")
# Whatever stands just before a product.
YIELD = re.compile(
    r"\b(?:giv(?:e|es|ing)|gave|afford(?:ed|ing|s)?|yield(?:ed|ing|s)?|obtain(?:ing)?|provid(?:e|ed|es|ing)|furnish\w*|"
    r"produc(?:e|ed|ing)|get|leav(?:e|ing)|deliver\w*|prepare|result(?:ed|ing|s) in|"
    r"(?:was|were|is|are) obtained)[:,]? ?\Z"
)
