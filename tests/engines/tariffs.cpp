#include "tests/engines/tariffs.h"

#include <algorithm>

namespace brownout::test {

using machine::Price;
using machine::Tariff;

Tariff freeTariff(const machine::Program& program) {
  return {.steps = std::vector<Tariff::Step>(program.code.steps.size()),
          .edges = std::vector<Price>(program.code.edges.size()),
          .routines = std::vector<Price>(program.callees.size()),
          .sram = {program.map.constants.end, program.map.nvmBegin}};
}

Tariff randomTariff(const machine::Program& program, std::mt19937_64& random) {
  const auto price = [&] { return Price{random() % 50, random() % 900}; };
  Tariff tariff = freeTariff(program);
  for (machine::Pc pc = 0; pc < tariff.steps.size(); ++pc) {
    const machine::Step& step = program.code.steps[pc];
    Tariff::Step& rate = tariff.steps[pc];
    rate.fixed = price() * (random() % 40 == 0 ? 1'000'000 : 1);
    if (step.action == machine::Action::Call)
      rate.perWord = price();
    if (step.action == machine::Action::Pure && step.instruction->operands[0].type->isInteger()) {
      rate.perUnit = price();
      rate.mask = 7;
    }
  }
  std::ranges::generate(tariff.edges, price);
  tariff.nvmRead = price();
  tariff.nvmWrite = price();
  if (random() % 3 == 0)
    tariff.sram = {};
  if (random() % 2 == 0)
    tariff.barrier = {static_cast<unsigned>(1 + random() % 3), price(), price()};
  return tariff;
}

} // namespace brownout::test
