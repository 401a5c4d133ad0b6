#include "tests/parser/support.h"

#include "support/error.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace brownout::test {
namespace {

const ir::Symbol& symbol(const ir::Module& module, std::string_view name, ir::SymbolKind kind) {
  const ir::Symbol* found = module.find(name);
  if (!found || found->kind != kind)
    throw Error("no @{} of that kind", name);
  return *found;
}

} // namespace

std::string input(const std::string& name) {
  return readFile(BROWNOUT_SOURCE_DIR "/tests/parser/inputs/" + name);
}

std::string compiledSensor(const std::string& level) {
  return readFile(BROWNOUT_COMPILED_DIR "/sensor-" + level + ".ll");
}

std::unique_ptr<ir::Module> parse(std::string_view text) {
  return frontend::parse(text, "test.ll");
}

std::string refusal(std::string_view text) {
  try {
    parse(text);
    return "accepted";
  } catch (const Error& error) {
    return error.what();
  }
}

void expectRefusal(std::string marked, std::string_view message) {
  const size_t caret = marked.find('^');
  const std::string before = marked.substr(0, caret);
  const std::string actual = refusal(marked.erase(caret, 1));
  EXPECT_EQ(actual.substr(0, actual.find('\n')),
            fmt::format("test.ll:{}:{}: {}", std::ranges::count(before, '\n') + 1, caret - before.rfind('\n'),
                        message))
      << marked.substr(0, 500);
}

const ir::Function& function(const ir::Module& module, std::string_view name) {
  return module.functions[symbol(module, name, ir::SymbolKind::Function).index];
}

const ir::Variable& variable(const ir::Module& module, std::string_view name) {
  return module.variables[symbol(module, name, ir::SymbolKind::Variable).index];
}

const ir::Instruction& instruction(const ir::Function& function, ir::Opcode opcode) {
  for (const ir::Block& block : function.blocks)
    for (const ir::Instruction& candidate : block.instructions)
      if (candidate.opcode == opcode)
        return candidate;
  throw Error("no {} in @{}", spelling(opcode), function.name);
}

} // namespace brownout::test
