// Compiled code that keeps a tracer's sieve reports the same hazards as the interpreter's whole trace does.
#include "faults/trace_digests.h"
#include "interp/interpreter.h"
#include "jit/jit.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

namespace brownout::test {
namespace {

/// Accesses of every size, which overlap in every way, in NVM, in frames, below the stack pointer and across
/// the top of the stack.
const char* const randomAccesses = R"(
  #define APART __attribute__((noinline))
  typedef unsigned char Byte;
  typedef Byte Wide __attribute__((vector_size(16)));
  NVM Byte kept[320]; Byte plain[320]; Byte* volatile stale; Byte* volatile top = kept; volatile unsigned sum;
  static unsigned long seed = 1;
  static unsigned below(unsigned bound) { return (unsigned)((seed = seed * 1103515245 + 12345) >> 16 & 32767) % bound; }
  #define AS(T, p) (((volatile struct __attribute__((packed)) { T value; }*)(p))->value)
  APART void touch(Byte* p) {
    Byte* q = kept + below(16);
    switch (below(16)) {
    case 0: sum += AS(Byte, p); break;
    case 1: sum += AS(short, p); break;
    case 2: sum += AS(long, p); break;
    case 3: sum += AS(long long, p); break;
    case 4: sum += AS(Wide, p)[3]; break;
    case 5: AS(Byte, p) = seed >> 20 & 1; break;
    case 6: AS(short, p) = seed >> 20; break;
    case 7: AS(long, p) = seed >> 20 & 256; break;
    case 8: AS(long long, p) += 1; break;
    case 9: AS(Wide, p) = (Wide){1, seed}; break;
    case 10: memmove(p, q, 7); break;
    case 11: memmove(q, p, 21); break;
    case 12: memset(p, seed, 19); break;
    case 13: memmove(p, q, below(20)); break;
    case 14: memset(p, 0, below(20)); break;
    case 15: kept[below(32) & 31] += 1; break;
    }
  }
  static Byte small(Byte x) { volatile Byte few[4]; few[x & 3] = x; return few[x >> 2 & 3]; }
  APART int first(int n, ...) { return sum + n; }
  APART void leaveStale(void) { Byte deep[200]; stale = deep; touch(deep + below(16)); }
  APART void grow(unsigned n) { for (int i = 0; i < 2; i++) { Byte some[n + 40]; touch(some + below(8)); touch(some); } }
  APART void visit(int depth, Byte* outer) {
    Byte own[48];
    for (int i = 0; i < 6; i++)
      switch (below(12)) {
      case 0: checkpoint(); break;
      case 1: if (depth > 0) visit(depth - 1, own); break;
      case 2: leaveStale(); if (below(2)) AS(short, stale) = 1; else sum += AS(short, stale); break;
      case 3: grow(below(8)); break;
      case 4: touch(plain + below(24)); sum += small(seed >> 18); break;
      case 5: touch(outer + below(24)); break;
      case 6: case 7: touch(own + below(24)); break;
      case 8: if (below(8) == 0) memmove(kept + 1, kept, 300); else { Byte* edge = top - below(6); AS(long, edge) = AS(long, edge); } break;
      case 9: sum += first(1, 2LL, 3LL, 4LL, 5LL, 6LL, 7LL, 8LL, 9LL, 10LL, 11LL, 12LL); break;
      default: touch(kept + below(24));
      }
  }
  int main(void) {
    Byte outer[48];
    for (int i = 0; i < 3000; i++) visit(3, outer);
    return 0;
  })";

/// The byte is read in one window, and written just when the window's number has come round again.
const char* const manyWindows = R"(
  NVM volatile char early, late;
  int main(void) {
    char seen = early;
    for (long i = 1; i < 70000; i++) { checkpoint(); if (i == 65535) early = 1; late += 1; }
    return seen;
  })";

uint64_t expectSameHazards(const machine::Program& program) {
  machine::State expected(program);
  machine::State actual(program);
  faults::HazardDigest whole(expected);
  faults::HazardDigest sieved(actual);
  EXPECT_TRUE(sieved.sieve());
  interp::Interpreter().run(expected, {.tracer = &whole});
  jit::makeEngine(program, {.marksWrites = true})->run(actual, {.tracer = &sieved});
  EXPECT_EQ(expected.status, machine::Status::Exited);
  EXPECT_EQ(actual.clock, expected.clock);
  EXPECT_EQ(sieved.count, whole.count);
  EXPECT_EQ(sieved.digest, whole.digest);
  return whole.count;
}

TEST(Sieve, AgreesOnOverlappingAccesses) {
  for (const char* target : {"thumbv7m", "msp430", "x86_64"}) {
    for (const char* level : {"0", "2"}) {
      SCOPED_TRACE(std::string(target) + " -O" + level);
      const auto program = programOf(randomAccesses, {.compiler = {.target = target, .optimization = level},
                                                      .machine = {.stackSize = 4096}});
      ASSERT_EQ(program->map.variableAt(program->map.stack.end)->variable->name, "kept");
      EXPECT_GT(expectSameHazards(*program), 50'000U);
    }
  }
}

TEST(Sieve, AgreesWhenWindowNumbersComeRound) {
  const uint64_t checkpointsAndOverwrites = 2 * 69'999ULL;
  EXPECT_NEAR(expectSameHazards(*programOf(manyWindows, {.compiler = {.optimization = "2"}})),
              checkpointsAndOverwrites, 2);
}

} // namespace
} // namespace brownout::test
