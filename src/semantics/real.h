// Floats in registers, as numbers to compute with: the host's `float` and `double`, and APFloat for the other
// formats. The overloads here give all three one vocabulary.
#pragma once

#include "semantics/floats.h"
#include "semantics/narrow_int.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>

#include <bit>
#include <cmath>
#include <concepts>

namespace brownout::semantics {

inline constexpr llvm::RoundingMode toNearest = llvm::RoundingMode::NearestTiesToEven;

inline const llvm::fltSemantics& semanticsOf(ir::TypeKind kind) {
  switch (kind) {
  case ir::TypeKind::Half: return llvm::APFloat::IEEEhalf();
  case ir::TypeKind::BFloat: return llvm::APFloat::BFloat();
  case ir::TypeKind::Float: return llvm::APFloat::IEEEsingle();
  case ir::TypeKind::Double: return llvm::APFloat::IEEEdouble();
  case ir::TypeKind::X86Fp80: return llvm::APFloat::x87DoubleExtended();
  case ir::TypeKind::Fp128: return llvm::APFloat::IEEEquad();
  default: llvm_unreachable("not a floating-point type");
  }
}

inline bool isNative(ir::TypeKind kind) {
  return kind == ir::TypeKind::Float || kind == ir::TypeKind::Double;
}

inline float loadFloat(const Word* words) {
  return std::bit_cast<float>(static_cast<uint32_t>(*words));
}

inline double loadDouble(const Word* words) {
  return std::bit_cast<double>(*words);
}

/// APFloat reads the odd x86_fp80 encodings as x87 hardware does.
inline llvm::APFloat loadSoft(ir::TypeKind kind, const Word* words) {
  return {semanticsOf(kind), loadInteger(floatBits(kind), words)};
}

/// Apart, so that the native formats do not pay for APFloat's stack frame.
template <typename Operation, typename... Words>
[[gnu::noinline]] auto withSoftReals(ir::TypeKind kind, Operation operation, const Words*... operands) {
  return operation(loadSoft(kind, operands)...);
}

/// Calls `operation` with the operands as the fastest type of number that has their format.
template <typename Operation, typename... Words>
auto withReals(ir::TypeKind kind, Operation operation, const Words*... operands) {
  if (kind == ir::TypeKind::Float)
    return operation(loadFloat(operands)...);
  if (kind == ir::TypeKind::Double)
    return operation(loadDouble(operands)...);
  return withSoftReals(kind, operation, operands...);
}

// Storing a result makes a NaN the canonical one.
inline void store(float value, Word* words) {
  *words = std::isnan(value) ? 0x7fc0'0000 : std::bit_cast<uint32_t>(value);
}
inline void store(double value, Word* words) {
  *words = std::isnan(value) ? 0x7ff8'0000'0000'0000 : std::bit_cast<Word>(value);
}
inline void store(const llvm::APFloat& value, Word* words) {
  store((value.isNaN() ? llvm::APFloat::getQNaN(value.getSemantics()) : value).bitcastToAPInt(), words);
}

bool isNaN(std::floating_point auto a) {
  return std::isnan(a);
}
inline bool isNaN(const llvm::APFloat& a) {
  return a.isNaN();
}

bool isNegative(std::floating_point auto a) {
  return std::signbit(a);
}
inline bool isNegative(const llvm::APFloat& a) {
  return a.isNegative();
}

template <std::floating_point Real>
Real modulo(Real a, Real b) {
  return std::fmod(a, b);
}
inline llvm::APFloat modulo(llvm::APFloat a, const llvm::APFloat& b) {
  a.mod(b);
  return a;
}

template <std::floating_point Real>
Real fusedMultiplyAdd(Real a, Real b, Real c) {
  return std::fma(a, b, c);
}
inline llvm::APFloat fusedMultiplyAdd(llvm::APFloat a, const llvm::APFloat& b, const llvm::APFloat& c) {
  a.fusedMultiplyAdd(b, c, toNearest);
  return a;
}

template <std::floating_point Real>
Real integral(Real a, llvm::RoundingMode mode) {
  switch (mode) {
  case llvm::RoundingMode::TowardNegative: return std::floor(a);
  case llvm::RoundingMode::TowardPositive: return std::ceil(a);
  case llvm::RoundingMode::TowardZero: return std::trunc(a);
  case llvm::RoundingMode::NearestTiesToAway: return std::round(a);
  default: return std::nearbyint(a);
  }
}
inline llvm::APFloat integral(llvm::APFloat a, llvm::RoundingMode mode) {
  a.roundToIntegral(mode);
  return a;
}

} // namespace brownout::semantics
