#include "machine/assembly.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace brownout::machine {

bool isHarmlessAssembly(const std::string& text) {
  static const llvm::Regex harmless(
      "^(nop(\\.[nw])?|pause|yield|sev|wf[ie]|[lsm]fence|fence(\\.i)?( [iorw]+, ?[iorw]+)?|"
      "(dmb|dsb|isb)( [#a-z0-9]+)?|[de]int|cli|sti|cpsi[de] [if]+|"
      "mrs [^,]+, ?(primask|basepri)|msr (primask|basepri), ?[^,]+|"
      "csr[cs]i? mstatus, ?(0x)?8)$",
      llvm::Regex::IgnoreCase);
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::SplitString(text, lines, "\n");
  for (const llvm::StringRef line : lines) {
    if (line.ltrim().starts_with('#'))
      continue;
    // MSP430 code separates statements with a brace.
    llvm::SmallVector<llvm::StringRef> statements;
    llvm::SplitString(line.split('@').first.split("//").first, statements, ";{");
    for (const llvm::StringRef statement : statements) {
      llvm::SmallVector<llvm::StringRef> words;
      llvm::SplitString(statement, words);
      if (!words.empty() && !harmless.match(llvm::join(words, " ")))
        return false;
    }
  }
  return true;
}

std::vector<TiedOperand> tiedOperands(const ir::Instruction& call) {
  std::vector<TiedOperand> tied;
  std::vector<uint32_t> outputOfConstraint;
  uint32_t outputs = 0;
  uint32_t argument = 0;
  for (const llvm::StringRef constraint : llvm::split(call.callee().constant->constraints, ',')) {
    const bool isResult = constraint.starts_with('=') && !constraint.contains('*');
    outputOfConstraint.push_back(isResult ? outputs++ : ir::none);
    if (isResult || constraint.starts_with('~'))
      continue;
    uint32_t partner = 0;
    if (!constraint.getAsInteger(10, partner) && partner < outputOfConstraint.size() &&
        argument < call.arguments.size()) {
      const uint32_t output = outputOfConstraint[partner];
      const bool several = call.type->isAggregate();
      if (output < (several ? call.type->count : 1) &&
          call.operands[argument].type == (several ? &call.type->member(output) : call.type))
        tied.push_back({output, argument});
    }
    ++argument;
  }
  return tied;
}

} // namespace brownout::machine
