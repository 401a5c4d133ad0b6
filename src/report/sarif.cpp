#include "report/json.h"
#include "report/names.h"
#include "report/prose.h"

#include <llvm/ADT/StringExtras.h>
#include <nlohmann/json.hpp>

namespace brownout::report {
namespace {

using Json = nlohmann::ordered_json;

std::string uriOf(const std::string& path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path)
    uri += llvm::isAlnum(c) || std::string_view("/-._~").find(c) != std::string_view::npos
               ? std::string(1, c)
               : fmt::format("%{:02X}", static_cast<uint8_t>(c));
  return uri;
}

/// In a SARIF message, brackets make links and braces make placeholders.
Json message(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    escaped += c == '[' || c == ']'   ? std::string{'\\', c}
               : c == '{' || c == '}' ? std::string(2, c)
                                      : std::string(1, c);
  return {{"text", escaped}};
}

Json locationOf(const anomalies::Site& site) {
  const faults::SourcePlace& place = site.callChain.front();
  Json location{{"message", message(site.action)},
                {"logicalLocations", {{{"name", place.function}, {"kind", "function"}}}}};
  if (place.line == 0)
    return location;
  Json region{{"startLine", place.line}};
  if (place.column != 0)
    region["startColumn"] = place.column;
  location["physicalLocation"] = {{"artifactLocation", {{"uri", uriOf(place.file)}}}, {"region", region}};
  return location;
}

Json resultOf(const anomalies::Finding& finding, const Invocation& invocation) {
  std::vector<const anomalies::Site*> sites{&finding.first, &finding.second};
  if (finding.checkpoint && finding.first.action != "checkpoint")
    sites.insert(sites.begin() + (finding.first.step < finding.checkpoint->step ? 1 : 0),
                 &*finding.checkpoint);
  Json flow = Json::array();
  for (const anomalies::Site* site : sites)
    flow.push_back({{"location", locationOf(*site)}});

  std::string text = finding.message + ".";
  if (!finding.harmless && !finding.expected.empty())
    text += fmt::format(" Expected {}, but the replay sees {}.", finding.expected, finding.seen);
  if (finding.verdict)
    text += fmt::format(" Result: {}.", nameOf(finding.verdict->outcome));
  return {{"ruleId", nameOf(finding.kind)},
          {"ruleIndex", static_cast<int>(finding.kind)},
          {"level", finding.isBug() ? "error" : "note"},
          {"message", message(fmt::format("{} Fix: {}.", text, finding.fix))},
          {"locations", Json::array({locationOf(finding.second)})},
          {"codeFlows", {{{"threadFlows", {{{"locations", flow}}}}}}},
          {"properties",
           {{"variable", finding.variable + finding.member},
            {"harmless", finding.harmless},
            {"tolerated", finding.tolerated},
            {"replay", invocation.command("run", finding.replay)}}}};
}

} // namespace

std::string sarif(const anomalies::CheckResult& check, const Invocation& invocation) {
  Json rules = Json::array();
  for (const std::string_view kind : kindNames)
    rules.push_back({{"id", kind}});
  Json results = Json::array();
  for (const anomalies::Finding& finding : check.findings)
    results.push_back(resultOf(finding, invocation));
  const Json run{
      {"tool", {{"driver", {{"name", "Brownout"}, {"version", BROWNOUT_VERSION}, {"rules", rules}}}}},
      {"results", results},
      {"properties", {{"nvmBytes", check.golden.nvmBytes}, {"checkpoints", check.golden.checkpoints}}}};
  const Json log{
      {"$schema",
       "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", Json::array({run})}};
  return log.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace brownout::report
