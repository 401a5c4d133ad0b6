#include "codegen/runtime_symbols.h"

// clang-format off
#define FOR_EACH_FORMAT(X, name) X(name##f) X(name) X(name##l) X(name##f128)

#define FOR_EACH_ROUTINE(X)                                                                                  \
  X(memcpy) X(memmove) X(memset)                                                                             \
  X(__divti3) X(__udivti3) X(__modti3) X(__umodti3)                                                          \
  /* Between 128-bit integers and the processor's floats. */                                                 \
  X(__fixsfti) X(__fixdfti) X(__fixxfti) X(__fixunssfti) X(__fixunsdfti) X(__fixunsxfti)                     \
  X(__floattisf) X(__floattidf) X(__floattixf) X(__floatuntisf) X(__floatuntidf) X(__floatuntixf)            \
  /* fp128. */                                                                                               \
  X(__addtf3) X(__subtf3) X(__multf3) X(__divtf3)                                                            \
  X(__eqtf2) X(__netf2) X(__lttf2) X(__letf2) X(__gttf2) X(__getf2) X(__unordtf2)                            \
  X(__extendsftf2) X(__extenddftf2) X(__extendxftf2) X(__trunctfsf2) X(__trunctfdf2) X(__trunctfxf2)         \
  X(__fixtfsi) X(__fixtfdi) X(__fixtfti) X(__fixunstfsi) X(__fixunstfdi) X(__fixunstfti)                     \
  X(__floatsitf) X(__floatditf) X(__floattitf) X(__floatunsitf) X(__floatunditf) X(__floatuntitf)            \
  /* The results of these are exactly defined, so every maths library agrees. */                             \
  FOR_EACH_FORMAT(X, fmod) FOR_EACH_FORMAT(X, sqrt) FOR_EACH_FORMAT(X, fma) FOR_EACH_FORMAT(X, ldexp)        \
  FOR_EACH_FORMAT(X, floor) FOR_EACH_FORMAT(X, ceil) FOR_EACH_FORMAT(X, trunc) FOR_EACH_FORMAT(X, round)     \
  FOR_EACH_FORMAT(X, rint)                                                                                   \
  /* The optimiser makes these from a comparison and a select of values that cannot be NaN. */               \
  FOR_EACH_FORMAT(X, fmin) FOR_EACH_FORMAT(X, fmax)
// clang-format on

// Only the addresses matter. Another name for each avoids a clash with the compiler's own declaration.
#define DECLARE(name) extern "C" void routine_##name() __asm__(#name);
FOR_EACH_ROUTINE(DECLARE)

namespace brownout::codegen {

std::span<const RuntimeSymbol> runtimeSymbols() {
#define ENTRY(name) {#name, reinterpret_cast<void*>(&routine_##name)},
  static const RuntimeSymbol symbols[] = {FOR_EACH_ROUTINE(ENTRY)};
  return symbols;
}

} // namespace brownout::codegen
