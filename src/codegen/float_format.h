// Floats are held in one LLVM type and computed in another. Half and bfloat are computed as double, which is
// wide enough that rounding a second time changes no sum, product, quotient or root. They are converted here,
// because the back end's conversions round twice or flush subnormals on some processors.
#pragma once

#include "codegen/shapes.h"

namespace brownout::codegen {

/// One floating-point type. Values are scalars, or vectors that have no odd lanes.
class FloatFormat {
public:
  /// The format of the lanes of `type`.
  FloatFormat(Builder& builder, const ir::Type& type);

  /// Half or bfloat.
  [[nodiscard]] bool isNarrow() const { return kind_ == ir::TypeKind::Half || kind_ == ir::TypeKind::BFloat; }
  /// The type to compute in, with as many lanes as `shape`.
  [[nodiscard]] llvm::Type* computedType(llvm::Type* shape) const;

  /// From held to computed, exactly.
  llvm::Value* open(llvm::Value* held) const;
  /// From computed to held, rounding a narrow format. A NaN becomes the canonical one, unless `anyNanWillDo`.
  llvm::Value* close(llvm::Value* computed, bool anyNanWillDo) const;

  /// `llvm.is.fpclass`.
  llvm::Value* isInClasses(llvm::Value* held, uint64_t classes) const;

private:
  llvm::Value* repairX87(llvm::Value* bits) const;
  llvm::Value* widen(llvm::Value* bits) const;
  llvm::Value* narrow(llvm::Value* wide) const;
  [[nodiscard]] unsigned droppedBits() const;
  [[nodiscard]] int biasDifference() const;

  Builder& builder_;
  ir::TypeKind kind_;
  const llvm::fltSemantics& semantics_;
};

llvm::Value* bitsOf(Builder& builder, llvm::Value* value);
llvm::Value* isNan(Builder& builder, llvm::Value* value);
llvm::Value* magnitudeOf(Builder& builder, llvm::Value* value);

/// Infinity if the type cannot hold it.
llvm::Constant* powerOfTwo(llvm::Type* type, int exponent);

/// Turns a result rounded to nearest into one rounded to odd, which can be rounded again without error.
llvm::Value* roundToOdd(Builder& builder, llvm::Value* nearest, llvm::Value* isInexact,
                        llvm::Value* grewInMagnitude);

} // namespace brownout::codegen
