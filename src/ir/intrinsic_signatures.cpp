// The signature of each intrinsic, as a pattern: the result, then the parameters, a letter each.
//
//   v void   m metadata   1 i1   8 i8   w i32   q i64   d double   p pointer   n integer of up to 64 bits   *
//   any I, J integer   F float   P pointer   B i1   V anything, but in a vector   e the element of the last
//   parameter
//
// Capitals are scalars, or vectors all of one length, and a repeated capital is the same type. `{..}` is a
// struct of two members. `#` says that the argument before it is a literal.
#include "ir/defect.h"
#include "ir/typing.h"

#include <array>

namespace brownout::ir {
namespace {

std::string_view patternOf(Intrinsic intrinsic) {
  using enum Intrinsic;
  // clang-format off
  switch (intrinsic) {
  case Bswap: case Bitreverse: case Ctpop: return "II";
  case Abs: case Ctlz: case Cttz: return "II1#";
  case Smin: case Smax: case Umin: case Umax: case Expect:
  case SaddSat: case UaddSat: case SsubSat: case UsubSat: case SshlSat: case UshlSat: return "III";
  case Scmp: case Ucmp: return "JII";
  case Fshl: case Fshr: return "IIII";
  case SaddWithOverflow: case UaddWithOverflow: case SsubWithOverflow: case UsubWithOverflow:
  case SmulWithOverflow: case UmulWithOverflow: return "{IB}II";
  case Fabs: case Sqrt: case Floor: case Ceil: case Trunc: case Rint: case Nearbyint: case Round: case Roundeven:
  case Canonicalize: case ArithmeticFence: case Sin: case Cos: case Tan: case Asin: case Acos: case Atan: case Sinh:
  case Cosh: case Tanh: case Exp: case Exp2: case Exp10: case Log: case Log2: case Log10: return "FF";
  case Copysign: case Minnum: case Maxnum: case Minimum: case Maximum: case Minimumnum: case Maximumnum:
  case Atan2: case Pow: return "FFF";
  case Fma: case Fmuladd: return "FFFF";
  case Lround: case Llround: case Lrint: case Llrint: case FptosiSat: case FptouiSat: return "IF";
  case IsFpclass: return "BFw#";
  case Powi: return "FFn";
  case Ldexp: return "FFI";
  case Frexp: return "{FI}F";
  case Modf: case Sincos: return "{FF}F";
  case VectorReduceAdd: case VectorReduceMul: case VectorReduceAnd: case VectorReduceOr: case VectorReduceXor:
  case VectorReduceSmin: case VectorReduceSmax: case VectorReduceUmin: case VectorReduceUmax: return "eI";
  case VectorReduceFadd: case VectorReduceFmul: return "eeF";
  case VectorReduceFmin: case VectorReduceFmax: return "eF";
  case Ptrmask: return "PPI";
  case ExpectWithProbability: return "IIId#";
  case IsConstant: return "1*";
  case Objectsize: return "np1#1#1#";
  case LaunderInvariantGroup: case StripInvariantGroup: case ThreadlocalAddress: return "pp";
  case Annotation: return "IIppw";
  case PtrAnnotation: return "ppppwp";
  case VarAnnotation: return "vpppwp";
  case GetRounding: return "w";
  case Memcpy: case MemcpyInline: case Memmove: return "vppn1#";
  case Memset: case MemsetInline: return "vp8n1#";
  case VaStart: case VaEnd: case Stackrestore: case LifetimeStart: case LifetimeEnd: return "vp";
  case VaCopy: return "vpp";
  case Stacksave: return "p";
  case Trap: case Debugtrap: case Donothing: case Sideeffect: case FakeUse: return "v";
  case Ubsantrap: return "v8#";
  case LoadRelative: return "ppn";
  case MaskedLoad: return "VpBV";
  case MaskedStore: return "vVpB";
  case MaskedGather: return "VPBV";
  case MaskedScatter: return "vVPB";
  case Assume: return "v1";
  case Prefetch: return "vpw#w#w#";
  case InvariantStart: return "pq#p";
  case InvariantEnd: return "vpq#p";
  case ArmHint: case ArmDmb: case ArmDsb: case ArmIsb: return "vw";
  case NoaliasScopeDecl: case DbgLabel: return "vm";
  case DbgDeclare: case DbgValue: case DbgAddr: return "vmmm";
  case DbgAssign: return "vmmmmmm";
  case None: case Unknown: break;
  }
  // clang-format on
  return "";
}

class Matcher {
public:
  explicit Matcher(const Instruction& call) : call_(call), rest_(patternOf(call.intrinsic)) {}

