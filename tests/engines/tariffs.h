#pragma once

#include "machine/program.h"

#include <random>

namespace brownout::test {

machine::Tariff freeTariff(const machine::Program& program);
/// One that uses every kind of price.
machine::Tariff randomTariff(const machine::Program& program, std::mt19937_64& random);

} // namespace brownout::test
