#pragma once

#include "api/brownout.h"
#include "machine/program.h"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace brownout::test {

/// A folder that is removed with all it holds.
class Scratch {
public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  std::filesystem::path write(const std::string& name, std::string_view contents) const;

private:
  std::filesystem::path folder_;
};

std::string readFile(const std::filesystem::path& path);
/// The files of a folder of the repository that end in `.c`, sorted.
std::vector<std::filesystem::path> sourcesIn(const std::string& folder);

/// C that starts with the usual headers and then line 1.
std::string withPrelude(std::string_view source);
Simulator simulatorOf(std::string_view source, Options options = {});
std::unique_ptr<machine::Program> programOf(std::string_view source, Options options = {});
std::unique_ptr<machine::Program> programOf(const Options& options);

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};
/// Runs a program, whose path is the first word, to its end.
Finished execute(const std::vector<std::string>& words);

} // namespace brownout::test
