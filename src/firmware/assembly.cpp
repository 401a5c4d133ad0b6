// The inline assembly of task-based runtimes. A task starts the next by resetting the stack pointer and
// jumping, in one `asm` or in two.
#include "machine/assembly.h"
#include "firmware/assembly.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace brownout::firmware {

llvm::Regex whole(std::string_view pattern) {
  return {"^(" + std::string(pattern) + ")$", llvm::Regex::IgnoreCase};
}

const ir::Constant* assemblyOf(const ir::Instruction& instruction) {
  const ir::Constant* callee =
      instruction.opcode == ir::Opcode::Call ? instruction.callee().constant : nullptr;
  return callee && callee->kind == ir::ConstantKind::Assembly ? callee : nullptr;
}

std::vector<std::string> tightStatementsOf(std::string text) {
  static const llvm::Regex modifier(R"(\$\{([0-9]+)(:[a-zA-Z])?\})");
  while (modifier.match(text))
    text = modifier.sub("$\\1", text);
  std::vector<std::string> statements = machine::statementsOf(text);
  for (std::string& statement : statements)
    if (const size_t space = statement.find(' '); space != std::string::npos)
      statement.erase(std::remove(statement.begin() + space + 1, statement.end(), ' '), statement.end());
  return statements;
}

namespace {

/// Patterns for whole statements.
struct Dialect {
  std::string_view reset;
  std::string_view jump;    ///< With `@` in the place of its target.
  std::string_view ignored; ///< What may stand beside a reset or a jump.
};

Dialect dialectOf(ir::Architecture architecture) {
  switch (architecture) {
  case ir::Architecture::Msp430:
    return {R"(mov(\.w|a|x\.a)? [^,]+,(r1|sp))", R"((bra?|calla?) #?@|mov(\.w|a)? #?@,(r0|pc))", "nop"};
  case ir::Architecture::Thumb:
    return {R"((mov|ldr)(\.w)? (sp|r13),.+|msr msp,.+)", R"((bl?x?|b\.w) @|mov pc,@)",
            "nop|[di]sb( sy)?|ldr r[0-9]+,=.+"};
  case ir::Architecture::RiscV32: return {"(mv|la|li) sp,.+", "(jr?|jalr?|tail|call) @", "nop"};
  case ir::Architecture::X86_64: break;
  }
  return {"movq? [^,]+,%rsp", R"((jmp|call)q? \*?@)", "nop"};
}

class Translator {
public:
  explicit Translator(ir::Module& module) : module_(module), dialect_(dialectOf(module.architecture)) {}

  bool resetsStack(const ir::Instruction& instruction) {
    const std::optional<Transfer> transfer = parse(instruction);
    return transfer && transfer->resets;
  }

  /// With `jumpsReset`, every jump drops the frames.
  void translate(ir::Function& function, bool jumpsReset) {
    jumpsReset_ = jumpsReset;
    rewriteInstructions(module_, function, [&](const ir::Instruction& instruction, Builder& builder) {
      if (&instruction == dispatchingCall_) {
        dispatchingCall_ = nullptr;
        leave(builder, instruction.operands.back(), true);
        return false; // It is never reached, but its result may have uses.
      }
      return assemblyOf(instruction) &&
             (translateMsp430Idiom(module_, instruction, builder) || transfer(instruction, builder));
    });
  }

private:
  struct Transfer {
    bool resets = false;
    bool returns = false; ///< It is a call rather than a jump.
    std::optional<Operand> target;
    bool isIndirect = false; ///< The target is in memory.
  };

  /// No value if the assembly does anything else.
  std::optional<Transfer> parse(const ir::Instruction& call) {
    if (!assemblyOf(call) || call.result != ir::none)
      return std::nullopt;
    Transfer transfer;
    for (const std::string& statement : tightStatementsOf(assemblyOf(call)->text)) {
      if (whole(dialect_.ignored).match(statement))
        continue;
      if (transfer.target)
        return std::nullopt;
      if (whole(dialect_.reset).match(statement))
        transfer.resets = true;
      else if (!parseJump(call, statement, transfer))
        return std::nullopt;
    }
    return transfer;
  }