  bool matches() {
    const Type& signature = *call_.subject;
    if (signature.variadic != (call_.intrinsic == Intrinsic::FakeUse) || !matchNext(signature.result()))
      return false;
    for (size_t i = 0; i < signature.parameters().size(); ++i) {
      if (!matchNext(*signature.parameters()[i]))
        return false;
      const Constant* argument = call_.operands[i].constant;
      if (accept('#') && !(argument && argument->kind == ConstantKind::Scalar))
        rejectOperand(i, "this argument of an intrinsic must be a literal");
    }
    return rest_.empty() && widthsSuit(signature);
  }

private:
  bool accept(char letter) {
    const bool found = rest_.starts_with(letter);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  bool matchNext(const Type& type) {
    if (accept('{'))
      return type.kind == TypeKind::Struct && type.count == 2 && matchNext(type.member(0)) &&
             matchNext(type.member(1)) && accept('}');
    if (rest_.empty())
      return false;
    const char letter = rest_[0];
    rest_.remove_prefix(1);
    if (letter < 'A' || letter > 'Z')
      return suits(letter, type);
    const Type*& bound = bound_[letter - 'A'];
    bound = bound ? bound : &type;
    shape_ = shape_ ? shape_ : &type;
    return bound == &type && shape_->isVector() == type.isVector() && shape_->lanes() == type.lanes() &&
           (letter == 'V' ? type.isVector() : suits(letter, type.lane()));
  }

  [[nodiscard]] bool suits(char letter, const Type& type) const {
    const uint32_t integerBits = type.isInteger() ? type.bits : 0;
    const Type& last = *call_.subject->members.back();
    switch (letter) {
    case 'v': return type.kind == TypeKind::Void;
    case 'm': return type.kind == TypeKind::Metadata;
    case '1':
    case 'B': return integerBits == 1;
    case '8': return integerBits == 8;
    case 'w': return integerBits == 32;
    case 'q': return integerBits == 64;
    case 'n': return type.isInteger() && integerBits <= 64;
    case 'I':
    case 'J': return type.isInteger();
    case 'd': return type.kind == TypeKind::Double;
    case 'F': return type.isFloat();
    case 'p':
    case 'P': return type.isPointer();
    case 'e': return last.isVector() && &last.lane() == &type;
    default: return type.isSized();
    }
  }

  [[nodiscard]] bool widthsSuit(const Type& signature) const {
    const uint32_t resultBits = signature.result().lane().bits;
    switch (call_.intrinsic) {
    case Intrinsic::Bswap: return resultBits % 16 == 0;
    case Intrinsic::Scmp:
    case Intrinsic::Ucmp: return resultBits >= 2;
    case Intrinsic::Ptrmask: return resultBits == signature.parameters()[1]->lane().bits;
    default: return true;
    }
  }

  const Instruction& call_;
  std::string_view rest_;
  std::array<const Type*, 26> bound_{};
  const Type* shape_ = nullptr;
};

} // namespace

void checkIntrinsicCall(const Instruction& call) {
  if (!Matcher(call).matches())
    throw Defect("{} is not a valid type for this intrinsic", toString(*call.subject));
}

} // namespace brownout::ir
