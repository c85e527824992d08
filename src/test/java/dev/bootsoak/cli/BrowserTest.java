package dev.bootsoak.cli;

import static dev.bootsoak.cli.Invocation.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Programs;
import dev.bootsoak.leaks.SampledLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The HTML report in real Chromium. Screenshots go to target/screenshots. */
class BrowserTest {
    private static final double READABLE_CONTRAST = 4.5;
    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Programs.require("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-sync",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--host-resolver-rules=MAP * ~NOTFOUND");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Programs.require("chromedriver").toFile())
                        .build(),
                options);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.quit();
        }
    }

    @ParameterizedTest
    @CsvSource({"light, 900", "dark, 900", "light, 360", "dark, 360"})
    void itReadsWellInBothSchemesAndAtPhoneWidth(String scheme, int width) throws IOException {
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 1500, "deviceScaleFactor", 1, "mobile", false));
        openSoak();
        assertThat(browser.findElement(By.tagName("h1")).getText())
                .isEqualTo("FAIL a leak of 1 frame every 396 rounds");
        Path screenshots = Files.createDirectories(Path.of("target/screenshots"));
        Files.write(screenshots.resolve(scheme + "-" + width + ".png"), browser.getScreenshotAs(OutputType.BYTES));
        double page = luminance(browser.findElement(By.tagName("body")).getCssValue("background-color"));

        assertThat(page > 0.5).isEqualTo(scheme.equals("light"));
        assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(width);
        for (WebElement text : browser.findElements(By.cssSelector("h1, h1 span, a, pre, td, .results span"))) {
            double ink = luminance(text.getCssValue("color"));
            assertThat((Math.max(ink, page) + 0.05) / (Math.min(ink, page) + 0.05))
                    .isGreaterThan(READABLE_CONTRAST);
        }
    }

    @Test
    void thePlotPutsALeakAboveTheToleranceAndBelowTheCeiling() throws IOException {
        openSoak();
        List<WebElement> points = browser.findElements(By.tagName("circle"));

        assertThat(points).hasSize(2);
        assertThat(points.get(1).getRect().getY())
                .isLessThan(browser.findElement(By.className("band")).getRect().getY())
                .isGreaterThan(
                        browser.findElement(By.className("ceiling")).getRect().getY());
        assertThat(browser.findElements(By.cssSelector("details[open] li.reached")))
                .hasSize(13);
        assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    @Test
    void theKeyboardReachesAFindingsExcerpt() throws IOException {
        openSoak();
        new Actions(browser).sendKeys(Keys.TAB, Keys.TAB, Keys.ENTER, Keys.TAB).perform();

        assertThat(browser.switchTo().activeElement().getText()).contains("| [MM] FRAMES_AT_USERLAND_DONE=");
    }

    @Test
    void logTextStaysText() throws IOException {
        open("triage", CiFormatsTest.hostileLog(folder), "--baseline=fixtures/fixed-cost-120.log");

        assertThat(browser.findElements(By.cssSelector("script, img"))).isEmpty();
        assertThat(browser.findElement(By.tagName("main")).getText())
                .contains("<script>alert(1)</script> ]]>", "<img src=x", "&amp;");
    }

    @ParameterizedTest
    @ValueSource(ints = {900, 360})
    void eachCounterThatMovedHasAPlotWithItsFitFromItsOnset(int width) throws IOException {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 1500, "deviceScaleFactor", 1, "mobile", false));
        String log = new SampledLog()
                .cache("<b>late</b>", i -> 40L * Math.max(0, i - 6))
                .cache("saw", i -> 50L * (i % 3))
                .cache("flat", i -> 9)
                .marked(13);
        open("leaks", Files.writeString(folder.resolve("samples.log"), log));
        List<WebElement> plots = browser.findElements(By.cssSelector(".counters figure"));
        assertThat(plots)
                .extracting(plot -> plot.findElement(By.tagName("h3")).getText())
                .containsExactly("<b>late</b> leak", "saw bounded");
        List<WebElement> points = plots.get(0).findElements(By.tagName("circle"));
        int onset = points.get(6).getRect().getX() + points.get(6).getRect().getWidth() / 2;
        assertThat(Stream.of("onset", "fit")
                        .map(part -> plots.get(0)
                                .findElement(By.className(part))
                                .getRect()
                                .getX()))
                .allMatch(x -> Math.abs(x - onset) <= 3);
        assertThat(plots.get(1).findElements(By.className("fit"))).isEmpty();
        assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(width);
    }

    @Test
    void aHistoryMarksItsStepBetweenTheTwoBuilds() throws IOException {
        Builds builds = new Builds(folder);
        open(
                "history",
                builds.report("a", 20, 20, ""),
                builds.report("b", 21, 21, ""),
                builds.report("c", 45, 45, ""),
                builds.report("d", 44, 44, ""));
        List<WebElement> points = browser.findElements(By.tagName("circle"));
        assertThat(browser.findElement(By.className("step")).getRect().getX())
                .isBetween(
                        points.get(1).getRect().getX(), points.get(2).getRect().getX());
        assertThat(browser.findElement(By.tagName("pre")).getText()).isEqualTo("git bisect start c-c c-b");
    }

    @ParameterizedTest
    @ValueSource(ints = {900, 360})
    void aClickSelectsTheWholeOopsAsTheLogHasIt(int width) throws IOException {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 1700, "deviceScaleFactor", 1, "mobile", false));
        openCrash();
        Path screenshots = Files.createDirectories(Path.of("target/screenshots"));
        Files.write(screenshots.resolve("crash-" + width + ".png"), browser.getScreenshotAs(OutputType.BYTES));
        browser.findElement(By.className("whole")).click();

        assertThat((String) browser.executeScript("return getSelection().toString()"))
                .isEqualToIgnoringNewLines(WholeReportTest.OOPS)
                .hasLineCount(13);
        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
        assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(width);
    }

    @Test
    void aSymptomSitsUnderItsCause() throws IOException {
        openCrash();
        WebElement cause = browser.findElement(By.id("result-1"));
        WebElement symptom = cause.findElement(By.tagName("h4"));

        assertThat(cause.findElement(By.tagName("h3")).getText()).startsWith("linux_oops");
        assertThat(symptom.getText()).startsWith("SYMPTOM linux_panic");
        assertThat(symptom.getRect().getX()).isGreaterThan(cause.getRect().getX());
        assertThat(browser.findElement(By.cssSelector(".results .results a")).getText())
                .isEqualTo("linux_panic");
    }

    @Test
    void phasesAreGreenOnlyIfTheBootPassedAndEndInItsCrash() throws IOException {
        open("check", "fixtures/linux/clean-120.log");
        String green = browser.findElement(By.className("pass")).getCssValue("color");
        assertThat(browser.findElement(By.className("reached")).getCssValue("border-top-color"))
                .isEqualTo(green);

        openCrash();
        String red = browser.findElement(By.className("fail")).getCssValue("color");
        List<WebElement> steps = browser.findElements(By.cssSelector(".timeline li:not(.absent)"));
        WebElement last = steps.get(steps.size() - 1);
        assertThat(steps)
                .hasSizeGreaterThan(1)
                .noneMatch(step -> step.getCssValue("border-top-color").equals(green));
        assertThat(last.getText()).isEqualTo("linux_oops\nfailed at line 3");
        assertThat(last.getCssValue("border-top-color")).isEqualTo(red);
    }

    private void openCrash() throws IOException {
        String log = WholeReportTest.START + WholeReportTest.OOPS + WholeReportTest.PANIC;
        open("check", Files.writeString(folder.resolve("crash.log"), log));
    }

    private void openSoak() throws IOException {
        open("compare", "fixtures/fixed-cost-120.log", "fixtures/leak-12000.log", "fixtures/early-sample-12000.log");
    }

    private void open(Object... args) throws IOException {
        Path page = folder.resolve("report.html");
        Files.writeString(
                page,
                run(Stream.concat(Stream.of(args), Stream.of("--format=html")).toArray())
                        .out());
        browser.get(page.toUri().toString());
    }

    /** WCAG's relative luminance of a colour as the browser gives it. */
    private static double luminance(String colour) {
        double[] channels = Pattern.compile("\\d+")
                .matcher(colour)
                .results()
                .mapToDouble(channel -> Integer.parseInt(channel.group()) / 255.0)
                .map(value -> value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4))
                .toArray();
        return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2];
    }
}
