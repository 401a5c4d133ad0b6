// The program's source files, as far as a page may show and name them.
#pragma once

#include "faults/results.h"
#include "html/markup.h"
#include "report/source_files.h"

#include <map>
#include <set>
#include <vector>

namespace brownout::html {

struct MarkedLine {
  faults::SourcePlace place;
  uint64_t weight = 0;       ///< The heaviest is the darkest, and 0 is not shaded.
  std::vector<Markup> cells; ///< For its margin.
};

class Sources {
public:
  /// The arguments are what the user typed.
  explicit Sources(std::vector<std::string> arguments) : arguments_(std::move(arguments)) {}

  /// Short files whole, and of long ones the parts round the marked lines, each of which is given once.
  Markup listing(const std::vector<std::string>& headings, std::vector<MarkedLine> lines);
  /// "file:line", which is a link if an earlier listing shows the line. After a place in the same file, it is
  /// "line N".
  Markup link(const faults::SourcePlace& place, const faults::SourcePlace* after = nullptr);
  /// "file:line".
  std::string nameOf(const faults::SourcePlace& place);
  /// Without its indentation. Empty if it cannot be shown.
  std::string lineAt(const faults::SourcePlace& place);
  /// Names the files that have been asked about as the page does.
  [[nodiscard]] std::string inText(std::string text) const;

private:
  struct File {
    size_t number = 0;
    std::string path; ///< As the debug information has it.
    std::string name; ///< Without a folder that the user did not type.
    std::span<const std::string_view> lines;
    std::set<uint32_t> listed;
  };

  File& fileOf(const faults::SourcePlace& place);
  [[nodiscard]] bool wasTyped(const std::string& file) const;
  static Markup rowsOf(File& file, const std::map<uint32_t, const MarkedLine*>& marked, size_t columns,
                       uint64_t heaviest, bool isWhole);

  std::vector<std::string> arguments_;
  report::SourceFiles texts_;
  std::map<std::string, File> files_;
};

} // namespace brownout::html
