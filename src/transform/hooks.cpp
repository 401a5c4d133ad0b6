#include "transform/builder.h"
#include "transform/symbols.h"
#include "transform/transforms.h"

namespace brownout::transform {

void insertHooks(ir::Module& module, const std::vector<std::string>& targets, std::string_view before,
                 std::string_view after) {
  const ir::Function* first = findDefinition(module, before);
  const ir::Function* last = findDefinition(module, after);
  if (!first && !last)
    return;
  for (ir::Function& function : module.functions) {
    rewriteInstructions(module, function, [&](const ir::Instruction& instruction, Builder& builder) {
      if (!callsOneOf(instruction, targets))
        return false;
      if (first)
        builder.call(*first);
      builder.keep(instruction);
      if (last)
        builder.call(*last);
      return true;
    });
  }
}

} // namespace brownout::transform
