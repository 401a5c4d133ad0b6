// A table of the maths functions. Each is written once, as a generic lambda, and compiled for every format.
#include "semantics/math.h"

#include "semantics/floats.h"
#include "semantics/host_float.h"
#include "semantics/lanes.h"
#include "semantics/libm.h"
#include "semantics/narrow_int.h"
#include "support/error.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace brownout::semantics {
namespace {

using ir::Intrinsic;
using ir::Type;
using ir::TypeKind;

constexpr std::array formats = {TypeKind::Half,   TypeKind::BFloat,  TypeKind::Float,
                                TypeKind::Double, TypeKind::X86Fp80, TypeKind::Fp128};

// A signature has at most one type besides its main format, and the target chooses it among three.
constexpr size_t choices = 3;
constexpr std::array<uint32_t, choices> integerWidths = {16, 32, 64};
constexpr std::array<TypeKind, choices> longDoubles = {TypeKind::Double, TypeKind::X86Fp80, TypeKind::Fp128};

/// One letter for each type: `r` is the main format, `i` an integer and `l` a long double. Two results are a
/// struct.
struct Signature {
  char results[3];
  char parameters[4];

  [[nodiscard]] constexpr bool hasChoice() const {
    return results[0] == 'i' || results[1] == 'i' || parameters[1] == 'i' || parameters[1] == 'l';
  }
};
constexpr Signature unary{"r", "r"}, binary{"r", "rr"}, ternary{"r", "rrr"}, scaling{"r", "ri"},
    toward{"r", "rl"}, toInteger{"i", "r"}, realAndInteger{"ri", "r"}, twoReals{"rr", "r"};

/// One call's arguments and results. Only the last of either can be of another type than the main format.
template <TypeKind Kind, size_t Choice>
struct Call {
  using Host = HostFloat<Kind>;
  using Real = typename Host::Type;
  static constexpr TypeKind kind = Kind;
  static constexpr uint32_t integerBits = integerWidths[Choice];
  static constexpr TypeKind longDouble = longDoubles[Choice];

  const Word* arguments;
  Word* result;

