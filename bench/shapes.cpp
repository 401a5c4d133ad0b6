#include "bench/shapes.h"

#include <fmt/format.h>

namespace brownout::bench {
namespace {

/// `three` keeps the optimiser from folding anything.
std::string program(const std::string& definitions, const std::string& body) {
  return fmt::format("#include <brownout.h>\n"
                     "volatile unsigned three = 3;\n"
                     "NVM unsigned table[64] = {{1, 2, 3}}, results[64];\n"
                     "{}\n"
                     "int main(void) {{\n"
                     "unsigned x = 1;\n"
                     "{}\n"
                     "results[0] = x;\n"
                     "}}\n",
                     definitions, body);
}

/// The pattern's {0} is the line's number, and {1} an odd factor of its own.
std::string lines(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += fmt::format(fmt::runtime(pattern), i, 2 * i + 3) + '\n';
  return text;
}

} // namespace

std::string withFunctions(int count) {
  return program(lines(count,
                       "__attribute__((noinline)) unsigned f{0}(unsigned x) {{"
                       " for (unsigned i = 0; i < three; i++) x = x * {1} + table[x & 63]; return x; }}"),
                 lines(count, "x = f{0}(x);"));
}

std::string withBlocks(int count) {
  return program(
      "", "for (unsigned round = 0; round < three; round++) {\ncheckpoint();\n" +
              lines(count, "if (x >> {0} % 7 & 1) results[x++ & 63] = three; else x = x * {1} + three;") +
              "}");
}

std::string withLiveValues(int count) {
  return program("", lines(count, "unsigned v{0} = three;") +
                         lines(count, "if (three & 1) checkpoint(); x = x * 3 + v{0};"));
}

std::string withCallDepth(int depth) {
  return program("unsigned descend(unsigned depth, unsigned x) {\n"
                 "if (depth == 0) return x;\n"
                 "if (depth % 16 == 0) checkpoint();\n"
                 "results[depth & 63] = x;\n"
                 "x = descend(depth - 1, x * 3 + table[x & 63]);\n"
                 "return x * three + depth;\n"
                 "}",
                 fmt::format("x = descend({}, x);", depth));
}

std::string withMemory(int kibibytes) {
  return program(
      fmt::format("enum {{ WORDS = {} * 256 }};\nNVM unsigned data[WORDS];", kibibytes),
      "for (unsigned i = 0; i < WORDS; i++) { if (i % 256 == 0) checkpoint(); data[i] = x *= 3; }\n"
      "for (unsigned i = 0; i < WORDS; i++) { if (i % 256 == 0) checkpoint(); x = x * 3 + data[i]; }");
}

std::string withSteps(int thousandsOfRounds) {
  return program(
      "", fmt::format("for (unsigned long i = 0; i < {}; i++) {{\n"
                      "checkpoint();\n"
                      "for (unsigned j = 0; j < 1000; j++) results[j & 63] = x = x * 3 + table[x & 63];\n"
                      "}}",
                      thousandsOfRounds));
}

} // namespace brownout::bench
