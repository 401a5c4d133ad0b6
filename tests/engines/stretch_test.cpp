// The interpreter's stretches end where single steps do, with the same state, price and trace.
#include "interp/executor.h"
#include "interp/interpreter.h"
#include "machine/compare.h"
#include "tests/engines/tariffs.h"
#include "tests/support/random_program.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <functional>
#include <tuple>

namespace brownout::test {
namespace {

using machine::Program;
using machine::State;
using machine::Stop;
using machine::TraceEvent;
using machine::TrapKind;

constexpr uint64_t maxSteps = 30'000;

/// Has a step for each kind of handler, at one level or the other.
const char* const everyHandler = R"(
  double sqrt(double);
  typedef int Four __attribute__((vector_size(16)));
  struct Row { char tag; short cells[3][4]; long long sum; };
  NVM struct Row rows[3]; Four lanes = {1, 2, 3, 4}; volatile int rounds = 9; volatile unsigned ticks;
  void tick(void) { ticks++; }
  static int deep(int n) { volatile char pad[3] = {n}; return n ? deep(n - 1) ^ pad[0] : 1; }
  int (*volatile indirect)(int) = deep;
  int main(void) {
    unsigned a = 1, b = 2; unsigned long long wide = 3; float level = 1; struct Row* last = rows + 2;
    for (int i = 0; i < rounds; i++) {
      const unsigned swapped = a; a = b; b = swapped;
      char scratch[i + 1];
      memset(scratch, i, sizeof scratch);
      rows[i % 3].cells[a % 3][i & 3] -= scratch[i] + (i & 1 ? deep(40) : indirect(i));
      last[-(i % 3)].sum += wide = __builtin_rotateleft64(wide, i * 16) ^ __builtin_rotateright32(b, i * 8);
      switch (i) { case 1: lanes += lanes >> 1; break; case 4: rows[0] = rows[1]; break; case 6: checkpoint(); }
      level = level * 1.5f + sqrt(level > 4 ? i : level);
      wide += __builtin_elementwise_min(i - 4, rounds) + __builtin_elementwise_max(a, 7U) + __builtin_abs(i - 5);
      wide += __builtin_popcount(wide) + (int)level / (i - 20) + lanes[i & 3];
    }
    return wide & 127;
  })";

void forEachProgram(const std::function<void(Program&, std::mt19937_64&)>& check,
                    bool withInterrupts = true) {
  std::mt19937_64 random(1);
  for (const char* target : {"thumbv7m", "msp430", "x86_64"})
    for (const char* level : {"0", "2"}) {
      SCOPED_TRACE(std::string(target) + " -O" + level);
      Options options{.compiler = {.target = target, .optimization = level}, .machine = {.stackSize = 4096}};
      check(*programOf(everyHandler, options), random);
      if (withInterrupts && target == std::string_view("thumbv7m")) {
        options.machine.interrupts = {{.function = "tick", .period = 37}};
        check(*programOf(everyHandler, options), random);
      }
    }
  for (uint64_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    const RandomProgram sample = randomProgram(seed);
    if (withInterrupts || sample.options.machine.interrupts.empty())
      check(*programOf(sample.source, sample.options), random);
  }
}

/// Runs to the end in random lengths, and after each catches up point by point, which takes no stretch.
void expectSameAsPoints(const Program& program, std::mt19937_64& random) {
  machine::StateComparer comparer(program);
  State expected(program);
  State actual(program);
  while (actual.isRunning() && actual.clock.step < maxSteps) {
    const machine::Point goal{actual.clock.step + 1 + random() % (random() % 4 == 0 ? 1500 : 20), 0};
    const machine::Price budget = actual.spent + machine::Price{random() % 90'000'000, machine::never / 2};
    const Stop stop = interp::Interpreter().run(actual, {.clock = goal, .spent = budget});
    ASSERT_TRUE(stop != Stop::Clock || actual.clock == goal);
    ASSERT_TRUE(actual.spent.isWithin(budget));
    while (expected.isRunning() && (expected.clock < actual.clock || stop == Stop::Ended))
      interp::advance(expected);
    ASSERT_EQ(comparer.difference(expected, actual), std::nullopt) << toString(actual.clock);
  }
}

TEST(Stretch, EndsInTheSameStateAsSinglePoints) {
  forEachProgram(expectSameAsPoints);
}

TEST(Stretch, CostsTheSameAsSinglePoints) {
  forEachProgram([](Program& program, std::mt19937_64& random) {
    program.tariff = randomTariff(program, random);
    expectSameAsPoints(program, random);
    if (!program.options.interrupts.empty()) {
      program.options.interrupts = {{.function = "tick", .period = 1500, .isInTicks = true}};
      expectSameAsPoints(program, random);
    }
  });
}

TEST(Stretch, GivesWayAtEachEntry) {
  forEachProgram([](Program& program, std::mt19937_64& random) {
    std::vector<uint32_t> reach(program.code.steps.size());
    std::ranges::generate(reach, [&] { return random() % 9 == 0; });
    State expected(program);
    State actual(program);
    while (!interp::runToEntry(actual, {.clock = {maxSteps, 0}}, reach)) {
      do
        interp::advance(expected);
      while (expected.clock < actual.clock &&
             (expected.clock.position != 0 || reach[expected.top().pc] == 0));
      ASSERT_EQ(actual.clock, expected.clock);
      ASSERT_EQ(actual.top().pc, expected.top().pc);
    }
  });
}

class Recorder final : public machine::Tracer {
public:
  using Tracer::Tracer;

