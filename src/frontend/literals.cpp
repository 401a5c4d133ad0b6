#include "frontend/literals.h"

#include "frontend/diagnostic.h"
#include "ir/limits.h"
#include "ir/names.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APInt.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Error.h>

#include <bit>

namespace brownout::frontend {
namespace {

using llvm::APFloat;
using llvm::APInt;

std::vector<ir::Word> wordsOf(const APInt& value) {
  return {value.getRawData(), value.getRawData() + value.getNumWords()};
}

/// Converting digits takes quadratic time. A decimal digit holds more than three bits.
void checkLength(std::string_view text) {
  if (text.size() > ir::limits::integerBits / 3)
    fail(at(text), "this number is longer than the limit of {} digits", ir::limits::integerBits / 3);
}

[[noreturn]] void rejectFloat(std::string_view text, const ir::Type& type) {
  fail(at(text), "{} is not exactly a value of type {}", excerpt(text), toString(type));
}

const llvm::fltSemantics& semanticsOf(const ir::Type& type) {
  switch (type.kind) {
  case ir::TypeKind::Half: return APFloat::IEEEhalf();
  case ir::TypeKind::BFloat: return APFloat::BFloat();
  case ir::TypeKind::Float: return APFloat::IEEEsingle();
  case ir::TypeKind::X86Fp80: return APFloat::x87DoubleExtended();
  case ir::TypeKind::Fp128: return APFloat::IEEEquad();
  default: return APFloat::IEEEdouble();
  }
}

/// `0xH...`, `0xR...`, `0xK...` and `0xL...` give the bits of one type each.
std::vector<ir::Word> decodeBitPattern(std::string_view text, const ir::Type& type) {
  const std::string_view digits = text.substr(3);
  if (text[2] != ir::floatLetter(type) || digits.size() > type.bits / 4)
    rejectFloat(text, type);
  const APInt bits(type.bits, digits, 16);
  // fp128 is written low word first.
  return wordsOf(type.kind == ir::TypeKind::Fp128 ? bits.rotl(64) : bits);
}

APFloat decodeDouble(std::string_view text, const ir::Type& type) {
  APFloat value(APFloat::IEEEdouble());
  if (text.starts_with("0x")) {
    uint64_t bits = 0;
    if (llvm::StringRef(text.substr(2)).getAsInteger(16, bits))
      rejectFloat(text, type);
    return {APFloat::IEEEdouble(), APInt(64, bits)};
  }
  if (llvm::errorToBool(value.convertFromString(text, APFloat::rmNearestTiesToEven).takeError()))
    rejectFloat(text, type);
  return value;
}

} // namespace

std::string decodeString(std::string_view text) {
  if (!text.starts_with('"'))
    return std::string(text);
  text = text.substr(1, text.size() - 2);
  std::string bytes;
  bytes.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t escaped = 0;
    if (text[i] == '\\' && i + 2 < text.size() &&
        llvm::tryGetHexFromNibbles(text[i + 1], text[i + 2], escaped)) {
      bytes += static_cast<char>(escaped);
      i += 2;
    } else {
      bytes += text[i];
      i += text.substr(i).starts_with("\\\\") ? 1 : 0;
    }
  }
  return bytes;
}

uint64_t decodeUnsigned(std::string_view text, uint64_t limit) {
  uint64_t value = 0;
  if (llvm::StringRef(text).getAsInteger(10, value) || value > limit)
    fail(at(text), "expected a number from 0 to {}, not {}", limit, excerpt(text));
  return value;
}

uint64_t decodeAlignment(std::string_view text) {
  const uint64_t alignment = decodeUnsigned(text, ir::limits::alignment);
  if (!std::has_single_bit(alignment))
    fail(at(text), "an alignment must be a power of two");
  return alignment;
}

std::vector<ir::Word> decodeInteger(std::string_view text, const ir::Type& type) {
  if (int64_t small = 0; !llvm::StringRef(text).getAsInteger(10, small))
    return wordsOf(APInt(64, small, true).sextOrTrunc(type.bits));
  checkLength(text);
  const auto bits = static_cast<unsigned>(text.size() * 4);
  if (text[0] != 'u' && text[0] != 's')
    return wordsOf(APInt(bits, text, 10).sextOrTrunc(type.bits));
  const APInt value(bits, text.substr(3), 16);
  // The sign of `s0x...` is its highest set bit.
  return wordsOf(text[0] == 's' && !value.isZero() ? value.trunc(value.getActiveBits()).sextOrTrunc(type.bits)
                                                   : value.zextOrTrunc(type.bits));
}

std::vector<ir::Word> decodeFloat(std::string_view text, const ir::Type& type) {
  checkLength(text);
  if (text.starts_with("0x") && !llvm::isHexDigit(text[2]))
    return decodeBitPattern(text, type);
  APFloat value = decodeDouble(text, type);
  const bool signals = value.isSignaling();
  const llvm::fltSemantics& semantics = semanticsOf(type);
  bool isInexact = false;
  value.convert(semantics, APFloat::rmNearestTiesToEven, &isInexact);
  if (isInexact)
    rejectFloat(text, type);
  APInt bits = value.bitcastToAPInt();
  // Converting made the NaN quiet.
  if (signals)
    bits.clearBit(APFloat::semanticsPrecision(semantics) - 2);
  return wordsOf(bits);
}

} // namespace brownout::frontend