  [[nodiscard]] const Word* argument(int index) const { return arguments + index * floatWords(Kind); }
  [[nodiscard]] Real real(int index) const { return Host::load(argument(index)); }
  [[nodiscard]] int64_t integer(int index) const {
    return NarrowInt(integerBits, *argument(index)).getSExtValue();
  }
  void give(Real value, int index = 0) const { Host::store(value, result + index * floatWords(Kind)); }
  void giveInteger(int64_t value, int index) const {
    store(NarrowInt(integerBits, value), result + index * floatWords(Kind));
  }
};

template <typename Body, TypeKind Kind, size_t Choice>
void run(const Word* arguments, Word* result) {
  Body{}(Call<Kind, Choice>{arguments, result});
}

struct Entry {
  std::string_view name; ///< Of the function on double; empty if C has none without a pointer.
  Intrinsic intrinsic;
  Signature signature;
  std::array<MathFunction, formats.size() * choices> variants; ///< By choice, then by format.
};

template <Signature S, typename Body>
constexpr Entry entry(std::string_view name, Body /*body*/, Intrinsic intrinsic = Intrinsic::None) {
  constexpr size_t count = formats.size() * (S.hasChoice() ? choices : 1);
  return [&]<size_t... I>(std::index_sequence<I...>) {
    return Entry{name, intrinsic, S, {run<Body, formats[I % formats.size()], I / formats.size()>...}};
  }(std::make_index_sequence<count>{});
}

template <Intrinsic Same, int... Arguments>
constexpr auto sameAs = [](auto call) {
  const Word* const operands[] = {call.argument(0), call.argument(Arguments)...};
  floatIntrinsic(Same, call.kind, operands, call.result);
};

template <Intrinsic Rounding>
constexpr auto roundedBy =
    [](auto call) { roundToInteger(Rounding, call.kind, call.arguments, call.integerBits, call.result); };

constexpr auto modulo = [](auto call) {
  floatBinary(ir::Opcode::FRem, call.kind, call.argument(0), call.argument(1), call.result);
};

constexpr auto scale = [](auto call) { call.give(libm::scalbln(call.real(0), call.integer(1))); };

constexpr auto logGamma = [](auto call) {
  int sign = 0;
  call.give(libm::lgamma(call.real(0), &sign));
};

/// logb gives an infinity for zero and for infinity, which saturates to the limits of the target's int.
constexpr auto integerLogb = [](auto call) {
  const auto exponent = static_cast<double>(libm::logb(call.real(0)));
  const auto bits =
      std::bit_cast<Word>(std::isnan(exponent) ? -std::numeric_limits<double>::infinity() : exponent);
  floatToInteger(true, TypeKind::Double, &bits, call.integerBits, call.result);
};

constexpr auto nextToward = [](auto call) {
  using Real = typename decltype(call)::Real;
  const Real from = call.real(0);
  const __float128 to = HostFloat<decltype(call)::longDouble>::load(call.argument(1));
  const auto infinity = static_cast<Real>(std::numeric_limits<double>::infinity());
  // Narrowing `to` could make it equal to `from`, so only its direction is kept.
  call.give(libm::nextafter(from, from < to ? infinity : from > to ? -infinity : static_cast<Real>(to)));
};

/// The order of multiplications that compilers' run-time libraries use.
constexpr auto integerPower = [](auto call) {
  const int64_t power = call.integer(1);
  auto base = call.real(0);
  decltype(base) product = 1;
  for (int64_t rest = power; rest != 0; rest /= 2, base *= base)
    if (rest % 2 != 0)
      product *= base;
  call.give(power < 0 ? 1 / product : product);
};

constexpr auto fractionAndExponent = [](auto call) {
  int exponent = 0;
  call.give(libm::frexp(call.real(0), &exponent));
  call.giveInteger(exponent, 1);
};

constexpr auto fractionAndWhole = [](auto call) {
  typename decltype(call)::Real whole = 0;
  call.give(libm::modf(call.real(0), &whole));
  call.give(whole, 1);
};

constexpr auto sineAndCosine = [](auto call) {
  call.give(libm::sin(call.real(0)));
  call.give(libm::cos(call.real(0)), 1);
};

#define UNARY(name, intrinsic)                                                                               \
  entry<unary>(#name, [](auto call) { call.give(libm::name(call.real(0))); }, Intrinsic::intrinsic)
#define BINARY(name, intrinsic)                                                                              \
  entry<binary>(                                                                                             \
      #name, [](auto call) { call.give(libm::name(call.real(0), call.real(1))); }, Intrinsic::intrinsic)

constexpr Entry entries[] = {
    // clang-format off
    UNARY(sin, Sin),    UNARY(cos, Cos),    UNARY(tan, Tan),
    UNARY(asin, Asin),  UNARY(acos, Acos),  UNARY(atan, Atan),
    UNARY(sinh, Sinh),  UNARY(cosh, Cosh),  UNARY(tanh, Tanh),
    UNARY(asinh, None), UNARY(acosh, None), UNARY(atanh, None),
    UNARY(exp, Exp),    UNARY(exp2, Exp2),  UNARY(exp10, Exp10), UNARY(expm1, None),
    UNARY(log, Log),    UNARY(log2, Log2),  UNARY(log10, Log10), UNARY(log1p, None), UNARY(logb, None),
    UNARY(cbrt, None),  UNARY(erf, None),   UNARY(erfc, None),   UNARY(tgamma, None),
    UNARY(j0, None),    UNARY(j1, None),    UNARY(y0, None),     UNARY(y1, None),
    BINARY(atan2, Atan2), BINARY(pow, Pow),        BINARY(hypot, None),
    BINARY(fdim, None),   BINARY(remainder, None), BINARY(nextafter, None),
    // clang-format on
    entry<unary>("lgamma", logGamma),
    entry<toInteger>("ilogb", integerLogb),
    entry<toward>("nexttoward", nextToward),
    entry<scaling>("ldexp", scale, Intrinsic::Ldexp),
    entry<scaling>("scalbn", scale),
    entry<scaling>("scalbln", scale),
    entry<scaling>("", integerPower, Intrinsic::Powi),
    entry<realAndInteger>("", fractionAndExponent, Intrinsic::Frexp),
    entry<twoReals>("", fractionAndWhole, Intrinsic::Modf),
    entry<twoReals>("", sineAndCosine, Intrinsic::Sincos),
    // Clang may turn these into instructions and Pure intrinsics, so they share the code of those.
    entry<unary>("fabs", sameAs<Intrinsic::Fabs>),
    entry<unary>("sqrt", sameAs<Intrinsic::Sqrt>),
    entry<unary>("floor", sameAs<Intrinsic::Floor>),
    entry<unary>("ceil", sameAs<Intrinsic::Ceil>),
    entry<unary>("trunc", sameAs<Intrinsic::Trunc>),
    entry<unary>("rint", sameAs<Intrinsic::Rint>),
    entry<unary>("nearbyint", sameAs<Intrinsic::Nearbyint>),
    entry<unary>("round", sameAs<Intrinsic::Round>),
    entry<unary>("roundeven", sameAs<Intrinsic::Roundeven>),
    entry<binary>("copysign", sameAs<Intrinsic::Copysign, 1>),
    entry<binary>("fmin", sameAs<Intrinsic::Minnum, 1>),
    entry<binary>("fmax", sameAs<Intrinsic::Maxnum, 1>),
    entry<binary>("fminimum", sameAs<Intrinsic::Minimum, 1>),
    entry<binary>("fmaximum", sameAs<Intrinsic::Maximum, 1>),
    entry<binary>("fminimum_num", sameAs<Intrinsic::Minimumnum, 1>),
    entry<binary>("fmaximum_num", sameAs<Intrinsic::Maximumnum, 1>),
    entry<binary>("fmod", modulo),
    entry<ternary>("fma", sameAs<Intrinsic::Fma, 1, 2>),
    entry<toInteger>("lround", roundedBy<Intrinsic::Round>),
    entry<toInteger>("llround", roundedBy<Intrinsic::Round>),
    entry<toInteger>("lrint", roundedBy<Intrinsic::Rint>),
    entry<toInteger>("llrint", roundedBy<Intrinsic::Rint>),
};

using Types = llvm::ArrayRef<const Type*>;

/// The result's members if it is a struct, or else the result.
Types resultsOf(const Type* const& result) {
  return result->kind == TypeKind::Struct ? Types(result->members) : Types(result);
}

bool fits(std::string_view letters, Types types, TypeKind format, size_t choice) {
  return std::ranges::equal(letters, types, [&](char letter, const Type* type) {
    if (letter == 'i')
      return type->isInteger() && type->bits == integerWidths[choice];
    return type->kind == (letter == 'l' ? longDoubles[choice] : format);
  });
}

MathFunction variantFor(const Entry& entry, Types results, Types parameters) {
  if (parameters.empty() || !parameters[0]->isFloat())
    return nullptr;
  const TypeKind format = parameters[0]->kind;
  for (size_t choice = 0; choice < choices; ++choice)
    if (fits(entry.signature.results, results, format, choice) &&
        fits(entry.signature.parameters, parameters, format, choice))
      return entry.variants[choice * formats.size() + (std::ranges::find(formats, format) - formats.begin())];
  return nullptr;
}

MathFunction findIntrinsic(Intrinsic intrinsic, Types results, Types parameters) {
  if (familyOf(intrinsic) != ir::IntrinsicFamily::Math)
    return nullptr;
  return variantFor(*std::ranges::find(entries, intrinsic, &Entry::intrinsic), results, parameters);
}

/// Whether C gives the functions on this format this suffix, on some target.
bool isSuffixOf(std::string_view suffix, TypeKind format) {
  if (suffix == "l")
    return std::ranges::count(longDoubles, format) != 0;
  return suffix == "f" ? format == TypeKind::Float : suffix.empty() && format == TypeKind::Double;
}

} // namespace

MathFunction findMath(std::string_view name, const Type& functionType) {
  const Types parameters = Types(functionType.members).drop_front();
  if (parameters.empty())
    return nullptr;
  for (const Entry& entry : entries)
    if (!entry.name.empty() && name.starts_with(entry.name) &&
        isSuffixOf(name.substr(entry.name.size()), parameters[0]->kind))
      return variantFor(entry, functionType.members[0], parameters);
  return nullptr;
}

MathFunction findMath(Intrinsic intrinsic, const Type& scalarFunctionType) {
  return findIntrinsic(intrinsic, resultsOf(scalarFunctionType.members[0]),
                       Types(scalarFunctionType.members).drop_front());
}

void evaluateMath(const ir::Instruction& call, const Word* const* operands, Word* result) {
  const Types results = resultsOf(call.type);
  llvm::SmallVector<const Type*, 2> resultLanes, parameterLanes;
  for (const Type* type : results)
    resultLanes.push_back(&type->lane());
  for (size_t i = 0; i + 1 < call.operands.size(); ++i)
    parameterLanes.push_back(&laneOf(call, i));
  const MathFunction function = findIntrinsic(call.intrinsic, resultLanes, parameterLanes);
  if (function == nullptr)
    throw Error("a maths intrinsic of type '{}' is not supported", toString(*call.subject));

  forEachLane(call, results[0]->lanes(), operands, [&](uint64_t lane, const Word* const* in) {
    // No Math intrinsic has more than two arguments or results, each of at most two words.
    Word arguments[4], values[4];
    Word* next = arguments;
    for (size_t i = 0; i < parameterLanes.size(); ++i)
      next = std::copy_n(in[i], parameterLanes[i]->words, next);
    function(arguments, values);
    const Word* value = values;
    Word* member = result;
    for (const Type* type : results) {
      copyValue(type->lane(), value, member + lane * type->lane().words);
      value += type->lane().words;
      member += type->words;
    }
  });
}

} // namespace brownout::semantics