  bool parseJump(const ir::Instruction& call, const std::string& statement, Transfer& transfer) {
    static const llvm::Regex parts(R"(^([^ ]+ (pc,|[#*])?)([$a-z0-9_.]+)(.*)$)", llvm::Regex::IgnoreCase);
    llvm::SmallVector<llvm::StringRef> found;
    if (!parts.match(statement, &found) || !whole(dialect_.jump).match((found[1] + "@" + found[4]).str()))
      return false;
    transfer.returns = whole("(call[aq]?|blx?|jalr?) .*").match(statement);
    llvm::StringRef target = found[3];
    if (size_t index = 0; target.consume_front("$")) {
      if (target.getAsInteger(10, index) || index >= call.arguments.size())
        return false;
      transfer.target = call.operands[index];
      llvm::SmallVector<llvm::StringRef> constraints;
      llvm::StringRef(assemblyOf(call)->constraints).split(constraints, ',');
      transfer.isIndirect = index < constraints.size() && constraints[index].contains('*');
      return transfer.target->type->isPointer() || transfer.target->type->isInteger();
    }
    if (const ir::Function* function = findFunction(module_, target))
      transfer.target = addressOf(module_, *function);
    return transfer.target.has_value();
  }

  /// The jump, or the call with no arguments, that follows a reset. What is between must not need the stack.
  const ir::Instruction* jumpAfter(const ir::Instruction& reset) {
    const ir::Instruction* next = &reset + 1;
    while (next->isPure() || next->opcode == ir::Opcode::Load || !next->takesStep())
      ++next;
    if (!assemblyOf(*next))
      return next->opcode == ir::Opcode::Call && next->arguments.empty() ? next : nullptr;
    const std::optional<Transfer> transfer = parse(*next);
    return transfer && transfer->target ? next : nullptr;
  }

  bool transfer(const ir::Instruction& call, Builder& builder) {
    const std::optional<Transfer> transfer = parse(call);
    if (transfer && transfer->target) {
      const Operand target = transfer->isIndirect
                                 ? builder.load(module_.types.pointer(), *transfer->target, false)
                                 : *transfer->target;
      leave(builder, target,
            std::exchange(dispatchingJump_, nullptr) == &call || transfer->resets ||
                (jumpsReset_ && !transfer->returns));
      return true;
    }
    const ir::Instruction* jump = transfer && transfer->resets ? jumpAfter(call) : nullptr;
    if (jump)
      (assemblyOf(*jump) ? dispatchingJump_ : dispatchingCall_) = jump;
    return jump != nullptr;
  }

  /// A jump that leaves the stack alone keeps the frames below it alive, as a call does.
  void leave(Builder& builder, Operand target, bool resets) {
    const ir::Type* nothing = module_.types.simple(ir::TypeKind::Void);
    const Operand address = builder.convert(target, module_.types.pointer());
    if (resets)
      builder.call(addressOf(module_, declare(module_, "__brownout_dispatch", nothing, {address.type})),
                   nothing, {address});
    else
      builder.call(address, nothing);
  }

  ir::Module& module_;
  Dialect dialect_;
  bool jumpsReset_ = false;
  // What completes a reset that has been dropped.
  const ir::Instruction* dispatchingJump_ = nullptr;
  const ir::Instruction* dispatchingCall_ = nullptr;
};

} // namespace

void translateAssembly(ir::Module& module) {
  Translator translator(module);
  std::set<uint32_t> withAssembly;
  bool hasTasks = false;
  for (const ir::Function& function : module.functions) {
    for (const ir::Block& block : function.blocks) {
      for (const ir::Instruction& instruction : block.instructions) {
        if (assemblyOf(instruction))
          withAssembly.insert(function.index);
        hasTasks |= translator.resetsStack(instruction);
      }
    }
  }
  // After a boot, main jumps to a task with no reset. The task must be in the same place as when another
  // starts it.
  for (const uint32_t index : withAssembly)
    translator.translate(module.functions[index], hasTasks && module.functions[index].name == "main");
}

} // namespace brownout::firmware
