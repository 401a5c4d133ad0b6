// The pages of `sweep`, `merge` and `check`.
#include "html/markup.h"
#include "html/pages.h"
#include "report/csv.h"
#include "report/prose.h"
#include "tests/html/pages.h"

#include <regex>

namespace brownout::test {
namespace {

using faults::Outcome;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string fixedCounter = BROWNOUT_SOURCE_DIR "/examples/step_counter_fixed.c";

TEST(Markup, EscapesAllButMarkup) {
  EXPECT_EQ(html::markup("<a>{}{}{}</a>", "<é&\">", html::markup("<br>"), 3).bytes,
            "<a>&lt;é&amp;&quot;&gt;<br>3</a>");
  EXPECT_EQ(html::escaped(std::string("\0\r\x7f\xc2\x85\xef\xbf\xbf\xed\xa0\x80\xe2\x82", 13)),
            R"(\x00\x0d\x7f\u0085\uffff\xed\xa0\x80\xe2\x82)");
  EXPECT_EQ(html::shortened("äöü", 3), "äöü");
  EXPECT_EQ(html::shortened("äöüß", 3), "äö…");
}

TEST(Shares, AreNeverRoundedToNoneOrAll) {
  EXPECT_EQ(report::percent(0, 0), "0.0%");
  EXPECT_EQ(report::percent(1, 10'000), "<0.1%");
  EXPECT_EQ(report::percent(40, 195), "20.5%");
  EXPECT_EQ(report::percent(9'999, 10'000), ">99.9%");
  EXPECT_EQ(report::percent(3, 3), "100.0%");
}

TEST(SweepPage, HasTheVerdictTheLinesAndAReplay) {
  const Scratch scratch;
  cli::CommandLine commandLine({"sweep", stepCounter, "--html", scratch.path("a.html")});
  commandLine.save(commandLine.run({}));
  const std::string page = readFile(scratch.path("a.html"));
  EXPECT_EQ(between(page, "<h1>", "</h1>"), "BUG FOUND at 40 of 195 failure points: 40 wrong.");
  EXPECT_EQ(toneOf(page), "bad");
  EXPECT_THAT(page, HasSubstr("Without faults: exit code 0 after 195 steps"));
  EXPECT_EQ(factOf(page, "Bytes in NVM"), "4");
  EXPECT_EQ(factOf(page, "Checkpoints reached"), "12");
  EXPECT_THAT(between(page, "<tr id=f1l18 class=s", "\n"),
              AllOf(HasSubstr("href=\"#e1\""), HasSubstr("steps = steps + 1;")));
  EXPECT_THAT(page, HasSubstr("<tr id=f1l17><td colspan=1><td>17"));
  EXPECT_THAT(page, HasSubstr("<td><code>steps</code><td><code>4</code><td><code>5</code>"));
  EXPECT_THAT(page, HasSubstr("step_counter_bug.c --fail-at 31</code>"));
}

TEST(SweepPage, IsGreenOnlyIfAllWasTriedAndSomethingIsInNvm) {
  const std::string whole = pageOf({"sweep", fixedCounter});
  EXPECT_EQ(toneOf(whole), "good");
  EXPECT_EQ(factOf(whole, "Coverage"), "complete");
  for (const auto& [option, value, coverage] : {std::tuple{"--sample", "5", "sample"},
                                                {"--shard", "1/2", "shard 1/2"},
                                                {"--shard", "2/2", "shard 2/2"},
                                                {"--opcode", "store", "filtered"}}) {
    const std::string page = pageOf({"sweep", fixedCounter, option, value});
    EXPECT_EQ(toneOf(page), "doubtful");
    EXPECT_EQ(factOf(page, "Coverage"), coverage);
  }
  const std::string stopped = cli::CommandLine({"sweep", stepCounter})
                                  .run({.onProgress = [](uint64_t, uint64_t) { return false; }})
                                  .html();
  EXPECT_EQ(toneOf(stopped), "doubtful");
  EXPECT_EQ(factOf(stopped, "Coverage"), "partial");
  EXPECT_THAT(plotOf(stopped, "timeline"), HasSubstr("fill=\"url(#")) << "what was not swept is hatched";

  const Scratch scratch;
  for (const char* command : {"sweep", "check"}) {
    const std::string page = pageOf({command, scratch.write("a.c", "int main(void) { return 0; }")});
    EXPECT_EQ(toneOf(page), "doubtful");
    EXPECT_THAT(page, HasSubstr("Nothing is in NVM"));
  }
}

TEST(SweepPage, OfMergedShardsIsThatOfOneSweep) {
  const Scratch scratch;
  const Words sweep{"sweep", stepCounter, "--failures", "2"};
  Words merge{"merge"};
  for (const char* shard : {"1/2", "2/2"}) {
    Words words = sweep;
    words.insert(words.end(),
                 {"--shard", shard, "--out", merge.emplace_back(scratch.path(std::string(1, shard[0])))});
    pageOf(words);
  }
  EXPECT_EQ(pageOf(merge), pageOf(sweep));
}

TEST(SweepPage, OfAJournalWithNoTimelineSaysSo) {
  const std::string page = pageOf({"merge", BROWNOUT_SOURCE_DIR "/tests/cli/stored/campaign-1"});
  EXPECT_EQ(toneOf(page), "bad");
  EXPECT_THAT(page,
              AllOf(HasSubstr("does not record at which steps"), Not(HasSubstr("<svg")), HasSubstr("id=e1")));
}

TEST(SweepPage, StaysSmallForAHugeSweep) {
  std::string source;
  for (int line = 1; line <= 50'000; ++line)
    source +=
        fmt::format("  table[{0}] = table[{0}] + {1};\n", line, std::string(line == 5 ? 1'000'000 : 1, '7'));
  const Scratch scratch;
  const std::string file = scratch.write("huge.c", source);
  faults::SweepResult sweep{.golden = {.steps = 1'000'000'000, .checkpoints = 10'000}};
  for (uint32_t i = 0; i < 10'000; ++i) {
    const Outcome outcome = i == 9'999 ? Outcome::Hang : Outcome::Wrong;
    const uint64_t points = i == 9'999 ? 1 : 100'000;
    const faults::SourcePlace place{file, 5 * i + 5, 1, "main"};
    sweep.endings.push_back({.verdict = {.outcome = outcome, .exitCode = i + 1},
                             .points = points,
                             .replay = {"--fail-at", std::to_string(i)},
                             .lines = {{place, points}}});
    sweep.points += points;
    sweep.timeline.add(outcome, i * 100'000, points);
    sweep.golden.checkpointSteps.add(i * 100'000);
  }
  const std::string page = html::page(sweep, {"brownout", {file}});
  EXPECT_LT(page.size(), 450'000U);
  EXPECT_THAT(page, HasSubstr("And 9,800 more endings at 980,000,000 points"));
  EXPECT_THAT(page, HasSubstr("Only the 400 worst of 10,000 lines"));
  EXPECT_THAT(page, HasSubstr("--fail-at 9999<")) << "the one hang is shown";
  EXPECT_THAT(plotOf(page, "timeline"), HasSubstr(">hang<"));
}

TEST(CheckPage, KeepsTheMarksOfAShortWindowApartAndInOrder) {
  const Scratch scratch;
  const std::string bug = "checkpoint(); n++;";
  const std::string wait = "for (int i = 0; i < 9000; i++) checkpoint();";
  for (const std::string& body : {bug + wait, wait + bug}) {
    const std::string plot = plotOf(
        pageOf({"check",
                scratch.write("a.c", withPrelude("NVM int n; int main(void) { " + body + " return n; }"))}),
        "timeline");
    const std::regex markInFirstRow(R"(d="M([\d.]+) 45m)");
    std::vector<double> places;
    for (std::sregex_iterator mark(plot.begin(), plot.end(), markInFirstRow), end; mark != end; ++mark)
      places.push_back(std::stod(mark->str(1)));
    ASSERT_EQ(places.size(), 4U);
    for (size_t i = 1; i < places.size(); ++i)
      EXPECT_NEAR(places[i] - places[i - 1], 11, 0.2);
    EXPECT_GE(places.front(), 156);
    EXPECT_LE(places.back(), 716);
  }
}

TEST(CheckPage, ExplainsAFinding) {
  const std::string page = pageOf({"check", stepCounter});
  EXPECT_EQ(between(page, "<h1>", "</h1>"), "BUG FOUND: 1 finding.");
  EXPECT_THAT(between(page, "<details id=e1 open>", "</details>"),
              AllOf(HasSubstr("<td>checkpoint<td><a href=\"#f1l16\">"),
                    HasSubstr("<td>read<td><a href=\"#f1l18\">"),
                    HasSubstr("Expected <code>0</code>, but the replay sees <code>1</code>"),
                    HasSubstr("--fail-at 31")));
  EXPECT_THAT(page, HasSubstr("<tr id=f1l18 class=s4>"));
  EXPECT_THAT(plotOf(page, "timeline"), HasSubstr(">1. steps<"));
}

TEST(Pages, NumberLinesAsTheCompilerDoes) {
  const Scratch scratch;
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const std::string source =
        fmt::format("\xef\xbb\xbf#include <brownout.h>{0}NVM int n;{0}int main(void) {{{0}"
                    "checkpoint();{0}return ++n;{0}}}",
                    end);
    const std::string page = pageOf({"check", scratch.write("a.c", source)});
    EXPECT_THAT(page, AllOf(HasSubstr("<td>1<td>#include"), HasSubstr("<td>5<td>return ++n;\n"),
                            HasSubstr("f1l5 class=s4")));
  }
}

TEST(Reports, KeepAnyBytesAsTextInCsvAndInReplays) {
  EXPECT_EQ(report::csvCell(std::string("=\"é\",\0\xff\x1b\r\n", 11)), R"("'=""é"",\x00\xff\x1b)"
                                                                       "\r\n\"");
  const Words words{"printf", "[%s]", hostile, "a\nb\\", "$(false) `false`"};
  const std::string command = report::shellCommand(words);
  EXPECT_EQ(report::printable(command, ""), command);
  EXPECT_EQ(execute({"/bin/bash", "-c", command}).out, "[" + hostile + "][a\nb\\][$(false) `false`]");
}

TEST(Pages, HoldNoOtherFileAndNoFolderThatWasNotTyped) {
  const Scratch scratch;
  const std::string key = scratch.write("private/key", "SECRET\nSECRET\n");
  create_symlink(std::filesystem::path(key), scratch.path("private/key.c"));
  const std::string header = scratch.write("private/shared.h", "// A header.\n// Its second line.\n");
  for (const std::string& named : {key, key + ".c", header})
    for (const char* command : {"sweep", "check"}) {
      const std::string source =
          fmt::format("#include <brownout.h>\n#line 1 \"{}\"\n"
                      "NVM int n;\nint main(void) {{ checkpoint(); return 1 / (2 - ++n); }}\n",
                      named);
      const std::string page = pageOf({command, scratch.write("program/a.c", source)});
      EXPECT_THAT(page,
                  AllOf(Not(HasSubstr("SECRET")), Not(HasSubstr("private")), Not(HasSubstr("/opt/secret")),
                        HasSubstr("division by zero"), HasSubstr("<code>brownout run ")));
      EXPECT_THAT(page, HasSubstr(named == header ? "Its second line" : "The text is left out"));
    }
}

} // namespace
} // namespace brownout::test
