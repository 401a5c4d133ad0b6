// A spilled value has a slot of its own, stored at its definition and loaded at each use. A value in a
// register is saved before a call and loaded after it, in slots that all the function's calls share, as
// pushes would.
#include "transform/linear_scan.h"
#include "transform/symbols.h"
#include "transform/transforms.h"

#include <array>
#include <map>
#include <set>

namespace brownout::transform {
namespace {

using ir::BlockId;
using ir::Instruction;
using ir::Opcode;
using ir::ValueId;

class Rewriter {
public:
  Rewriter(ir::Module& module, ir::Function& function, unsigned registers,
           const std::vector<std::string>& checkpoints)
      : module_(module), function_(function), original_(function), checkpoints_(checkpoints),
        flow_(original_), isFrameAddress_(frameAddresses()), liveness_(original_, flow_, isFrameAddress_),
        spilled_(chooseSpills(original_, flow_, liveness_, isFrameAddress_, registers,
                              module.types.pointerBits() / 8)),
        namesAtEnd_(function.blocks.size()), allPredecessors_(allPredecessors()) {}

  void run() {
    // A call's result on an edge, as of `invoke`, has nowhere to be stored.
    for (const BlockId block : flow_.order)
      if (familyOf(original_.blocks[block].instructions.back().opcode) == ir::OpcodeFamily::RefusedTerminator)
        return;
    for (const BlockId block : flow_.order)
      rewrite(block);
    for (const BlockId block : flow_.order)
      connectPhis(block);
    std::vector<Instruction>& entry = function_.blocks[0].instructions;
    entry.insert(entry.begin(), slots_.begin(), slots_.end());
  }

private:
  /// What each value that has been reloaded goes by now.
  using Names = std::map<ValueId, ValueId>;

  [[nodiscard]] std::vector<bool> frameAddresses() const {
    std::vector<bool> found(original_.values.size());
    for (const Instruction& instruction : original_.blocks[0].instructions)
      if (instruction.opcode == Opcode::Alloca &&
          (instruction.operands.empty() || !instruction.operands[0].isLocal()))
        found[instruction.result] = true;
    return found;
  }

  /// A phi needs a value even for an edge that is never taken.
  [[nodiscard]] std::vector<std::vector<BlockId>> allPredecessors() const {
    std::vector<std::vector<BlockId>> all = flow_.predecessors;
    for (BlockId block = 1; block < original_.blocks.size(); ++block)
      if (flow_.predecessors[block].empty())
        for (const BlockId successor : original_.blocks[block].instructions.back().blocks)
          all[successor].push_back(block);
    return all;
  }

  [[nodiscard]] bool clobbersRegisters(const Instruction& call) const {
    constexpr std::array<std::string_view, 2> savesThemItself{"setjmp", "_setjmp"};
    if (call.opcode != Opcode::Call || call.intrinsic != ir::Intrinsic::None)
      return false;
    const bool isAssembly =
        call.callee().constant && call.callee().constant->kind == ir::ConstantKind::Assembly;
    return !isAssembly && !callsOneOf(call, checkpoints_) && !callsOneOf(call, savesThemItself);
  }

  [[nodiscard]] const ir::Type* typeOf(ValueId value) const { return function_.values[value].type; }

  ValueId newValue(const ir::Type* type) {
    function_.values.push_back({type});
    return function_.values.size() - 1;
  }

  ValueId slotFor(std::pair<uint64_t, uint64_t> key, const ir::Type* type, const char* name) {
    const auto [found, isNew] = slotByKey_.try_emplace(key);
    if (isNew) {
      found->second = newValue(module_.types.pointer());
      slots_.push_back({.opcode = Opcode::Alloca,
                        .result = found->second,
                        .type = module_.types.pointer(),
                        .subject = type});
      function_.variables[found->second].name = name;
    }
    return found->second;
  }
  ValueId spillSlot(ValueId value) { return slotFor({value, ir::none}, typeOf(value), "spilled register"); }
  ValueId saveSlot(size_t position, ValueId value) {
    return slotFor({position, typeOf(value)->allocSize}, typeOf(value), "saved register");
  }

  void store(std::vector<Instruction>& out, ValueId value, ValueId slot, ir::LocationId location) {
    out.push_back({.opcode = Opcode::Store,
                   .location = location,
                   .type = module_.types.simple(ir::TypeKind::Void),
                   .operands = {{typeOf(value), value}, {typeOf(slot), slot}}});
  }

  ValueId load(std::vector<Instruction>& out, const ir::Type* type, ValueId slot, ir::LocationId location) {
    out.push_back({.opcode = Opcode::Load,
                   .result = newValue(type),
                   .location = location,
                   .type = type,
                   .operands = {{typeOf(slot), slot}}});
    return out.back().result;
  }

