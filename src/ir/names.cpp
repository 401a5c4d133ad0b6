#include "ir/names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

namespace brownout::ir {

std::string quote(std::string_view bytes) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << '"';
  llvm::printEscapedString(bytes, stream);
  stream << '"';
  return text;
}

std::string spellName(std::string_view name) {
  const auto isPlain = [](char c) { return llvm::isAlnum(c) || c == '.' || c == '_' || c == '-'; };
  if (!name.empty() && !llvm::isDigit(name[0]) && std::ranges::all_of(name, isPlain))
    return std::string(name);
  return quote(name);
}

bool isNumber(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, llvm::isDigit);
}

char floatLetter(const Type& type) {
  switch (type.kind) {
  case TypeKind::Half: return 'H';
  case TypeKind::BFloat: return 'R';
  case TypeKind::X86Fp80: return 'K';
  case TypeKind::Fp128: return 'L';
  default: return 0;
  }
}

} // namespace brownout::ir
