// The host's own floating-point types, for calling its C library.
#pragma once

#include "semantics/floats.h"

#include <cstring>
#include <limits>
#include <type_traits>

namespace brownout::semantics {

static_assert(std::numeric_limits<long double>::digits == 64, "the host's long double must be x86_fp80");

/// How the host holds numbers of a format. Half and bfloat are held as float.
template <ir::TypeKind Kind>
struct HostFloat {
  using enum ir::TypeKind;
  static constexpr ir::TypeKind heldAs = Kind == Half || Kind == BFloat ? Float : Kind;
  using Type =
      std::conditional_t<heldAs == Float, float,
                         std::conditional_t<heldAs == Double, double,
                                            std::conditional_t<heldAs == X86Fp80, long double, __float128>>>;

  static Type load(const Word* value) {
    Word words[2];
    convertFloat(Kind, value, heldAs, words);
    Type number;
    std::memcpy(&number, words, sizeof number);
    return number;
  }

  static void store(Type number, Word* result) {
    Word words[2] = {};
    std::memcpy(words, &number, floatBits(heldAs) / 8);
    convertFloat(heldAs, words, Kind, result);
  }
};

/// Calls `operation` with the HostFloat of a format.
template <typename Operation>
auto withHostFloat(ir::TypeKind kind, Operation operation) {
  using enum ir::TypeKind;
  switch (kind) {
  case Half: return operation(HostFloat<Half>{});
  case BFloat: return operation(HostFloat<BFloat>{});
  case Float: return operation(HostFloat<Float>{});
  case Double: return operation(HostFloat<Double>{});
  case X86Fp80: return operation(HostFloat<X86Fp80>{});
  default: return operation(HostFloat<Fp128>{});
  }
}

} // namespace brownout::semantics
