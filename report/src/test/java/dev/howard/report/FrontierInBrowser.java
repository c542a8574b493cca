package dev.howard.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.analyze.Frontier;
import dev.howard.io.data.Findings;
import dev.howard.io.data.FrontierFindings;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Direction;
import dev.howard.solve.Solver;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;

/**
 * One state, whose actions earn 1, 3 and 4 and spend 0, 100 and 400. At a discount of 0.5 each sum is twice that, so the ratios
 * are 200 / 4 and 600 / 2.
 */
final class FrontierInBrowser extends Browser {
    private void open(String value, String against, Direction direction, int most) {
        Mdp<String, String> mdp = Mdp.<String, String>builder()
                .add("ill", "wait", "ill", 1, 1)
                .add("ill", "pill", "ill", 1, 3)
                .add("ill", "ward", "ill", 1, 4)
                .build()
                .withNamedRewards(against, new double[] {0, 100, 400});
        Frontier<String, String> frontier =
                Frontier.of(Solver.of(mdp, Objective.discounted(0.5)), against, direction, List.of(), most);
        Findings findings = FrontierFindings.of(frontier, against, direction, Map.of(), List.of());
        open(new FrontierReport("care", frontier, findings, value, against)::save);
    }

    @Test
    void itSaysHowToChooseAndListsTheRatios() {
        open("qaly", "spend", Direction.MINIMIZE, 50);
        assertThat(text("#headline"))
                .startsWith("Choose by what one unit more of qaly is worth to you in spend")
                .contains("below 50, take point 1 (qaly 2, spend 0)", "above 300, take point 3 (qaly 8, spend 800)");
        assertThat(texts("#tables th")).startsWith("point", "qaly", "spend", "ratio");
        assertThat(texts("#tables td:nth-child(4)")).containsExactly("-", "50", "300");
        assertThat(texts("#tables section + section td:last-child")).containsExactly("wait", "pill", "ward");
    }

    @Test
    void aPartOfTheFrontierSaysSo() {
        open("qaly", "spend", Direction.MINIMIZE, 2);
        assertThat(text("#headline")).startsWith("Among the policies listed").contains("below 133.33");
        assertThat(text(".note")).contains("more efficient policies");
    }

    @Test
    void onePolicyMayBeBestInBoth() {
        open("qaly", "sales", Direction.MAXIMIZE, 50);
        assertThat(text("#headline")).startsWith("Take point 1 (qaly 8, sales 800)");
    }

    @Test
    void theChartCanBeReadInTheDarkOnAPhoneAndAloud() {
        beAPhone();
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
        open("qaly", "spend", Direction.MINIMIZE, 50);
        assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                .isEqualTo(390L);
        assertThat(find(".wide").isDisplayed()).isFalse();
        WebElement tick = find(".narrow text");
        assertThat(tick.getSize().height).isGreaterThanOrEqualTo(13);
        assertThat(tick.getCssValue("fill")).isEqualTo("rgb(228, 232, 238)");
        assertThat(find(".narrow rect").getCssValue("fill")).isEqualTo("none");
        assertThat(find(".narrow svg").getAccessibleName()).isEqualTo("The efficient policies: qaly against spend");
        assertThat(find(".narrow desc").getDomProperty("textContent"))
                .isEqualTo("A line from point 1 (qaly 2, spend 0) to point 3 (qaly 8, spend 800).");
    }

    @Test
    void aHostileNameShowsAsText() {
        open("<img src=x>{{title}}", Pages.HOSTILE, Direction.MINIMIZE, 50);
        assertThat(text("#headline")).contains("<img src=x>{{title}}", Pages.HOSTILE);
        assertThat(texts(".wide text")).contains("<img src=x>{{title}}");
        assertThat(texts("#tables th")).contains(Pages.HOSTILE);
        assertThat(texts("img")).isEmpty();
    }
}
