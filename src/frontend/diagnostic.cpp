#include "frontend/diagnostic.h"

#include <llvm/Support/JSON.h>

#include <algorithm>

namespace brownout::frontend {
namespace {

/// Characters shown on each side of the caret. The initialiser of a table can be a line of megabytes.
constexpr size_t context = 120;

bool startsCharacter(char byte) {
  return (byte & 0xC0) != 0x80;
}

std::string printable(std::string_view text) {
  std::string result = llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
  std::ranges::replace_if(result, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; }, '?');
  return result;
}

} // namespace

void LineCounter::advanceTo(Position position) {
  for (; position_ < position; ++position_) {
    if (*position_ == '\n') {
      ++line_;
      column_ = 1;
    } else if (startsCharacter(*position_)) {
      ++column_;
    }
  }
}

std::string excerpt(std::string_view text) {
  return text.size() > context ? printable(text.substr(0, context)) + "..." : printable(text);
}

Error describe(const TextFault& fault, std::string_view text, std::string_view fileName) {
  LineCounter counter(text);
  counter.advanceTo(fault.position);
  std::string_view before = text.substr(0, fault.position - text.data());
  std::string_view after = text.substr(before.size());
  before.remove_prefix(before.rfind('\n') + 1);
  after = after.substr(0, after.find('\n'));

  const std::string lead =
      before.size() > context ? "..." + printable(before.substr(before.size() - context)) : printable(before);
  std::string indent;
  for (const char byte : lead)
    if (startsCharacter(byte))
      indent += byte == '\t' ? '\t' : ' ';
  return Error("{}:{}:{}: {}\n{}{}\n{}^", fileName, counter.line(), counter.column(), fault.what(), lead,
               excerpt(after), indent);
}

} // namespace brownout::frontend
