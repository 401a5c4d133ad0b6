// The operations of the model, with their spellings and families.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace brownout::ir {

enum class Opcode : uint8_t {
#define OPCODE(id, spelling, family) id,
#include "ir/opcodes.def"
};

enum class OpcodeFamily : uint8_t {
  Terminator,
  IntegerBinary,
  FloatBinary,
  Cast,
  OtherPure,
  Memory,
  Other,
  RefusedTerminator,
  Refused,
};

enum class Intrinsic : uint8_t {
  None,    ///< Not a call to an `llvm.*` function.
  Unknown, ///< One that the machine refuses if it is reached.
#define INTRINSIC(id, name, family) id,
#include "ir/intrinsics.def"
};

enum class IntrinsicFamily : uint8_t {
  None,
  Pure,    ///< Exactly defined arithmetic, which each engine implements itself.
  Math,    ///< The C maths library under another name.
  Machine, ///< Touches memory, the stack or control.
  NoOp,    ///< Takes a step and does nothing. Its result, if it has one, is zero.
  Marker,  ///< Takes no step.
};

// clang-format off
/// Integer predicates first, then the floating-point ones in LLVM's order.
enum class Predicate : uint8_t {
  Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle,
  FFalse, FOeq, FOgt, FOge, FOlt, FOle, FOne, FOrd, FUno, FUeq, FUgt, FUge, FUlt, FUle, FUne, FTrue,
};

enum class RmwOperation : uint8_t {
  Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub, FMax, FMin, FMaximum, FMinimum,
  UIncWrap, UDecWrap, USubCond, USubSat,
};
// clang-format on

enum class Ordering : uint8_t { NotAtomic, Unordered, Monotonic, Acquire, Release, AcqRel, SeqCst };

// clang-format off
/// Keywords that modify an instruction. They are kept for printing and change nothing in execution.
enum class Flag : uint8_t {
  Inbounds, Nusw, Nuw, Nsw, Exact, Disjoint, Nneg, Samesign,
  Fast, Reassoc, Nnan, Ninf, Nsz, Arcp, Contract, Afn,
  Weak, Inalloca, Swifterror, Cleanup, Tail, Musttail, Notail,
};
// clang-format on

constexpr uint32_t maskOf(Flag flag) {
  return 1U << static_cast<int>(flag);
}

inline constexpr OpcodeFamily opcodeFamilies[] = {
#define OPCODE(id, spelling, family) OpcodeFamily::family,
#include "ir/opcodes.def"
};

inline constexpr IntrinsicFamily intrinsicFamilies[] = {
    IntrinsicFamily::None,
    IntrinsicFamily::None,
#define INTRINSIC(id, name, family) IntrinsicFamily::family,
#include "ir/intrinsics.def"
};

constexpr OpcodeFamily familyOf(Opcode opcode) {
  return opcodeFamilies[static_cast<int>(opcode)];
}

constexpr IntrinsicFamily familyOf(Intrinsic intrinsic) {
  return intrinsicFamilies[static_cast<int>(intrinsic)];
}

std::string_view spelling(Opcode opcode);
std::string_view spelling(Predicate predicate);
std::string_view spelling(RmwOperation operation);
std::string_view spelling(Ordering ordering);
std::string_view spelling(Flag flag);

/// The inverses of `spelling`. Some words are both an integer and a floating-point predicate.
std::optional<Opcode> opcodeSpelled(std::string_view word);
std::optional<Predicate> predicateSpelled(std::string_view word, bool floatingPoint);
std::optional<RmwOperation> rmwOperationSpelled(std::string_view word);
std::optional<Ordering> orderingSpelled(std::string_view word);
std::optional<Flag> flagSpelled(std::string_view word);

/// The intrinsic that a function of this name is, such as Memcpy for `llvm.memcpy.p0.p0.i32`.
Intrinsic intrinsicNamed(std::string_view functionName);

} // namespace brownout::ir
