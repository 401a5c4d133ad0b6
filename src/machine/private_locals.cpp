#include "machine/private_locals.h"

namespace brownout::machine {
namespace {

struct Usage {
  std::vector<ir::BlockId> loadedFirstIn;
  std::vector<ir::BlockId> storedIn;
};

bool mayBeLoadedFirst(Usage usage, const ir::ControlFlow& flow) {
  std::vector<bool> closed(flow.predecessors.size());
  for (const ir::BlockId block : usage.storedIn)
    closed[block] = true;
  std::vector<ir::BlockId>& work = usage.loadedFirstIn;
  while (!work.empty()) {
    const ir::BlockId block = work.back();
    work.pop_back();
    if (block == 0)
      return true;
    for (const ir::BlockId predecessor : flow.predecessors[block]) {
      if (!closed[predecessor])
        work.push_back(predecessor);
      closed[predecessor] = true;
    }
  }
  return false;
}

} // namespace

std::vector<bool> findPrivateLocals(const FunctionCode& code) {
  const ir::Function& function = *code.function;
  std::vector<bool> isPrivate(function.values.size());
  std::vector<uint32_t> sizes(function.values.size());
  for (const LocalVariable& local : code.locals) {
    isPrivate[local.value] = true;
    sizes[local.value] = local.size;
  }

  std::vector<Usage> usages(function.values.size());
  for (const ir::BlockId block : code.flow->order) {
    for (const ir::Instruction& instruction : function.blocks[block].instructions) {
      if (familyOf(instruction.intrinsic) == ir::IntrinsicFamily::Marker)
        continue;
      for (size_t i = 0; i < instruction.operands.size(); ++i) {
        const ir::Operand& operand = instruction.operands[i];
        if (!operand.isLocal() || !isPrivate[operand.value])
          continue;
        Usage& usage = usages[operand.value];
        const uint32_t size = sizes[operand.value];
        const bool storedHere = !usage.storedIn.empty() && usage.storedIn.back() == block;
        if (instruction.opcode == ir::Opcode::Load && instruction.type->storeSize == size) {
          if (!storedHere)
            usage.loadedFirstIn.push_back(block);
        } else if (instruction.opcode == ir::Opcode::Store && i == 1 &&
                   instruction.operands[0].type->storeSize == size) {
          usage.storedIn.push_back(block);
        } else {
          isPrivate[operand.value] = false;
        }
      }
    }
  }
  for (const LocalVariable& local : code.locals)
    if (isPrivate[local.value] && mayBeLoadedFirst(std::move(usages[local.value]), *code.flow))
      isPrivate[local.value] = false;
  return isPrivate;
}

} // namespace brownout::machine
