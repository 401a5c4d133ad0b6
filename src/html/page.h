// What all pages have: the frame, the verdict at the top, and tables.
#pragma once

#include "faults/results.h"
#include "html/markup.h"
#include "report/text.h"

#include <vector>

namespace brownout::html {

enum class Tone : uint8_t {
  Good,
  Doubtful, ///< Nothing bad was found, but not all was tried.
  Bad,
};

inline constexpr std::string_view oneShardOnly =
    "This is one shard. Only the merge of all of them gives the verdict.";

struct Fact {
  std::string label;
  std::string value;
};

struct Page {
  std::string command;
  std::vector<std::string> arguments;
  Tone tone = Tone::Bad;
  std::string headline;
  std::vector<std::string> cautions; ///< What limits the verdict.
  std::vector<Fact> facts;
  Markup body;

  /// Does nothing if there is no content.
  void addSection(std::string_view title, const Markup& content);
  /// The bytes in NVM, the checkpoints reached, and all else that the text says of the run without faults.
  void addSetting(const faults::RunResult& golden);
  /// Warns if nothing is in NVM, where a power failure is tried.
  void expectNvm(const faults::RunResult& golden);

  [[nodiscard]] std::string html() const;
};

class Table {
public:
  /// A heading that starts with `>` is over numbers.
  explicit Table(const std::vector<std::string>& headings);

  /// `kind` is a class of the style sheet.
  template <typename... T>
  void addRow(std::string_view kind, const T&... cells) {
    addCells(kind, {markup("{}", cells)...});
  }
  void addCells(std::string_view kind, const std::vector<Markup>& cells);
  /// Empty if there is no row.
  [[nodiscard]] Markup html() const;

private:
  std::vector<bool> isNumeric_;
  Markup head_;
  Markup rows_;
};

Markup note(std::string_view text);
/// Closed at first.
Markup folded(std::string_view title, const Markup& content);
Markup code(std::string_view text);
/// A name with a sign that does not rest on colour.
Markup badge(std::string_view name, Tone tone);
Markup replayBlock(const report::Invocation& invocation, const std::vector<std::string>& replay);

} // namespace brownout::html
