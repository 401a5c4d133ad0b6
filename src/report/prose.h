// The small pieces that text reports are made of.
#pragma once

#include "faults/results.h"

#include <string>
#include <string_view>
#include <vector>

namespace brownout::report {

/// 1234567 as "1,234,567".
std::string grouped(uint64_t number);
/// "1 step", "2,000 steps".
std::string counted(uint64_t number, std::string_view noun);
/// "20.5%", which is never rounded to none or all.
std::string percent(double part, double whole);
/// Words as a shell command that passes exactly them.
std::string shellCommand(const std::vector<std::string>& words);
/// "file:line", or the function if no line is known.
std::string fileAndLine(const faults::SourcePlace& place);
/// As a terminal shows it: a call of a declared output has a line of its own.
std::string printed(const faults::OutputCall& call);
/// "8 bytes in NVM, 3 checkpoints reached".
std::string setting(const faults::RunResult& run);

/// These two give whole lines.
std::string goldenText(const faults::RunResult& golden, bool needsNvm = true);
std::string verdictDetails(const faults::Verdict& verdict, uint64_t stepLimit);

/// A line that lists the peripheral registers that a run touched, if there are any.
std::string registersText(const faults::RunResult& run, std::string_view opening);

} // namespace brownout::report
