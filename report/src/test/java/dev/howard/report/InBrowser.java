package dev.howard.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.examples.Example;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Drives reports in Chromium. It runs under the profile {@code browser} alone. */
class InBrowser {
    private static final Pattern REQUEST =
            Pattern.compile("Network\\.requestWillBeSent\".*\"url\":\"(?!data:)([^\"]*)");

    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        // Named outright, or Selenium would try to download one.
        File driver = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(place -> new File(place, "chromedriver"))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("install Chromium, and put chromedriver on the PATH"));
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        ChromeOptions options = new ChromeOptions()
                .addArguments("--headless", "--disable-gpu", "--window-size=1200,1400", "--no-first-run")
                .addArguments("--disable-quic", "--disable-background-networking", "--disable-component-update")
                .addArguments("--disable-sync")
                .addArguments(System.getProperty("user.name").equals("root") ? List.of("--no-sandbox") : List.of());
        options.setCapability("goog:loggingPrefs", logs);
        browser = new ChromeDriver(
                new ChromeDriverService.Builder().usingDriverExecutable(driver).build(), options);
        browser.get("about:blank");
        browser.manage().logs().get(LogType.PERFORMANCE);
    }

    @AfterAll
    static void stop() {
        browser.quit();
    }

    @AfterEach
    void askedForNothingButThePageAndLoggedNothing() {
        assertThat(browser.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
                        .flatMap(entry -> REQUEST.matcher(entry.getMessage()).results())
                        .map(found -> found.group(1)))
                .containsExactly(folder.resolve("report.html").toUri().toString());
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }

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
        browser.findElement(By.cssSelector("input[type=search]")).sendKeys("(20,20)");
        assertThat(text("tbody")).startsWith("(20,20) 20 20 0 636.989").hasLineCount(1);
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
        assertThat(browser.findElements(By.cssSelector("td")))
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

    private void open(Report report) {
        Path file = folder.resolve("report.html");
        report.save(file);
        browser.get(file.toUri().toString());
    }

    private static String text(String selector) {
        return browser.findElement(By.cssSelector(selector)).getText();
    }

    private static Object picture(String chart) {
        return browser.executeScript(
                "return echarts.getInstanceByDom(document.getElementById(arguments[0])).getDataURL()", chart);
    }
}
