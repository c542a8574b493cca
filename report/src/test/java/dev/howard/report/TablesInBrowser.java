package dev.howard.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

final class TablesInBrowser extends Browser {
    private static List<String> found(String query) {
        find("#tables input").clear();
        find("#tables input").sendKeys(query);
        return texts("#tables td:first-child");
    }

    /** Sutton and Barto's figure 4.2 runs from 420 in the empty corner to 612, or with full tails 637, in the full one. */
    @Test
    void aHeaderSortsTheRows() {
        open(Pages.example("jacks-car-rental"));
        WebElement value = find("#tables th:nth-child(5) button");
        value.click();
        assertThat(text("#tables td")).isEqualTo("(0,0)");
        value.click();
        assertThat(text("#tables td")).isEqualTo("(20,20)");
    }

    @Test
    void aSearchFindsJustItsRow() {
        open(Pages.example("jacks-car-rental"));
        assertThat(found("(20, 0)")).containsExactly("(20,0)");
        assertThat(found("636.99")).containsExactly("(20,20)");
        open(Pages.example("inventory", Map.of("leadTime", "3")));
        assertThat(found("[4 5]")).isNotEmpty().allMatch(state -> state.endsWith(",[4 5])"));
    }

    @Test
    void aPhoneGetsWholeWordsAndWholeScales() {
        beAPhone();
        open(Pages.example("jacks-car-rental"));
        assertThat(find("#tables tbody tr").getSize().height).isLessThan(40);
        assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                .isEqualTo(390L);
        assertThat(text("#value-legend .scale").split("\\s+")).containsExactly("421", "637");
    }

    @Test
    void printHasAllRowsAndNamesItsSlice() {
        open(Pages.lattice(3, 8, ""));
        browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
        browser.executeScript("dispatchEvent(new Event('beforeprint'))");
        assertThat(text("#tables .count")).isEqualTo("512 of 512 rows");
        assertThat(text("#slices label")).matches("[abc]\\s*0");
    }

    @Test
    void theTableOfTheChartsFollowsTheSlider() {
        open(Pages.example("jacks-car-rental"));
        find("summary").click();
        find("#step").sendKeys(Keys.HOME, Keys.ARROW_RIGHT);
        assertThat(
                        browser.executeScript(
                                "return new Set([...document.querySelectorAll('#drawn td:nth-child(3)')].map(cell => cell.textContent)).size"))
                .isEqualTo(1L);
        assertThat(text("#drawn tbody tr")).startsWith("0 0 0 407.");
    }
}
