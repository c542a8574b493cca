package dev.howard.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.examples.Example;
import dev.howard.model.Objective;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** The charts and their controls. */
final class InBrowser extends Browser {
    @Test
    void sliderAlternatesEvaluationAndImprovement() {
        open(Pages.example("jacks-car-rental"));
        WebElement slider = browser.findElement(By.id("step"));
        slider.sendKeys(Keys.HOME);
        List<String> changes = new ArrayList<>();
        for (int step = 0; step < 10; step++) {
            Map<String, Object> before = Map.of("policy", picture("policy"), "value", picture("value"));
            slider.sendKeys(Keys.ARROW_RIGHT);
            String caption = text("#caption");
            assertThat(caption)
                    .startsWith("Round " + (1 + step / 2) + (step % 2 == 0 ? ", evaluation" : ", improvement"));
            assertThat(picture("value").equals(before.get("value"))).as(caption).isEqualTo(step % 2 == 1);
            if (step % 2 == 1) {
                assertThat(picture("policy").equals(before.get("policy")))
                        .as(caption)
                        .isEqualTo(step == 9);
                changes.add(caption.replaceAll(".*: (\\d+)\\.$", "$1"));
            }
        }
        assertThat(changes.subList(0, 4)).containsExactly("318", "272", "79", "8");
        assertThat(changes.get(4)).contains("stable");
    }

    @Test
    void searchFindsAState() {
        open(Pages.example("jacks-car-rental"));
        browser.findElement(By.cssSelector("#tables input")).sendKeys("(20,20)");
        assertThat(text("#tables tbody")).startsWith("(20,20) 20 20 0 636.989").hasLineCount(1);
    }

    @Test
    void aHostileNameShowsAsText() {
        open(Pages.hostile());
        // Over the first bar, for its tooltip.
        new Actions(browser)
                .moveToElement(browser.findElement(By.id("value")), -100, 0)
                .perform();
        assertThat(browser.findElement(By.id("value")).getDomProperty("textContent"))
                .contains("action: " + Pages.HOSTILE);
        assertThat(browser.findElements(By.cssSelector("#tables td")))
                .map(WebElement::getText)
                .contains(Pages.HOSTILE, "<!--<script>", "{{title}}");
        assertThat(text("h1")).isEqualTo(Pages.HOSTILE);
        assertThat(text("dl")).contains(Pages.HOSTILE);
        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    }

