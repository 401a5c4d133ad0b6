#pragma once

#include "faults/results.h"

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace brownout::report {

/// The files that a report quotes, each read once.
class SourceFiles {
public:
  /// None if it cannot be read. They last as long as this object.
  std::span<const std::string_view> linesOf(const std::filesystem::path& path);
  /// The source line with its number, indented, or nothing if the file cannot be read.
  std::string quote(const faults::SourcePlace& place);

private:
  struct File {
    std::string text;
    std::vector<std::string_view> lines;
  };

  std::map<std::string, File> files_;
};

/// For a report that quotes few lines.
inline std::string sourceLine(const faults::SourcePlace& place) {
  return SourceFiles().quote(place);
}

} // namespace brownout::report
