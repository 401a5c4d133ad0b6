// Instructions, their operands, and constants.
#pragma once

#include "ir/opcode.h"
#include "ir/type.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace brownout::ir {

using ValueId = uint32_t;    ///< Index into Function::values.
using BlockId = uint32_t;    ///< Index into Function::blocks.
using LocationId = uint32_t; ///< Index into Module::locations.
inline constexpr uint32_t none = UINT32_MAX;

struct Constant;
struct Symbol;

/// A local value or a constant. Metadata arguments and inline assembly are constants.
struct Operand {
  const Type* type = nullptr;
  ValueId value = none;
  const Constant* constant = nullptr;

  [[nodiscard]] bool isLocal() const { return constant == nullptr; }
};

/// How an argument is passed, at a call or in a definition.
struct ParameterAttributes {
  const Type* byValue = nullptr; ///< The pointee that `byval` copies.
  uint64_t alignment = 0;        ///< Of the pointee; 0 if not given.
  bool signExtend = false;
  std::string text; ///< All the attributes as LLVM 22 spells them.
};

/// A `getelementptr` is its base, plus `constant`, plus each variable index, sign-extended or truncated to
/// the pointer's width, times its scale. Everything wraps. A vector of indices that differ is a variable
/// index.
struct AddressOffset {
  struct Term {
    uint32_t operand;
    uint64_t scale;
  };
  uint64_t constant = 0;
  std::vector<Term> terms;
};

/// A `#dbg_*` record. Calls to the `llvm.dbg.*` intrinsics become these. Its operands are not uses.
struct DebugRecord {
  /// Metadata as text if `values` is empty; else one value, or a `!DIArgList` of them.
  struct Argument {
    std::string_view text;
    std::vector<Operand> values;
    bool isList = false;
  };
  std::string_view kind; ///< What follows `#dbg_`.
  std::vector<Argument> arguments;
};

struct OperandBundle {
  std::string tag;
  std::vector<Operand> operands;
};

/// The rarer parts of an instruction, which only the printer needs. Text is as LLVM 22 spells it.
struct Annotations {
  std::string prefix;     ///< A call's convention and result attributes; `syncscope(...)`; `inrange(...)`.
  std::string attributes; ///< A call's function attributes.
  std::vector<OperandBundle> bundles;
  std::vector<DebugRecord> records; ///< Those just before the instruction.
};

/// Operands are in the order that the text has them, with these exceptions and additions:
///
///   br           operands: the condition, if any     blocks: the target, or the true and false targets
///   switch       operands: the value, then the cases  blocks: the default, then the cases' targets
///   phi          operands[i] comes from blocks[i]
///   alloca       operands: the count, if written
///   call         operands: the arguments, then the callee
///   invoke       as call                              blocks: the normal and unwind targets
///   callbr       as call                              blocks: the fall-through, then the indirect targets
///   shufflevector, extractvalue, insertvalue: the mask (`none` for an undefined lane) or path is in
///   `indices`
struct Instruction {
  Opcode opcode = Opcode::Unreachable;
  Intrinsic intrinsic = Intrinsic::None; ///< Of a direct call.
  Predicate predicate = Predicate::Eq;
  RmwOperation rmw = RmwOperation::Xchg;
  bool isVolatile = false;
  ValueId result = none;
  LocationId location = none;
  const Type* type = nullptr; ///< Of the result; void if there is none.
  /// alloca: what is allocated. getelementptr: the source element. call: the function type at the call.
  const Type* subject = nullptr;
  uint64_t alignment = 0; ///< 0 if not given.
  std::vector<Operand> operands;
  std::vector<BlockId> blocks;
  std::vector<uint32_t> indices;
  AddressOffset offset;
  std::vector<ParameterAttributes> arguments; ///< One for each argument of a call.
  uint32_t flags = 0;                         ///< A `maskOf` for each Flag.
  Ordering ordering = Ordering::NotAtomic;
  Ordering failureOrdering = Ordering::NotAtomic; ///< Of a cmpxchg.
  std::string_view attachments;                   ///< Such as `!dbg !7, !tbaa !3`.
  const Annotations* annotations = nullptr;

  [[nodiscard]] bool has(Flag flag) const { return (flags & maskOf(flag)) != 0; }
  /// Depends only on its operands, though a division may trap. Includes the Pure intrinsics.
  [[nodiscard]] bool isPure() const {
    const OpcodeFamily family = familyOf(opcode);
    return (family >= OpcodeFamily::IntegerBinary && family <= OpcodeFamily::OtherPure) ||
           familyOf(intrinsic) == IntrinsicFamily::Pure;
  }
  [[nodiscard]] bool isTerminator() const {
    return familyOf(opcode) == OpcodeFamily::Terminator ||
           familyOf(opcode) == OpcodeFamily::RefusedTerminator;
  }
  /// Phis and markers take no time.
  [[nodiscard]] bool takesStep() const {
    return opcode != Opcode::Phi && familyOf(intrinsic) != IntrinsicFamily::Marker;
  }
  [[nodiscard]] const Operand& callee() const { return operands.back(); }
};

enum class ConstantKind : uint8_t {
  Scalar,       ///< `bits`: an integer, or the bit pattern of a float.
  Zero,         ///< `zeroinitializer`, `null` or `none`.
  Undef,        ///< Runs as zero.
  Poison,       ///< Runs as zero.
  Aggregate,    ///< `elements`, one for each member of a vector, array or struct.
  String,       ///< `text`: the bytes of an array of i8 or, in an initialiser, of wider numbers.
  Symbol,       ///< The address of `symbol`.
  BlockAddress, ///< The address of `block` in the function `symbol`.
  Expression,   ///< `expression`: a pure instruction whose operands are constants.
  Assembly,     ///< Inline assembly: `text` is the template, decoded, and `constraints` the constraints.
  Metadata,     ///< A metadata argument, which has no value. `text` spells it.
};

struct Constant {
  ConstantKind kind = ConstantKind::Zero;
  const Type* type = nullptr;
  std::vector<Word> bits;
  std::vector<const Constant*> elements;
  std::string text;
  std::string constraints;
  const Symbol* symbol = nullptr;
  BlockId block = none;
  std::unique_ptr<Instruction> expression;
  std::string_view assemblyFlags; ///< Such as `sideeffect`.
};

} // namespace brownout::ir
