// The JIT's shortcuts (proved and shared bounds checks, inlined calls, hubs, compiling on demand) are taken,
// and change nothing: not at a stop, a trap or a flipped bit.
#include "interp/interpreter.h"
#include "jit/compiled_program.h"
#include "jit/jit.h"
#include "machine/compare.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

namespace brownout::test {
namespace {

using machine::State;
using machine::TrapKind;

constexpr std::array targets{"thumbv7m", "msp430", "x86_64"};

const char* const shortcuts = R"(
  #define APART __attribute__((noinline))
  double sqrt(double);
  struct Cipher { unsigned key[4]; unsigned char box[2][16]; float level[2]; };
  static const unsigned char table[256] = {3, 1, 4, 1, 5, 9, 2, 6};
  NVM struct Cipher cipher; NVM unsigned short last[12];
  volatile int rounds = 5;

  APART unsigned twist(unsigned x) { return x * 5 + table[x & 255]; }
  APART unsigned counted(unsigned x) {
    volatile char hold[6];
    _Pragma("nounroll") for (int i = 0; i < 12; i += 2) { last[i] += x; checkpoint(); last[i + 1] ^= table[x & 255]; }
    _Pragma("nounroll") for (int i = 5; i >= 0; i--) hold[i] = x >> i;
    _Pragma("nounroll") for (unsigned short* p = last; p != last + 12; p++) x += *p;
    return x + hold[x & 3];
  }
  APART unsigned shared(struct Cipher* c, unsigned x, int n) {
    _Pragma("nounroll") for (int i = 0; i < n; i++) {
      c->key[i & 3] += c->box[0][x & 15] + c->box[1][x >> 4 & 15];
      if (x & 2) c->box[1][3] = x;
      float root = sqrt(c->level[0] - (x & 3));
      c->level[1] = root * c->level[1] + 1; c->level[0] += 1;
      checkpoint();
      x = twist(x + c->key[1]);
    }
    return x;
  }
  #define EACH(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11) f(12) f(13)
  #define MAKE(i) unsigned v##i = rounds + i;
  #define USE(i) if (x >> i % 3 & 1) checkpoint(); x = x * 3 + v##i;
  APART unsigned crowded(unsigned x) { EACH(MAKE) EACH(USE) return x; }
  int main(void) {
    unsigned x = 7;
    for (int i = 3; i < rounds; i++) x = crowded(shared(&cipher, counted(x), rounds));
    return x & 127;
  })";

Options optionsFor(const char* target, const char* level) {
  return {.compiler = {.target = target, .optimization = level}, .machine = {.stackSize = 1024}};
}

const machine::FunctionCode& codeOf(const machine::Program& program, std::string_view name) {
  return program.code.functions[program.module->find(name)->index];
}

/// Every step and access has a price, so that one counted twice or not at all shows.
void addTariff(machine::Program& program) {
  program.tariff = {.steps = std::vector<machine::Tariff::Step>(program.code.steps.size(), {.fixed = {2, 3}}),
                    .edges = std::vector<machine::Price>(program.code.edges.size(), {1, 1}),
                    .routines = std::vector<machine::Price>(program.callees.size()),
                    .sram = {program.map.constants.end, program.map.nvmBegin}};
  program.tariff->nvmRead = {5, 7};
  program.tariff->nvmWrite = {11, 13};
}

/// Runs a state on with the interpreter and with other engines.
class Race {
public:
  explicit Race(const machine::Program& program) : expected(program), actual_(program), comparer_(program) {}

  State expected;

