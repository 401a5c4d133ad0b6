// Long campaigns: journals, interruptions, shards and exports.
#include "tests/cli/run_command.h"

#include <gmock/gmock.h>
#include <llvm/Support/Program.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <thread>

namespace brownout::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

const Words flips{BROWNOUT_SOURCE_DIR "/examples/tasks_bug.c", "--faults", "register", "--json"};

class Campaign : public testing::Test {
protected:
  [[nodiscard]] std::string folder(const std::string& name) const { return scratch.path(name); }
  /// Empty until the sweep has made it.
  [[nodiscard]] std::string journal(const std::string& name) const {
    const std::filesystem::path file = scratch.path(name + "/journal");
    return exists(file) ? readFile(file) : "";
  }

  /// Sends a signal once the journal holds some parts, and gives what was printed.
  Finished interrupt(const Words& arguments, int signal) {
    Words words{BROWNOUT_PROGRAM, "sweep"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const std::string out = scratch.path("out.txt");
    std::filesystem::remove(out);
    const size_t before = journal("out").size();
    const llvm::sys::ProcessInfo process =
        llvm::sys::ExecuteNoWait(words[0], std::vector<llvm::StringRef>(words.begin(), words.end()),
                                 std::nullopt, {llvm::StringRef(), out, llvm::StringRef()});
    while (journal("out").size() < before + 20'000)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    kill(process.Pid, signal);
    const int status = llvm::sys::Wait(process, std::nullopt).ReturnCode;
    return {status, readFile(out)};
  }

  Scratch scratch;
};

TEST_F(Campaign, GoesOnAfterCtrlCAndAfterKill) {
  const std::string file = BROWNOUT_SOURCE_DIR "/bench/workloads/crc.c";
  const Words plain{file, "--faults", "register", "--opcode", "and", "--json", "-j", "1"};
  Words journalled = plain;
  journalled.insert(journalled.end(), {"--out", folder("out")});
  const json whole = json::parse(command("sweep", plain).out);

  // The interpreter is slow enough to be caught, and must not make it another campaign.
  Words slow = journalled;
  slow.insert(slow.end(), {"--engine", "interp"});
  const Finished stopped = interrupt(slow, SIGINT);
  EXPECT_EQ(stopped.status, 130);
  const json partial = json::parse(stopped.out);
  EXPECT_EQ(partial["partial"], true);
  EXPECT_GT(partial["points"], 0);
  EXPECT_LT(partial["points"], whole["points"]);
  EXPECT_THAT(command("merge", {folder("out")}).err, HasSubstr("unfinished"));

  EXPECT_EQ(interrupt(slow, SIGKILL).out, "");
  const std::string kept = journal("out");
  const Finished resumed = command("sweep", journalled);
  EXPECT_EQ(json::parse(resumed.out), whole);
  EXPECT_EQ(resumed.err, "") << "no progress bar in a pipe";
  EXPECT_EQ(journal("out").substr(0, kept.size() / 2), kept.substr(0, kept.size() / 2));
}

TEST_F(Campaign, GoesOnFromAJournalCutAnywhere) {
  const std::string whole = command("sweep", flips, {"--out", folder("whole")}).out;
  const std::string bytes = journal("whole");
  for (const size_t size :
       {size_t{0}, size_t{7}, size_t{30}, size_t{200}, bytes.size() / 2, bytes.size() - 1, bytes.size()}) {
    scratch.write("cut/journal", bytes.substr(0, size));
    EXPECT_EQ(command("sweep", flips, {"--out", folder("cut")}).out, whole) << size;
    EXPECT_EQ(journal("cut").size(), bytes.size());
  }
}

TEST_F(Campaign, AFullDiskLosesNothing) {
  Words limited{"/bin/sh", "-c",         "ulimit -f 200; exec \"$@\"", "sh", BROWNOUT_PROGRAM, "sweep",
                "--out",   folder("out")};
  limited.insert(limited.end(), flips.begin(), flips.end());
  const Finished full = execute(limited);
  EXPECT_EQ(full.status, 2);
  EXPECT_LT(journal("out").size(), 200 * 512U)
      << "no part of a record stays for another thread to write over";
  EXPECT_THAT(full.err, AllOf(HasSubstr("cannot write"), HasSubstr("is kept")));
  EXPECT_EQ(command("sweep", flips, {"--out", folder("out")}).out, command("sweep", flips).out);
}

TEST_F(Campaign, RefusesToMixOrOverwrite) {
  command("sweep", flips, {"--out", folder("out")});
  std::string bytes = journal("out");
  EXPECT_THAT(command("sweep", flips, {"--out", folder("out"), "-O1"}).err,
              HasSubstr("another program, other options"));
  EXPECT_THAT(command("sweep", flips, {"--out", folder("out"), "--flip-bits", "2"}).err,
              HasSubstr("other options"));
  EXPECT_THAT(command("sweep", flips, {"--out", folder("out"), "--shard", "1/2"}).err,
              HasSubstr("shard 1/1"));
  EXPECT_EQ(journal("out"), bytes);

  bytes[bytes.size() / 2] ^= 1;
  const std::pair<std::string, const char*> others[] = {
      {bytes, "damaged at byte"}, {"brownout campaign 2\n", "format"}, {"dear diary", "not a campaign"}};
  for (const auto& [contents, message] : others) {
    scratch.write("other/journal", contents);
    EXPECT_THAT(command("sweep", flips, {"--out", folder("other")}).err, HasSubstr(message));
    EXPECT_EQ(journal("other"), contents);
  }
}

TEST_F(Campaign, ShardsMergeIntoTheWhole) {
  uint64_t points = 0;
  for (const std::string index : {"1", "2", "3"})
    points +=
        json::parse(command("sweep", flips, {"--shard", index + "/3", "--out", folder(index)}).out)["points"]
            .get<uint64_t>();
  const Finished merged = command("merge", {folder("3"), folder("1"), folder("2"), "--json"});
  EXPECT_EQ(merged.status, 1);
  EXPECT_EQ(merged.out, command("sweep", flips).out);
  EXPECT_EQ(json::parse(merged.out)["points"], points);
  EXPECT_THAT(command("merge", {folder("1"), folder("2"), folder("3")}).out,
              HasSubstr("tasks_bug.c --flip register@"));

  command("sweep", flips, {"--shard", "3/3", "--out", folder("foreign"), "-O1"});
  command("sweep", flips, {"--shard", "3/4", "--out", folder("quarter")});
  const std::pair<const char*, const char*> cases[] = {{"1", "given twice"},
                                                       {"foreign", "another campaign"},
                                                       {"quarter", "one of 4"},
                                                       {"absent", "not a campaign folder"}};
  for (const auto& [third, message] : cases) {
    const Finished refused = command("merge", {folder("1"), folder("2"), folder(third)});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(message));
  }
  EXPECT_THAT(command("merge", {folder("1"), folder("3")}).err, HasSubstr("shard 2/3 is missing"));
  EXPECT_EQ(command("sweep", flips, {"--shard", "0/3"}).status, 2);
}

TEST_F(Campaign, AFolderOfFormatOneOpensWhole) {
  const json merged =
      json::parse(command("merge", {BROWNOUT_SOURCE_DIR "/tests/cli/stored/campaign-1", "--json"}).out);
  EXPECT_EQ(merged, json::parse(readFile(BROWNOUT_SOURCE_DIR "/tests/cli/stored/campaign-1.json")));
}

TEST_F(Campaign, AVerdictSaysWhatNarrowedIt) {
  const Words filtered{BROWNOUT_SOURCE_DIR "/examples/step_counter_bug.c", "--line", "14"};
  EXPECT_THAT(command("sweep", filtered).out,
              testing::StartsWith("Only the faults that the filters select. No bug"));
  EXPECT_EQ(json::parse(command("sweep", filtered, {"--json"}).out)["filtered"], true);
  EXPECT_THAT(command("sweep", {filtered[0], "--until", "checkpoint"}).out,
              testing::ContainsRegex("stopped by --until at .*step_counter_bug.c:16 "));
}

TEST_F(Campaign, CsvKeepsTextAsText) {
  const std::string file =
      scratch.write("a.c", "#include <brownout.h>\n#include <stdio.h>\nNVM int n;\n"
                           "int main(void) { checkpoint(); printf(\"=SUM(\\\"%d\\\",1)\", ++n); }");
  command("sweep", {file, "--csv", scratch.path("out.csv")});
  EXPECT_THAT(readFile(scratch.path("out.csv")),
              AllOf(testing::StartsWith("ending,outcome,"), HasSubstr("1,correct,exited,0,"),
                    HasSubstr(R"csv(,4,"main",,"'=SUM(""1"",1)","'=SUM(""2"",1)","'--fail-at )csv")));
}

} // namespace
} // namespace brownout::test
