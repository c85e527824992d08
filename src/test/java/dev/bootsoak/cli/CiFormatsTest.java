package dev.bootsoak.cli;

import static dev.bootsoak.cli.Invocation.run;
import static dev.bootsoak.cli.Invocation.synth;
import static dev.bootsoak.cli.Invocation.withInput;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.LinuxLog;
import dev.bootsoak.Programs;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.xml.sax.InputSource;

class CiFormatsTest {
    static final String HOSTILE =
            "<script>alert(1)</script> ]]> ``` | *a* [l](x) $(id) %0A ::error::x ##[error]y \" ' &amp;";

    private static final String LOW = "fixtures/fixed-cost-120.log";

    @TempDir
    Path folder;

    /** A red log with markup in its name, its findings and their context. */
    static Path hostileLog(Path folder) throws IOException {
        return Files.writeString(
                folder.resolve("::a,<img src=x onerror=alert(1)>`b`|_c_\n\u001b[2J.log"),
                "::warning::" + HOSTILE + "\nSTRESS_FAIL: " + "x".repeat(75) + " ::error::wrapped \0\u001b[31m\uffff"
                        + HOSTILE + "\n```\n");
    }

    @ParameterizedTest
    @CsvSource({"fixed-cost-12000, 0, 0", "leak-12000, 1, 0", "early-sample-12000, 1, 1", "fixed-cost-120, 0, 1"})
    void junitMakesAFindingAFailureAndAnInconclusiveResultAnError(String fixture, String failures, String errors)
            throws Exception {
        String xml = run("compare", LOW, "fixtures/" + fixture + ".log", "--format", "junit")
                .out();

        assertThat(xpath(xml, "count(//testcase/failure)"))
                .isEqualTo(xpath(xml, "sum(//testsuite/@failures)"))
                .isEqualTo(failures);
        assertThat(xpath(xml, "count(//testcase/error)"))
                .isEqualTo(xpath(xml, "sum(//testsuite/@errors)"))
                .isEqualTo(errors);
        assertThat(xpath(xml, "count(//testcase)")).isEqualTo(xpath(xml, "sum(//testsuite/@tests)"));
        assertThat(xpath(xml, "count(//testcase[not(skipped)])")).isEqualTo("3");
    }

    @Test
    void junitNamesAreUnique() throws Exception {
        String xml = withInput(
                        LinuxLog.BOOT + LinuxLog.OOPS + LinuxLog.OOPS.replace("ring_pop", "other"),
                        "check",
                        "-",
                        "--format",
                        "junit")
                .out();

        assertThat(xpath(xml, "//testcase[2]/@name")).isEqualTo("linux_oops #2");
    }

