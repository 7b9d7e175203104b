import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import uk.ac.cam.ch.wwmm.chemicaltagger.ChemistryPOSTagger;
import uk.ac.cam.ch.wwmm.chemicaltagger.ChemistrySentenceParser;

/** Runs ChemicalTagger's whole job on each line of input, and answers each with one line. */
public class TagLines {
    public static void main(String[] arguments) throws Exception {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        ChemistryPOSTagger tagger = ChemistryPOSTagger.getDefaultInstance();
        for (String line; (line = lines.readLine()) != null; ) {
            ChemistrySentenceParser parser = new ChemistrySentenceParser(tagger.runTaggers(line));
            parser.parseTags();
            System.out.println("tagged " + parser.makeXMLDocument().toXML().length());
        }
    }
}
