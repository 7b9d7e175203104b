"""ChemicalTagger, from Debian's libchemicaltagger-java, as a command that tags a line at a time."""

import os
import subprocess
from pathlib import Path

_JARS = Path("/usr/share/java")
# Its jar names no class path.
_NEEDED = (
    "chemicalTagger oscar4-*[a-z] opsin-core opennlp-tools maxent antlr4-runtime xom jaxen jregex automaton guava "
    "icu4j jsoup commons-io commons-lang commons-lang3 commons-math log4j-api log4j-core log4j-over-slf4j "
    "slf4j-api slf4j-nop woodstox-core stax2-api xercesImpl"
)


def chemical_tagger(scratch: Path) -> list[str]:
    if not (_JARS / "chemicalTagger.jar").exists():
        raise SystemExit("ChemicalTagger is not installed: apt-get install libchemicaltagger-java default-jdk-headless")
    jars = [str(jar) for name in _NEEDED.split() for jar in sorted(_JARS.glob(f"{name}.jar"))]
    class_path = os.pathsep.join([str(scratch), *jars])
    subprocess.run(["javac", "-cp", class_path, "-d", scratch, Path(__file__).with_name("TagLines.java")], check=True)
    return ["java", "-cp", class_path, "TagLines"]
