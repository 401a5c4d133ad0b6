// Findings in the manner of a compiler's diagnostics.
#include "report/names.h"
#include "report/prose.h"
#include "report/source_files.h"
#include "report/text.h"
#include "report/verdict.h"

#include <fmt/format.h>

#include <algorithm>

namespace brownout::report {
namespace {

using anomalies::Finding;
using anomalies::Site;

std::string siteText(const Site& site, SourceFiles& sources) {
  const faults::SourcePlace& place = site.callChain.front();
  std::string text = fmt::format("  {} at {} in {}, step {}\n{}", site.action, fileAndLine(place),
                                 place.function, site.step, sources.quote(place));
  for (size_t i = 1; i < site.callChain.size(); ++i)
    text += fmt::format("        called from {} in {}\n", fileAndLine(site.callChain[i]),
                        site.callChain[i].function);
  return text;
}

std::string findingText(const Finding& finding, uint64_t stepLimit, const Invocation& invocation,
                        SourceFiles& sources) {
  std::string text = fmt::format("\n{}{}: {} [{}]\n", messagePrefix(finding.second.callChain.front()),
                                 finding.harmless    ? "harmless"
                                 : finding.tolerated ? "tolerated"
                                                     : "error",
                                 finding.message, nameOf(finding.kind));
  for (const Site* site : sitesInOrder(finding))
    text += site ? siteText(*site, sources) : "  no checkpoint yet, so the device boots again\n";

  if (finding.harmless)
    text += fmt::format("  the value stays {} on this input\n", finding.expected);
  else if (!finding.expected.empty())
    text += fmt::format("  expected {}, but the replay sees {}\n", finding.expected, finding.seen);
  if (finding.occurrences > 1)
    text += fmt::format("  happens {}\n", counted(finding.occurrences, "time"));
  if (finding.tolerated)
    text += "  result: correct at every failure point\n";
  else if (finding.verdict)
    text += fmt::format("  result: {}\n{}", nameOf(finding.verdict->outcome),
                        verdictDetails(*finding.verdict, stepLimit));
  text += fmt::format("  replay: {}\n", invocation.command("run", finding.replay));
  return finding.tolerated ? text : text + fmt::format("  fix: {}\n", finding.fix);
}

} // namespace

std::vector<const Site*> sitesInOrder(const Finding& finding) {
  const Site* recovery = finding.checkpoint ? &*finding.checkpoint : nullptr;
  if (finding.first.step == finding.second.step && finding.first.callChain == finding.second.callChain)
    return {recovery, &finding.first};
  if (finding.first.action == "checkpoint")
    return {recovery, &finding.second};
  if (recovery && finding.first.step < recovery->step)
    return {&finding.first, recovery, &finding.second};
  return {recovery, &finding.first, &finding.second};
}

std::string headline(const anomalies::CheckResult& check) {
  const std::vector<Finding>& findings = check.findings;
  std::string report =
      check.foundBug()
          ? fmt::format("BUG FOUND: {}", counted(std::ranges::count_if(findings, &Finding::isBug), "finding"))
          : "No bug found";
  if (const auto harmless = std::ranges::count(findings, true, &Finding::harmless); harmless > 0)
    report += fmt::format("; {} harmless on this input", counted(harmless, "hazard"));
  if (const auto tolerated = std::ranges::count(findings, true, &Finding::tolerated); tolerated > 0)
    report += fmt::format("; {} tolerated by the program", counted(tolerated, "hazard"));
  return report + ".";
}

std::string text(const anomalies::CheckResult& check, const Invocation& invocation) {
  std::string report = headline(check) + "\n";
  for (const std::string& caveat : caveats(check))
    report += caveat + "\n";
  report += goldenText(check.golden);
  const char* const meanings[] = {"no sample is used", "used before the next checkpoint",
                                  "used after a checkpoint", "used both before and after a checkpoint"};
  for (const anomalies::InputReport& input : check.inputs)
    report += fmt::format("Input {}: {} ({}){}.\n", input.name, nameOf(input.observed),
                          meanings[static_cast<size_t>(input.observed)],
                          input.declared ? fmt::format(", declared {}", nameOf(*input.declared)) : "");
  SourceFiles sources;
  for (const Finding& finding : check.findings)
    report += findingText(finding, check.stepLimit, invocation, sources);
  return report;
}

} // namespace brownout::report
