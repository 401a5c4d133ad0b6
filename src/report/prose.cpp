#include "report/prose.h"

#include "report/printable.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace brownout::report {

std::string grouped(uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string percent(double part, double whole) {
  const double share = whole > 0 ? 100 * std::max(part, 0.0) / whole : 0;
  if (share > 0 && share < 0.05)
    return "<0.1%";
  return part < whole && share >= 99.95 ? ">99.9%" : fmt::format("{:.1f}%", share);
}

std::string shellCommand(const std::vector<std::string>& words) {
  const auto isPlain = [](char c) {
    return llvm::isAlnum(c) || std::string_view("-_./=,:+@%").find(c) != std::string_view::npos;
  };
  std::string command;
  for (const std::string& word : words) {
    command += command.empty() ? "" : " ";
    if (!word.empty() && std::ranges::all_of(word, isPlain)) {
      command += word;
      continue;
    }
    // What cannot be shown cannot be copied, so it is spelt byte by byte.
    if (printable(word, "") != word) {
      command += "$'";
      for (const char c : word)
        command += isPlain(c) ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
      command += '\'';
      continue;
    }
    command += '\'';
    for (const char c : word)
      command += c == '\'' ? "'\\''" : std::string(1, c);
    command += '\'';
  }
  return command;
}

std::string fileAndLine(const faults::SourcePlace& place) {
  return place.line == 0 ? "function " + place.function : fmt::format("{}:{}", place.file, place.line);
}

std::string printed(const faults::OutputCall& call) {
  return call.channel < faults::OutputCall::firstDeclared ? call.text : call.text + "\n";
}

std::string registersText(const faults::RunResult& run, std::string_view opening) {
  constexpr size_t maxNames = 24;
  std::string names;
  for (size_t i = 0; i < std::min(run.registers.size(), maxNames); ++i)
    names += (i == 0 ? "" : ", ") + run.registers[i].name;
  if (run.registers.size() > maxNames)
    names += fmt::format(" and {} more", run.registers.size() - maxNames);
  return names.empty() ? "" : fmt::format("{} registers touched, as plain cells: {}\n", opening, names);
}

std::string setting(const faults::RunResult& run) {
  std::string text = fmt::format("{} in NVM, {} reached", counted(run.nvmBytes, "byte"),
                                 counted(run.checkpoints, "checkpoint"));
  for (const faults::HandlerUse& handler : run.handlers)
    if (handler.runs == 0)
      text += fmt::format("; the interrupt handler {} never ran{}", handler.name,
                          handler.isDriven ? "" : ", as no --interrupt names it");
  return text;
}

} // namespace brownout::report