  testing::AssertionResult agree(const State& start, uint64_t steps,
                                 std::initializer_list<const machine::Engine*> engines) {
    const machine::Limits limits{.clock = {start.clock.step + steps, 0}};
    interp::Interpreter().run(expected = start, limits);
    for (const machine::Engine* engine : engines) {
      engine->run(actual_ = start, limits);
      if (const std::optional<std::string> difference = comparer_.difference(expected, actual_))
        return testing::AssertionFailure() << "from step " << start.clock.step << ": " << *difference;
    }
    return testing::AssertionSuccess();
  }

private:
  State actual_;
  machine::StateComparer comparer_;
};

TEST(Shortcuts, AreTaken) {
  const auto program = programOf(shortcuts, optionsFor("thumbv7m", "2"));
  const jit::Plan plan(*program, {});
  const auto planOf = [&](const char* name, bool speculates) {
    return jit::FunctionPlan(*program, plan, codeOf(*program, name), speculates);
  };
  const auto accessesIn = [&](const char* name) -> size_t {
    const machine::FunctionCode& code = codeOf(*program, name);
    return std::count_if(
        &program->code.steps[code.entry], &program->code.steps[code.end - 1], [](const machine::Step& step) {
          return step.action == machine::Action::Load || step.action == machine::Action::Store;
        });
  };
  EXPECT_TRUE(plan.isShort[program->module->find("twist")->index]);
  EXPECT_EQ(planOf("counted", true).accesses.safe.size(), accessesIn("counted"));
  EXPECT_TRUE(planOf("counted", true).accesses.guards.empty());
  EXPECT_LT(planOf("counted", false).accesses.safe.size(), accessesIn("counted"));
  EXPECT_EQ(planOf("shared", true).accesses.safe.size() + 1, accessesIn("shared"))
      << "all but the one after the checkpoint";
  EXPECT_EQ(planOf("shared", true).accesses.guards.size(), 1U);
  EXPECT_TRUE(planOf("shared", false).accesses.guards.empty());

  size_t reloads = 0;
  for (const auto& [pc, landing] : planOf("crowded", true).entries.landings)
    reloads += landing.reloaded.size();
  EXPECT_LT(reloads, 14U * 14 / 2) << "that is with each value loaded for each entry at which it is live";
}

TEST(Shortcuts, LongWaysGetMoreEntriesOnRequest) {
  const auto program = programOf(shortcuts, optionsFor("thumbv7m", "2"));
  EXPECT_GT(jit::Plan(*program, {}).longestReach, 32U);
  const jit::Plan plan(*program, {}, 16);
  EXPECT_LE(plan.longestReach, 16 + plan.sizes[program->module->find("twist")->index]);
}

TEST(Shortcuts, SurviveAStopAndAFlipAtEveryStep) {
  // An engine that has been refused often enough stops speculating, so one is renewed before that.
  constexpr uint64_t stepsPerTrial = 400;
  constexpr int trialsPerEngine = 600;
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed)
  for (const char* target : targets) {
    SCOPED_TRACE(target);
    const auto program = programOf(shortcuts, optionsFor(target, "2"));
    if (target == targets[1])
      addTariff(*program);
    const auto seasoned = jit::makeEngine(*program, {.marksWrites = true});
    std::unique_ptr<machine::Engine> fresh;
    Race race(*program);
    State flipped(*program);
    int trials = 0;
    int traps = 0;
    for (State state(*program); state.isRunning(); interp::advance(state)) {
      const machine::FunctionCode& code = program->code.functionAt(state.top().pc);
      ASSERT_TRUE(race.agree(state, 1 + random() % stepsPerTrial, {seasoned.get()}));
      for (const ir::ValueId value : program->code.liveValues(state.top().pc)) {
        if (trials++ % trialsPerEngine == 0)
          fresh = jit::makeEngine(*program, {.marksWrites = true});
        flipped = state;
        const uint64_t bit = random() % code.function->values[value].type->lane().bits;
        flipped.registers(flipped.top())[code.slots[value]] ^= uint64_t{1} << bit;
        ASSERT_TRUE(race.agree(flipped, stepsPerTrial, {fresh.get(), seasoned.get()}));
        traps += race.expected.status == machine::Status::Trapped ? 1 : 0;
      }
    }
    EXPECT_GT(traps, 100);
  }
}

TEST(Shortcuts, TraceAsTheInterpreterDoes) {
  for (const char* level : {"0", "2"}) {
    Options options = optionsFor("thumbv7m", level);
    options.machine.stackInNvm = true;
    EXPECT_FALSE(simulatorOf(shortcuts, options).difftest({}).mismatch) << level;
  }
}

