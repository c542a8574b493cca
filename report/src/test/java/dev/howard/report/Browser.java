package dev.howard.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Drives reports in Chromium. Its tests run under the profile {@code browser} alone. */
abstract class Browser {
    private static final Pattern REQUEST =
            Pattern.compile("Network\\.requestWillBeSent\".*\"url\":\"(?!data:)([^\"]*)");

    static ChromeDriver browser;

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
    void beADesktopAgain() {
        browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of());
    }

    @AfterEach
    void askedForNothingButThePageAndLoggedNothing() {
        assertThat(browser.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
                        .flatMap(entry -> REQUEST.matcher(entry.getMessage()).results())
                        .map(found -> found.group(1))
                        .distinct())
                .containsExactly(folder.resolve("report.html").toUri().toString());
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }

    void open(Report report) {
        open(report::save);
    }

    void open(Consumer<Path> writer) {
        Path file = folder.resolve("report.html");
        writer.accept(file);
        browser.get(file.toUri().toString());
    }

    static String text(String selector) {
        return browser.findElement(By.cssSelector(selector)).getText();
    }

    static Object picture(String chart) {
        return browser.executeScript(
                "return echarts.getInstanceByDom(document.getElementById(arguments[0])).getDataURL()", chart);
    }

    static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    static List<String> texts(String selector) {
        return browser.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }

    static void beAPhone() {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", true));
    }
}
