package dev.howard.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
    /** Sutton and Barto's figure 4.2 has five policies. */
    @Test
    void jacksSliderHoldsTheTextbooksRounds() {
        String page = Pages.example("jacks-car-rental").html();
        assertThat(Pattern.compile("\"changes\":(\\d+)").matcher(page).results().map(found -> found.group(1)))
                .containsExactly("318", "272", "79", "8", "0");
        assertThat(page).contains("421.414", "636.989").doesNotContain("What this report leaves out");
    }

    @Test
    void namesNeverBecomeMarkup() {
        assertThat(Pages.hostile().html()).doesNotContain("<img src=x", "<!--<script>");
    }

    @ParameterizedTest
    @CsvSource({"1,1000000,0", "2,1000,0", "6,7,0", "2,140,200"})
    void staysUnderFiveMegabytesAndSaysWhatItLeftOut(int variables, int levels, int padding) {
        String page = Pages.lattice(variables, levels, "<".repeat(padding)).html();
        assertThat(Script.bytes(page)).isLessThan(5_000_000);
        assertThat(page).contains("holds, and searches, the first", padding > 0 ? "cuts names" : "The charts draw");
    }
}
