#pragma once

#include "ir/module.h"

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace brownout::ir {

/// The pieces that are not empty, with a separator between them.
std::string joinPresent(std::initializer_list<std::string_view> pieces, std::string_view separator = " ");

std::string spellSymbol(const Symbol& symbol);

/// Whether the constant holds an expression that LLVM 22 has only as an instruction, such as `zext` or
/// `icmp`.
bool isRetired(const Constant& constant);

/// The names of a function's values and blocks, without the `%`.
struct LocalSpellings {
  /// LLVM wants numbers to rise through a function, which after a change to the model they may not.
  LocalSpellings(const Function& function, bool renumber);

  std::vector<std::string> values;
  std::vector<std::string> blocks;
};

/// Spells constants, operands and instructions.
class ValuePrinter {
public:
  explicit ValuePrinter(bool renumber) : renumber_(renumber) {}

  /// Starts on the operands of this function, which may be null if they are all constants.
  const LocalSpellings* enter(const Function* function);
  /// Has retired expressions computed by instructions, which are appended to `code`. Null prints them as they
  /// are.
  void expandInto(std::string* code) { expansions_ = code; }

  std::string value(const Constant& constant);
  std::string value(const Operand& operand);
  std::string typed(const Constant& constant);
  std::string typed(const Operand& operand);
  /// Without its attachments and debug records.
  std::string instruction(const Instruction& instruction);
  /// A phi, given its incoming values as text.
  std::string phi(const Instruction& phi, const std::vector<std::string>& incoming);
  std::string record(const DebugRecord& record);

private:
  const LocalSpellings& spellingsOf(const Function& function);
  std::string aggregate(const Constant& constant);
  std::string expression(const Instruction& expression);
  std::string expand(const Constant& constant);
  std::string emit(std::string_view operation);
  std::string operation(const Instruction& instruction);
  std::string operandList(const Instruction& instruction);
  std::string memoryAccess(const Instruction& instruction);
  std::string call(const Instruction& instruction);
  std::string terminator(const Instruction& instruction);
  std::string typedList(std::span<const Operand> operands);
  [[nodiscard]] std::string labels(std::span<const BlockId> blocks) const;

  bool renumber_;
  std::unordered_map<const Function*, LocalSpellings> spellings_;
  const LocalSpellings* locals_ = nullptr;
  std::string* expansions_ = nullptr;
  std::unordered_set<std::string_view> takenNames_;
  size_t temporaries_ = 0;
};

} // namespace brownout::ir
