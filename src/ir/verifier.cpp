#include "ir/verifier.h"

#include "ir/limits.h"
#include "ir/names.h"
#include "ir/typing.h"

#include <algorithm>

namespace brownout::ir {
namespace {

bool isData(const Constant& constant) {
  if (constant.kind == ConstantKind::Symbol)
    return !constant.symbol->name.starts_with("llvm.");
  return constant.kind != ConstantKind::Assembly && constant.kind != ConstantKind::Metadata;
}

void requireData(const Constant& constant, const Type& type) {
  if (constant.type != &type)
    throw Defect("expected a constant of type {}, not {}", toString(type), toString(*constant.type));
  if (!isData(constant))
    throw Defect("the address of an intrinsic cannot be taken");
}

void verifyAggregate(const Constant& constant) {
  const Type& type = *constant.type;
  if (!type.isSized() || type.isScalar() || type.count != constant.elements.size())
    throw Defect("{} does not have {} members", toString(type), constant.elements.size());
  for (size_t i = 0; i < constant.elements.size(); ++i) {
    try {
      requireData(*constant.elements[i], type.member(i));
    } catch (Defect& defect) {
      defect.operand = static_cast<uint32_t>(i);
      throw;
    }
  }
}

void verifyExpression(TypeTable& types, const Constant& constant) {
  const Instruction& expression = *constant.expression;
  for (const Operand& operand : expression.operands) {
    checkValueType(*operand.type);
    requireData(*operand.constant, *operand.type);
  }
  const Type* result = resultType(types, expression);
  checkValueType(*result);
  if (result != constant.type)
    throw Defect("this expression has the type {}, not {}", toString(*result), toString(*constant.type));
}

void verifyBlockAddress(const Constant& constant) {
  if (constant.symbol->kind != SymbolKind::Function ||
      constant.block >= static_cast<const Function*>(constant.symbol)->blocks.size())
    throw Defect("@{} has no such block", spellName(constant.symbol->name));
  if (constant.block == 0)
    throw Defect("the address of an entry block cannot be taken");
}

/// The lists of constructors and destructors, which the machine reads.
bool isFunctionList(const Type& type) {
  if (type.kind != TypeKind::Array || type.member(0).kind != TypeKind::Struct)
    return false;
  const Type& entry = type.member(0);
  return (entry.count == 2 || (entry.count == 3 && entry.member(2).isPointer())) &&
         entry.member(0).isInteger() && entry.member(0).bits == 32 && entry.member(1).isPointer();
}

template <typename Symbols, typename Check>
void verifyEach(const Symbols& symbols, Check check) {
  for (const auto& symbol : symbols) {
    try {
      check(symbol);
    } catch (const Defect& defect) {
      throw Defect("in @{}: {}", spellName(symbol.name), defect.what());
    }
  }
}

} // namespace

void verifyConstant(TypeTable& types, const Constant& constant) {
  const Type& type = *constant.type;
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds)
      throw Defect("{} cannot have the type {}", what, toString(type));
  };
  switch (constant.kind) {
  case ConstantKind::Scalar:
    require((type.isInteger() || type.isFloat()) && constant.bits.size() == type.words, "a number");
    break;
  case ConstantKind::Zero:
  case ConstantKind::Undef:
  case ConstantKind::Poison: require(type.isSized() || type.kind == TypeKind::Token, "a constant"); break;
  case ConstantKind::Aggregate: verifyAggregate(constant); break;
  case ConstantKind::String:
    require(type.kind == TypeKind::Array && (type.member(0).isInteger() || type.member(0).isFloat()) &&
                type.member(0).allocSize <= sizeof(Word) && type.storeSize == constant.text.size(),
            "these bytes");
    break;
  case ConstantKind::BlockAddress: verifyBlockAddress(constant); [[fallthrough]];
  case ConstantKind::Symbol:
  case ConstantKind::Assembly: require(type.isPointer(), "an address"); break;
  case ConstantKind::Expression: verifyExpression(types, constant); break;
  case ConstantKind::Metadata: require(type.kind == TypeKind::Metadata, "metadata"); break;
  }
}

void verifyVariable(const Variable& variable) {
  const Type& type = *variable.type;
  if (!type.isSized() && (variable.initializer || !type.opaque))
    throw Defect("a variable cannot have the type {}", toString(type));
  if (variable.initializer)
    requireData(*variable.initializer, type);
  if ((variable.name == "llvm.global_ctors" || variable.name == "llvm.global_dtors") && !isFunctionList(type))
    throw Defect("@{} must be an array of {{ i32, ptr, ptr }}", variable.name);
}

void verifyAlias(const Alias& alias) {
  const Constant* target = alias.target;
  for (uint32_t hops = 0; hops < limits::nesting; ++hops) {
    if (!target->type->isPointer() || !isData(*target))
      break;
    if (target->kind == ConstantKind::Symbol) {
      if (target->symbol->kind != SymbolKind::Alias)
        return;
      target = static_cast<const Alias*>(target->symbol)->target;
    } else if (target->kind == ConstantKind::Expression && target->expression->offset.terms.empty() &&
               (target->expression->opcode == Opcode::GetElementPtr ||
                target->expression->opcode == Opcode::AddrSpaceCast)) {
      target = target->expression->operands[0].constant;
    } else {
      break;
    }
  }
  throw Defect("an alias must lead to a function or a variable, at a fixed offset, within {} steps",
               limits::nesting);
}

void verify(Module& module) {
  for (const Constant& constant : module.constants)
    verifyConstant(module.types, constant);
  verifyEach(module.variables, verifyVariable);
  verifyEach(module.aliases, verifyAlias);
  verifyEach(module.functions, [&](const Function& function) {
    if (function.isDefined())
      verifyFunction(module.types, function);
  });
}

} // namespace brownout::ir