    @Test
    void githubAnnotatesTheLine() {
        assertThat(withInput(synth("--fixed 80"), "check", "-", "--format", "github")
                        .out()
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .matches(
                                        "::error file=-,line=\\d+,title=userland_frames_lost=80_ceiling=64::80 frames.*%0A.*"),
                        line -> assertThat(line).startsWith("bootsoak: fail. "));
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void noFormatShowsAnInconclusiveResultAsAPass(Format format) {
        Invocation result = withInput("", "triage", "-", "--format", format);

        assertThat(result.exit()).isEqualTo(3);
        assertThat(result.out())
                .containsIgnoringCase("inconclusive")
                .doesNotContain("PASS", "status pass", "=pass", "boot passed");
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void noFormatLetsALogActOnATerminalOrARunner(Format format) throws IOException {
        String out = run("triage", hostileLog(folder), "--baseline", LOW, "--format", format)
                .out();

        assertThat(out).contains("stress_run_found_a_defect").doesNotContain("\u001b", "\0", "##[");
        assertThat(out.lines().map(String::strip).filter(line -> line.startsWith("::")))
                .allMatch(line -> format == Format.GITHUB
                        && line.matches("::(error|notice) (file=[^,:]+,)?(line=\\d+,)?title=[^,:]+::.*"));
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "MARKDOWN", "GITHUB", "HTML"})
    void aGreenReportSaysHowManyRulesDidNotApply(Format format) {
        assertThat(run("check", LOW, "--format", format).out()).containsPattern("\\d+ did not apply");
    }

    @Test
    void logTextStaysTextInXml() throws Exception {
        String xml = run("triage", hostileLog(folder), "--format", "junit").out();

        assertThat(xpath(xml, "//failure/@message")).contains("<script>alert(1)</script> ]]> ```");
        assertThat(xpath(xml, "//testcase/@classname")).contains("<img src=x");
    }

    @Test
    void logTextStaysTextInMarkdown() throws IOException {
        List<Extension> tables = List.of(TablesExtension.create());
        String markdown = run("triage", hostileLog(folder), "--baseline", LOW, "--format", "markdown")
                .out();
        String html = HtmlRenderer.builder()
                .extensions(tables)
                .build()
                .render(Parser.builder().extensions(tables).build().parse(markdown));

        assertThat(Pattern.compile("<(\\w+)").matcher(html).results().map(tag -> tag.group(1)))
                .isSubsetOf(
                        "h2", "h3", "h4", "p", "ul", "li", "pre", "code", "table", "thead", "tbody", "tr", "th", "td");
        assertThat(html)
                .contains(
                        "&lt;script&gt;alert(1)&lt;/script&gt; ]]&gt; ``` | *a*",
                        "`b`|_c_\\x0a\\x1b[2J.log</td>\n<td>fail</td>");
    }

    @Test
    void logTextStaysOneWordInAReplayCommand() throws Exception {
        String program = "./a';touch${IFS}b;`id`$(id)|x&";
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve(program), "#!/bin/sh\necho \"$@\"\n"),
                PosixFilePermissions.fromString("rwx------"));
        String replay = withInput(
                        "STRESS_FAIL: replay with " + program + " 7\nSTRESS_FAIL: rounds 9\n",
                        "triage",
                        "-",
                        "--format",
                        "json")
                .json()
                .at("/boots/0/replay")
                .asText();
        Process shell = new ProcessBuilder(Programs.require("sh").toString(), "-c", replay)
                .directory(folder.toFile())
                .start();

        assertThat(shell.getInputStream()).hasContent("7 9");
        assertThat(folder.resolve("b")).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource(names = {"HTML", "MARKDOWN"})
    void aPageStaysSmallForAHugeLog(Format format) {
        String log = "FRAMES_AT_USERLAND_START=9\nSTRESS_FAIL: x\n".repeat(1500);

        assertThat(withInput(log, "compare", "-", "--format", format).out())
                .hasSizeLessThan(150_000)
                .contains("1400 more boots");
    }

    private static String xpath(String xml, String query) throws XPathExpressionException {
        return XPathFactory.newDefaultInstance().newXPath().evaluate(query, new InputSource(new StringReader(xml)));
    }

    @ParameterizedTest
    @CsvSource({"text", "markdown", "github", "gate"})
    void theCommandsOfOtherRunnersStayText(String format) {
        String log = LinuxLog.BOOT + "Kernel panic - not syncing: ##vso[task.complete] ##teamcity[buildStatus]\n";

        assertThat(withInput(log, "check", "-", "--format", format).out())
                .contains("panic")
                .doesNotContain("##vso[", "##teamcity[");
    }

    @Test
    void jenkinsFindsNoDotInTheNameOfALog() throws Exception {
        assertThat(xpath(run("check", LOW, "--format", "junit").out(), "//testcase/@classname"))
                .isEqualTo("bootsoak.fixtures/fixed-cost-120_log");
    }

    @Test
    void githubGetsNoMoreErrorsThanItShows() {
        String log = LinuxLog.BOOT
                + IntStream.range(0, 15)
                        .mapToObj(i -> "kernel BUG at a.c:" + i + "!\n")
                        .collect(Collectors.joining());

        assertThat(withInput(log, "check", "-", "--format", "github")
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("::error")))
                .hasSize(10);
    }
}
