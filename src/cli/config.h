#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace brownout::cli {

/// Replaces `--config FILE` in a command line with the options that the file holds. They go first, so that
/// those typed win or add to them. Throws Error.
std::vector<std::string> withConfig(const CLI::App& app, std::vector<std::string> arguments);

} // namespace brownout::cli
