#include "cli/compare_command.h"

#include "api/compare.h"
#include "cli/commands.h"
#include "cli/shared_options.h"
#include "cli/supply_options.h"
#include "html/energy_pages.h"
#include "report/energy.h"
#include "strategies/strategy.h"
#include "support/digest.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

namespace brownout::cli {
namespace {

/// Files count by their contents, since each shard may have its own copies.
std::string fingerprintOf(const OptionList& options) {
  std::string text = BROWNOUT_VERSION;
  for (const Option& option : options.all()) {
    if (option.kind == Option::Kind::OutputPath || llvm::is_contained({"shard", "jobs", "json"}, option.name))
      continue;
    for (const std::string& value : option.given) {
      const auto file = llvm::MemoryBuffer::getFile(option.isPath(value) ? value : "");
      text += fmt::format("{}={:?}", option.name,
                          !option.isPath(value) ? value
                          : file                ? (*file)->getBuffer().str()
                                                : "");
    }
  }
  const Digest digest = Digest::of(text.data(), text.size());
  return fmt::format("{:016x}{:016x}", digest.high, digest.low);
}

class Compare : public Command {
public:
  void declare(OptionList& options) override {
    options_ = &options;
    shared_.addTo(options);
    Option& strategy = *std::ranges::find(options.all(), "strategy", &Option::name);
    strategy.isList = strategy.splitsAtCommas = true;
    strategy.valueName = "NAME[,NAME...]";
    strategy.help = "The strategies to try, where `all` (the default) stands for the twelve built in";
    strategy.store = [this](const std::string& name) { addStrategy(name); };

    supply_.addTo(options, /*takesLists=*/true);
    options.flag("each", compare_.eachFileIsAProgram, "Each file is a program of its own");
    options.flag("smallest-capacitor", searches_, "Search for the smallest capacitor that finishes");
    addJobs(options, compare_.threads);
    addShard(options, compare_.shard);
    options.outputFile("csv", csvFile_, "Also write the rows as CSV");
    html_.addTo(options);
  }

  Result run(const Host& host, const report::Invocation& invocation) override {
    if (searches_ && !supply_.capacitors.empty())
      throw Error("give --capacitor or --smallest-capacitor, not both");
    if (!searches_)
      compare_.capacitors =
          supply_.capacitors.empty() ? std::vector{4.7e-6, 10e-6, 22e-6, 47e-6, 100e-6} : supply_.capacitors;
    compare_.sources = supply_.sources();
    compare_.simulation = supply_.simulation;
    compare_.ignoredGlobals = shared_.ignoredGlobals();
    compare_.onWarnings = host.onMessage;
    compare_.onProgress = host.onProgress;
    energy::Comparison comparison = compare(shared_.options(host), compare_);
    if (!options_->find("shard")->given.empty())
      comparison.fingerprint = fingerprintOf(*options_);
    comparison.programArguments = invocation.arguments;
    return comparisonResult(std::move(comparison), invocation, csvFile_, html_);
  }

private:
  void addStrategy(const std::string& name) {
    if (name != "all")
      compare_.strategies.push_back(name);
    else
      for (const strategies::Strategy& strategy : strategies::catalogue())
        compare_.strategies.emplace_back(strategy.name);
  }

  const OptionList* options_ = nullptr;
  SharedOptions shared_;
  SupplyOptions supply_;
  CompareOptions compare_;
  bool searches_ = false;
  std::filesystem::path csvFile_;
  HtmlOption html_;
};

} // namespace

Result comparisonResult(energy::Comparison comparison, const report::Invocation& invocation,
                        const std::filesystem::path& csvFile, const HtmlOption& htmlOption) {
  const auto shared = share(std::move(comparison));
  // Some choices are expected to fail; that none works is the finding.
  const bool isFine = shared->hasWinner() || shared->shard.count > 1;
  Result result = resultOf(isFine ? nothingFound : found, shared, invocation, report::text, report::json);
  result.addFile(csvFile, [shared] { return report::csv(*shared); });
  htmlOption.show(result, shared, invocation, html::page);
  return result;
}

std::unique_ptr<Command> makeCompare() {
  return std::make_unique<Compare>();
}

} // namespace brownout::cli