TEST(Shortcuts, ASharedCheckTrapsOnTheExactAccess) {
  const char* source = R"(
    const char fixed[16] = "constant"; short* where; NVM char end[16];
    int main(void) {
      short* p = where;
      short x = p[-2]; p[1] = x; x += p[4]; p[3] = x; memcpy(p + 5, p - 4, 6);
      if (x & 1) p[9] = x;
      return fixed[x & 7] + end[0];
    })";
  for (const char* target : targets) {
    const auto program = programOf(source, optionsFor(target, "2"));
    if (target != targets[0])
      addTariff(*program);
    const machine::MemoryMap& map = program->map;
    const auto jit = jit::makeEngine(*program, {});
    const machine::Offset where = map.addressOf(*program->module->find("where")) - map.origin;
    Race race(*program);
    std::set<uint64_t> lengths;
    for (const machine::Offset edge : {0U, map.constants.end, map.nvmBegin, map.size}) {
      for (machine::Address address = map.origin + edge - 24; address < map.origin + edge + 24; ++address) {
        State state(*program);
        state.memory.write(where, {reinterpret_cast<const uint8_t*>(&address), map.wordSize});
        ASSERT_TRUE(race.agree(state, 1000, {jit.get()})) << target << " at " << address;
        if (race.expected.status == machine::Status::Trapped)
          lengths.insert(race.expected.clock.step);
      }
    }
    EXPECT_GE(lengths.size(), 4U) << "different accesses trap";
  }
}

TEST(Shortcuts, AnInlinedCallTrapsWithAllItsFrames) {
  const struct {
    const char* body;
    TrapKind kind;
  } cases[] = {
      {"return 12 / (3 - n);", TrapKind::DivisionByZero},
      {"char a[1]; a[n] = 1; return 0;", TrapKind::BadReturnAddress},
      {"return *(n < 3 ? &n : (int*)8);", TrapKind::BadRead},
      {"char a[1000]; return n;", TrapKind::StackOverflow},
  };
  for (const auto& [body, kind] : cases) {
    const auto program = programOf(std::string("int inner(int n) { ") + body +
                                       " }\n"
                                       "int outer(int n) { return inner(n) + 1; }\n"
                                       "int main(void) { for (int i = 0; i < 20; i++) outer(i); }",
                                   optionsFor("thumbv7m", "0"));
    addTariff(*program);
    ASSERT_TRUE(jit::Plan(*program, {}).isShort[program->module->find("outer")->index]);
    Race race(*program);
    EXPECT_TRUE(race.agree(State(*program), 10'000, {jit::makeEngine(*program, {}).get()})) << body;
    EXPECT_EQ(race.expected.trap.kind, kind) << body;
  }
}

TEST(Shortcuts, CodeIsCompiledWhenItPaysAndAgainIfItMisjudges) {
  const auto program = programOf(shortcuts, optionsFor("thumbv7m", "2"));
  const jit::Plan plan(*program, {});
  jit::CompiledProgram compiled(*program, plan, jit::Mode::Plain);
  const uint32_t function = program->module->find("shared")->index;
  constexpr uint64_t late = 1'000'000'000;
  compiled.noteInterpreted(function, 1'000'000, 1'000'000);
  EXPECT_EQ(compiled.find(function), nullptr);
  compiled.noteInterpreted(function, 1, late);
  ASSERT_NE(compiled.find(function), nullptr);
  compiled.noteInterpreted(function, 1'000'000, late);
  EXPECT_TRUE(compiled.find(function)->speculates);
  compiled.noteInterpreted(function, 100'000'000, late);
  EXPECT_FALSE(compiled.find(function)->speculates);
  EXPECT_EQ(compiled.find(program->module->find("main")->index), nullptr);
}

TEST(Shortcuts, ARunGoesThroughMissingCodeAndAGuardThatAlwaysFails) {
  // The store to p[20] would be past the end of memory, but never happens.
  const char* source = R"(
    NVM int end[2]; int* volatile where = end; volatile int never;
    #define TEN(x) x x x x x x x x x x
    __attribute__((noinline)) unsigned rare(unsigned x, ...) { TEN(TEN(x = x * 3 + never;)) return x; }
    int main(void) {
      unsigned x = 1;
      for (int i = 0; i < 150000; i++) {
        int* p = where;
        p[0] += x; x += p[1]++;
        if (never) p[20] = 1;
        if (i % 40000 == 0) x = rare(x, i);
      }
      return x & 127;
    })";
  const auto program = programOf(source, optionsFor("thumbv7m", "2"));
  const auto automatic = jit::makeEngine(*program, {.marksWrites = true, .waitsUntilItPays = true});
  Race race(*program);
  EXPECT_TRUE(
      race.agree(State(*program), 10'000'000, {automatic.get(), jit::makeEngine(*program, {}).get()}));
  EXPECT_EQ(race.expected.status, machine::Status::Exited);
}

} // namespace
} // namespace brownout::test
