// Faults in IR text, and where they are.
#pragma once

#include "ir/defect.h"
#include "support/error.h"

#include <span>
#include <stdexcept>
#include <string_view>

namespace brownout::frontend {

/// Points into the text being read.
using Position = const char*;

inline Position at(std::string_view piece) {
  return piece.data();
}

/// A fault whose place is known but not yet spelled out. It becomes an Error before it leaves the reader.
struct TextFault : std::runtime_error {
  TextFault(Position where, const std::string& message) : std::runtime_error(message), position(where) {}
  Position position;
};

template <typename... Args>
[[noreturn]] void fail(Position where, fmt::format_string<Args...> format, Args&&... args) {
  throw TextFault(where, fmt::format(format, std::forward<Args>(args)...));
}

/// Runs something from src/ir, which knows no positions, and places its Error at `where` or at the operand at
/// fault.
template <typename Action>
decltype(auto) locating(Position where, std::span<const Position> operands, Action action) {
  try {
    return action();
  } catch (const ir::Defect& defect) {
    throw TextFault(defect.operand < operands.size() ? operands[defect.operand] : where, defect.what());
  } catch (const Error& error) {
    throw TextFault(where, error.what());
  }
}

template <typename Action>
decltype(auto) locating(Position where, Action action) {
  return locating(where, {}, action);
}

/// Counts lines and columns, from 1, on the way through a text. A column is a character, however many bytes.
class LineCounter {
public:
  explicit LineCounter(std::string_view text) : position_(text.data()) {}

  void advanceTo(Position position);
  [[nodiscard]] uint32_t line() const { return line_; }
  [[nodiscard]] uint32_t column() const { return column_; }

private:
  Position position_;
  uint32_t line_ = 1;
  uint32_t column_ = 1;
};

/// `file:line:column: message`, then the line, then a caret.
Error describe(const TextFault& fault, std::string_view text, std::string_view fileName);

/// A piece of the text, made short and printable enough for a message.
std::string excerpt(std::string_view text);

} // namespace brownout::frontend