  std::vector<std::tuple<uint64_t, machine::Pc, TraceEvent::Kind, machine::Offset, uint16_t, uint64_t>>
      events;

private:
  void observe(std::span<const TraceEvent> batch) override {
    for (const TraceEvent& event : batch)
      events.emplace_back(event.step(horizon), event.pc, event.kind, event.offset, event.size, event.flipped);
  }
};

TEST(Stretch, TracesAsSingleStepsDo) {
  const auto check = [](Program& program, std::mt19937_64& /*random*/) {
    for (const bool seesAll : {false, true}) {
      Recorder expected(seesAll);
      State state(program);
      for (machine::Bus bus(state, &expected); state.isRunning() && state.clock.step < maxSteps;) {
        const bool returned = interp::execute(bus);
        ++state.clock.step;
        if (returned)
          interp::completeReturn(bus);
      }
      expected.flush();
      Recorder actual(seesAll);
      interp::Interpreter().run(state = State(program), {.clock = {maxSteps, 0}, .tracer = &actual});
      EXPECT_FALSE(expected.events.empty());
      EXPECT_TRUE(actual.events == expected.events);
    }
  };
  forEachProgram(check, false);
}

TEST(Stretch, TrapsOnTheExactStep) {
  const std::pair<const char*, TrapKind> cases[] = {
      {"return 12 / (3 - n);", TrapKind::DivisionByZero},
      {"return (-2147483645 - n) % -1;", TrapKind::DivisionOverflow},
      {"return ((Four){1, 2, 3, 4} / (3 - n))[0];", TrapKind::DivisionByZero},
      {"return *(n < 3 ? &n : (int*)8);", TrapKind::BadRead},
      {"return *(n < 3 ? (char*)&n : \"fixed\") = 0;", TrapKind::BadWrite},
      {"memset(n < 3 ? &n : (int*)8, 0, 2); return 0;", TrapKind::BadWrite},
      {"char a[1]; a[n] = 1; return 0;", TrapKind::BadReturnAddress},
      {"return inner(n) + 1;", TrapKind::StackOverflow},
      {"goto *(n < 3 ? &&here : (void*)8); here: return 0;", TrapKind::BadJump},
  };
  std::mt19937_64 random(1);
  for (const auto& [body, kind] : cases) {
    SCOPED_TRACE(body);
    const auto program = programOf(std::string("typedef int Four __attribute__((vector_size(16)));\n"
                                               "int inner(int n) { ") +
                                       body + " }\nint main(void) { for (int i = 0; i < 20; i++) inner(i); }",
                                   {.machine = {.stackSize = 1024}});
    expectSameAsPoints(*program, random);
    program->tariff = randomTariff(*program, random);
    expectSameAsPoints(*program, random);
    State state(*program);
    interp::Interpreter().run(state, {});
    EXPECT_EQ(state.trap.kind, kind);
  }
}

} // namespace
} // namespace brownout::test
