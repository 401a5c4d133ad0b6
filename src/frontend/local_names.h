#pragma once

#include "frontend/diagnostic.h"
#include "ir/module.h"

#include <llvm/ADT/StringMap.h>

namespace brownout::frontend {

/// The values and blocks of one function by name. Either may be used before it is defined.
///
/// A name is given as the text has it, after any `%`. An empty one, in a definition, is the next number.
class LocalNames {
public:
  explicit LocalNames(ir::Function& function) : function_(function) {}

  ir::ValueId useValue(std::string_view name);
  ir::ValueId defineValue(std::string_view name, Position where, const ir::Type* type);
  /// A stand-in, which `finish` replaces in the function's instructions.
  ir::BlockId useBlock(std::string_view name);
  /// Adds the block to the function.
  void defineBlock(std::string_view name, Position where);

  /// Throws TextFault if something was used and not defined.
  void finish();

private:
  struct Local {
    bool isBlock = false;
    bool isDefined = false;
    uint32_t id = 0;
    Position firstUse = nullptr;
  };

  Local& find(std::string_view name, Position where, bool isBlock);
  Local& define(std::string_view name, Position where, bool isBlock, std::string& decoded);

  ir::Function& function_;
  llvm::StringMap<Local> locals_;
  std::vector<ir::BlockId> blocks_; ///< By stand-in.
  uint64_t nextNumber_ = 0;
};

} // namespace brownout::frontend