  ValueId use(std::vector<Instruction>& out, const Names& names, ValueId value, ir::LocationId location) {
    if (spilled_[value])
      return load(out, typeOf(value), spillSlot(value), location);
    const auto found = names.find(value);
    return found == names.end() ? value : found->second;
  }

  void rewrite(BlockId block) {
    const std::vector<Instruction>& old = original_.blocks[block].instructions;
    const size_t phis =
        std::ranges::find_if(old, [](const Instruction& each) { return each.opcode != Opcode::Phi; }) -
        old.begin();
    std::vector<Instruction> out(old.begin(), old.begin() + phis);
    Names& names = namesAtEnd_[block];
    std::set<ValueId> ownPhis;
    for (const Instruction& phi : out)
      ownPhis.insert(phi.result);
    std::vector<ValueId> arriving;
    for (const ValueId value : liveness_.before(block, phis)) {
      if (block == 0 || ownPhis.contains(value)) {
        arriving.push_back(value);
      } else if (!spilled_[value]) {
        // It may come by another name from each predecessor.
        const std::vector<BlockId>& from = allPredecessors_[block];
        out.push_back({.opcode = Opcode::Phi,
                       .result = names[value] = newValue(typeOf(value)),
                       .type = typeOf(value),
                       .operands = std::vector<ir::Operand>(from.size(), {typeOf(value), value}),
                       .blocks = from});
      }
    }
    for (const ValueId value : arriving)
      if (spilled_[value])
        store(out, value, spillSlot(value), block == 0 ? original_.declared : old[phis].location);

    for (size_t i = phis; i < old.size(); ++i) {
      Instruction instruction = old[i];
      for (ir::Operand& operand : instruction.operands)
        if (operand.isLocal() && instruction.takesStep())
          operand.value = use(out, names, operand.value, instruction.location);
      std::vector<ValueId> saved;
      if (clobbersRegisters(instruction))
        std::ranges::copy_if(liveness_.before(block, i + 1), std::back_inserter(saved),
                             [&](ValueId value) { return !spilled_[value] && value != instruction.result; });
      for (size_t k = 0; k < saved.size(); ++k)
        store(out, use(out, names, saved[k], instruction.location), saveSlot(k, saved[k]),
              instruction.location);
      out.push_back(instruction);
      if (instruction.result != ir::none && spilled_[instruction.result])
        store(out, instruction.result, spillSlot(instruction.result), instruction.location);
      for (size_t k = 0; k < saved.size(); ++k)
        names[saved[k]] = load(out, typeOf(saved[k]), saveSlot(k, saved[k]), instruction.location);
    }
    function_.blocks[block].instructions = std::move(out);
  }

  /// Loads go before the predecessor's terminator, once for each value, since a phi may name an edge twice.
  void connectPhis(BlockId block) {
    for (size_t i = 0; function_.blocks[block].instructions[i].opcode == Opcode::Phi; ++i) {
      Instruction phi = function_.blocks[block].instructions[i];
      for (size_t k = 0; k < phi.operands.size(); ++k) {
        if (!phi.operands[k].isLocal())
          continue;
        const auto [found, isNew] = atEdge_.try_emplace({phi.blocks[k], phi.operands[k].value});
        if (isNew) {
          std::vector<Instruction>& from = function_.blocks[phi.blocks[k]].instructions;
          std::vector<Instruction> loads;
          found->second = use(loads, namesAtEnd_[phi.blocks[k]], phi.operands[k].value, from.back().location);
          from.insert(from.end() - 1, loads.begin(), loads.end());
        }
        phi.operands[k].value = found->second;
      }
      function_.blocks[block].instructions[i] = std::move(phi);
    }
  }

  ir::Module& module_;
  ir::Function& function_;
  const ir::Function original_;
  const std::vector<std::string>& checkpoints_;
  ir::ControlFlow flow_;
  std::vector<bool> isFrameAddress_;
  ir::Liveness liveness_;
  std::vector<bool> spilled_;

  std::vector<Instruction> slots_;
  std::map<std::pair<uint64_t, uint64_t>, ValueId> slotByKey_;
  std::vector<Names> namesAtEnd_;
  std::vector<std::vector<BlockId>> allPredecessors_;
  std::map<std::pair<BlockId, ValueId>, ValueId> atEdge_;
};

} // namespace

void limitRegisters(ir::Module& module, unsigned registers, const std::vector<std::string>& checkpoints) {
  for (ir::Function& function : module.functions)
    if (function.isDefined())
      Rewriter(module, function, registers, checkpoints).run();
}

} // namespace brownout::transform