    @Test
    void aThirdVariableHasASlider() {
        open(Pages.lattice(3, 8, ""));
        Object before = picture("value");
        browser.findElement(By.cssSelector("#slices input")).sendKeys(Keys.ARROW_RIGHT);
        assertThat(text("#slices output")).isEqualTo("1");
        assertThat(picture("value").equals(before)).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void everyExampleDrawsItsFirstSteps(Example example) {
        open(Pages.example(example.title()));
        browser.findElement(By.id("step")).sendKeys(Keys.HOME, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertThat(text("#caption")).startsWith("Round 1, improvement");
    }

    @Test
    void aComparisonLeadsWithTheLossAndDrawsBothPolicies() {
        open(Pages.comparison("maintenance", Long.MAX_VALUE));
        assertThat(text("#headline")).contains("the policy 'uniform' loses", "Change this first: in '");
        assertThat(texts("#policy-title, #best-title"))
                .containsExactly("Today's policy: uniform, which mixes its actions", "The best policy");
        assertThat(text("#policy-legend")).contains("mixed");
        assertThat(
                        browser.executeScript(
                                "return echarts.getInstanceByDom(byId('policy')).getOption().series.flatMap(s => s.data).length === across.at.length"))
                .isEqualTo(true);
        assertThat(texts(".warning")).isEmpty();
    }

    @Test
    void aComparisonThatStoppedEarlyWarns() {
        open(Pages.comparison("jacks-car-rental", 2));
        assertThat(text(".warning")).contains("round limit");
        assertThat(text("#best-title")).isEqualTo("The best policy found so far");
    }

    @Test
    void aListBecomesVariablesAndTheScaleFitsTheActions() {
        open(Pages.example("inventory", Map.of("leadTime", "3")));
        assertThat(browser.executeScript("return data.axes.map(axis => axis.name).sort().join()"))
                .isEqualTo("due 1,due 2,onHand");
        assertThat(texts("#slices label")).hasSize(1);
        Object most = browser.executeScript("return Math.max(...data.answer.action.map(amount))");
        assertThat(text("#policy-legend .scale").split("\\s+")).containsExactly("0", most.toString());
    }

    @Test
    void theLastFrameSaysWhereActionsTie() {
        open(Pages.example("gambler"));
        assertThat(text("#caption")).contains("stable policy", "the two actions tie");
    }

    @Test
    void oneGainIsOneValue() {
        open(Pages.example("jacks-car-rental", Objective.average()));
        assertThat(text("#value-title")).matches("Values: [\\d.]+ in every state. Shown is the bias");
    }

    @Test
    void ticksTellCloseValuesApart() {
        open(Pages.example("maintenance", Objective.discounted(0.9999)));
        Object ticks = browser.executeScript(
                "return echarts.getInstanceByDom(byId('value')).getModel().getComponent('yAxis').axis.getViewLabels().map(tick => tick.formattedLabel)");
        assertThat(ticks)
                .asInstanceOf(InstanceOfAssertFactories.LIST)
                .hasSizeGreaterThan(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void aHorizonHasASliderOverItsSteps() {
        open(Pages.example("jacks-car-rental", Objective.total().within(20)));
        assertThat(text("#policy-title")).isEqualTo("First of 20 steps");
        Object first = picture("policy");
        find("#step").sendKeys(Keys.END);
        assertThat(text("#policy-title")).isEqualTo("Step 20 of 20");
        assertThat(picture("policy").equals(first)).isFalse();
    }

    @Test
    void afterComingBackTheControlsMatchTheCharts() {
        open(Pages.lattice(3, 8, ""));
        find("#step").sendKeys(Keys.HOME);
        find("#slices input").sendKeys(Keys.END);
        browser.get("about:blank");
        browser.navigate().back();
        assertThat(text("#slices output")).isEqualTo(find("#slices input").getDomProperty("value"));
        assertThat(text("#caption").startsWith("The first policy"))
                .isEqualTo(find("#step").getDomProperty("value").equals("0"));
    }

    @Test
    void longActionNamesGetALegendThatTellsThemApart() {
        open(Pages.lattice(2, 30, " the pump by the north gate, after inspection"));
        assertThat(texts("#policy-legend span:not(:last-child)"))
                .hasSize(2)
                .doesNotHaveDuplicates()
                .allMatch(item -> item.matches("#\\d: \\w+ the pump by the north gate, after inspection"));
    }

    @Test
    void startGoalAndHazardDiffer() {
        open(Pages.example("slippery-grid"));
        assertThat(texts("#policy-legend span")).contains("hazard", "goal").doesNotContain("start");
        assertThat(browser.executeScript("return Object.values(data.endings).map(ending => ending.kind)"))
                .asInstanceOf(InstanceOfAssertFactories.LIST)
                .contains("goal", "hazard");
        open(Pages.example("maintenance"));
        assertThat(texts("#policy-legend span")).contains("start");
    }

    @Test
    void theKeyboardWalksOverAChart() {
        open(Pages.example("jacks-car-rental"));
        find("#policy").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_UP, Keys.ARROW_UP);
        assertThat(text("#readout")).startsWith("second: 1, first: 2, action: 0, value: 4");
    }

    @Test
    void theThemeFollowsTheSystem() {
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
        open(Pages.example("three-state"));
        assertThat(find("body").getCssValue("background-color")).startsWith("rgba(18, 22, 28");
    }

    @Test
    void oneRoundHasNoChartOfItsError() {
        open(Pages.example("three-state", Objective.total().within(1)));
        assertThat(find("#rounds-panel").isDisplayed()).isFalse();
    }
}
