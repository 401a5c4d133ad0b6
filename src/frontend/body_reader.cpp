#include "frontend/body_reader.h"

#include "frontend/attribute_reader.h"
#include "frontend/literals.h"
#include "ir/typing.h"
#include "ir/verifier.h"

namespace brownout::frontend {
namespace {

using ir::Opcode;

std::string_view localName(const antlr4::Token* token) {
  return token ? textOf(token).substr(1) : std::string_view();
}

ir::Ordering orderingOf(const antlr4::Token* token) {
  return token ? ir::orderingSpelled(textOf(token)).value() : ir::Ordering::NotAtomic;
}

} // namespace

BodyReader::BodyReader(Readers& readers, ir::Function& function, const Grammar::SignatureContext* signature,
                       Locator locate)
    : readers_(readers), module_(readers.scope.module), function_(function), locate_(std::move(locate)),
      names_(function), start_(at(signature->name)) {
  for (size_t i = 0; i < signature->parameters.size(); ++i) {
    const Grammar::ParameterContext* parameter = signature->parameters[i];
    const ir::ValueId value =
        names_.defineValue(localName(parameter->name), at(parameter->stop), function.type->parameters()[i]);
    if (function.parameters[i].byValue)
      storage_[value] = value;
  }
}

void BodyReader::openBlock(std::string_view name, Position where) {
  names_.defineBlock(name, where);
  isBlockOpen_ = true;
}

void BodyReader::closeBlock() {
  // A new vector has no spare room, and leaves this one's for the next block. For a huge block, holding both
  // at once would cost more.
  constexpr size_t hugeBlock = 4096;
  std::vector<ir::Instruction>& instructions = function_.blocks.back().instructions;
  if (block_.size() >= hugeBlock)
    instructions.swap(block_);
  else
    instructions.assign(std::make_move_iterator(block_.begin()), std::make_move_iterator(block_.end()));
  block_.clear();
  isBlockOpen_ = false;
}

void BodyReader::read(const Grammar::StatementContext* statement) {
  const Position where = at(statement);
  const std::string_view first = textOf(statement->start);
  if (statement->start->getType() == Grammar::Label) {
    requireClosedBlock(where);
    openBlock(first.substr(0, first.size() - 1), where);
    return;
  }
  if (first.starts_with("uselistorder"))
    return;
  if (!isBlockOpen_)
    openBlock({}, where);
  if (statement->record) {
    readDebugRecord(first.substr(std::string_view("#dbg_").size()), statement->record->arguments, {}, where);
    return;
  }

  instruction_ = {};
  firstOperand_ = positions_.size();
  if (!readOperation(statement))
    return;
  if (!statement->asComputation)
    instruction_.type =
        locating(where, operandPositions(), [&] { return resultType(module_.types, instruction_); });
  if (instruction_.type->kind != ir::TypeKind::Void)
    instruction_.result = names_.defineValue(localName(statement->name), where, instruction_.type);
  else if (statement->name)
    fail(where, "this {} has no result to name", spelling(instruction_.opcode));
  noteStorage();

  if (!readers_.scope.isLibrary)
    readAttachments(statement->attachments, where);
  if (!annotations_.prefix.empty() || !annotations_.attributes.empty() || !annotations_.bundles.empty() ||
      !annotations_.records.empty())
    instruction_.annotations = &module_.annotations.emplace_back(std::exchange(annotations_, {}));
  origins_.push_back({where, firstOperand_});
  if (block_.emplace_back(std::move(instruction_)).isTerminator())
    closeBlock();
}

void BodyReader::readAttachments(const std::vector<Grammar::AttachmentContext*>& attachments,
                                 Position where) {
  const std::string_view debugLocation = debugAttachment(attachments);
  instruction_.location = debugLocation.empty() ? locate_(where) : readers_.debugInfo.location(debugLocation);
  if (attachments.empty())
    return;
  // When clang 8 inlined a loop it left the loop's locations in the callee. LLVM 22 would answer by dropping
  // all the debug information of the module.
  const auto isStale = [&](const Grammar::AttachmentContext* attachment) {
    return textOf(attachment->kind) == "!llvm.loop" && attachment->id && function_.declared != ir::none &&
           readers_.debugInfo.liesOutside(textOf(attachment->id),
                                          module_.locations[function_.declared].function);
  };
  if (std::ranges::none_of(attachments, isStale)) {
    instruction_.attachments = textBetween(attachments.front()->start, attachments.back()->stop);
    return;
  }
  std::string kept;
  for (const Grammar::AttachmentContext* attachment : attachments)
    if (!isStale(attachment))
      append(kept, textOf(attachment), ", ");
  instruction_.attachments = module_.keep(std::move(kept));
}

bool BodyReader::readOperation(const Grammar::StatementContext* statement) {
  if (const auto* computation = statement->asComputation) {
    addOperands(computation->operands);
    if (computation->right)
      addOperand(computation->right, instruction_.operands[0].type);
    readers_.constants.completeComputation(instruction_, computation, operandPositions());
  } else if (statement->asMemoryAccess) {
    readMemoryAccess(statement->asMemoryAccess);
  } else if (statement->asCall) {
    return readCall(statement->asCall, debugAttachment(statement->attachments));
  } else if (const auto* terminator = statement->asTerminator) {
    instruction_.opcode = ir::opcodeSpelled(textOf(terminator->opcode)).value();
    addOperands(terminator->operands);
    addTargets(terminator->targets);
  } else if (statement->asPhi) {
    readPhi(statement->asPhi);
  } else {
    instruction_.opcode = Opcode::LandingPad;
    instruction_.type = readers_.types.read(statement->asLandingPad->target);
    instruction_.flags = readFlags(statement->asLandingPad->flags);
    addOperands(statement->asLandingPad->operands);
  }
  return true;
}

void BodyReader::readMemoryAccess(const Grammar::MemoryAccessContext* access) {
  instruction_.opcode = ir::opcodeSpelled(textOf(access->opcode)).value();
  instruction_.flags = readFlags(access->flags);
  instruction_.isVolatile = access->isVolatile != nullptr;
  if (access->subject) {
    instruction_.subject = readers_.types.read(access->subject);
    instruction_.type = readers_.types.pointer(access->space);
  } else if (access->space) {
    fail(at(access->space), "only an alloca takes an address space");
  }
  if (access->target)
    instruction_.type = readers_.types.read(access->target);
  addOperands(access->operands);
  if (access->alignment && (instruction_.opcode == Opcode::Fence || instruction_.opcode == Opcode::VaArg))
    fail(at(access->alignment), "{} takes no alignment", textOf(access->opcode));
  if (access->alignment)
    instruction_.alignment = decodeAlignment(textOf(access->alignment));
  if (access->operation) {
    const auto operation = ir::rmwOperationSpelled(textOf(access->operation));
    if (!operation)
      fail(at(access->operation), "atomicrmw has no operation '{}'", textOf(access->operation));
    instruction_.rmw = *operation;
  }
  if ((instruction_.opcode == Opcode::Load || instruction_.opcode == Opcode::Store) &&
      (access->isAtomic ? !access->atomicity || !access->alignment : access->atomicity != nullptr))
    fail(at(access), "an atomic {} needs the word 'atomic', an ordering and an alignment",
         textOf(access->opcode));
  if (access->atomicity) {
    instruction_.ordering = orderingOf(access->atomicity->order);
    instruction_.failureOrdering = orderingOf(access->onFailure);
    if (access->atomicity->scope)
      annotations_.prefix = fmt::format("syncscope({})", textOf(access->atomicity->scope));
  }
}

void BodyReader::readPhi(const Grammar::PhiContext* phi) {
  instruction_.opcode = Opcode::Phi;
  instruction_.flags = readFlags(phi->flags);
  instruction_.type = readers_.types.read(phi->target);
  for (size_t i = 0; i < phi->values.size(); ++i) {
    addOperand(phi->values[i], instruction_.type);
    instruction_.blocks.push_back(names_.useBlock(localName(phi->blocks[i])));
  }
}

ir::Operand BodyReader::operand(const Grammar::ValueContext* value, const ir::Type* type) {
  if (value->asConstant)
    return {.type = type, .constant = readers_.constants.read(value->asConstant, type)};
  return {.type = type, .value = names_.useValue(localName(value->start))};
}

ir::Operand BodyReader::operand(const Grammar::TypedValueContext* value) {
  return operand(value->content, readers_.types.read(value->valueType));
}

void BodyReader::addOperand(const Grammar::ValueContext* value, const ir::Type* type) {
  instruction_.operands.push_back(operand(value, type));
  positions_.push_back(at(value));
}

void BodyReader::addOperands(const std::vector<Grammar::TypedValueContext*>& values) {
  instruction_.operands.reserve(values.size());
  for (const Grammar::TypedValueContext* value : values)
    addOperand(value->content, readers_.types.read(value->valueType));
}

void BodyReader::addTargets(const std::vector<Grammar::LabelContext*>& labels) {
  for (const Grammar::LabelContext* label : labels)
    instruction_.blocks.push_back(names_.useBlock(localName(label->name)));
}

std::span<const Position> BodyReader::operandPositions() const {
  return std::span(positions_).subspan(firstOperand_);
}

ir::ValueId BodyReader::storageOf(const ir::Operand& pointer) const {
  return pointer.isLocal() ? storage_.lookup_or(pointer.value, ir::none) : ir::none;
}

void BodyReader::noteStorage() {
  const ir::AddressOffset& offset = instruction_.offset;
  const bool keepsAddress =
      instruction_.opcode == Opcode::BitCast ||
      (instruction_.opcode == Opcode::GetElementPtr && offset.constant == 0 && offset.terms.empty());
  const ir::ValueId storage = instruction_.opcode == Opcode::Alloca ? instruction_.result
                              : keepsAddress                        ? storageOf(instruction_.operands[0])
                                                                    : ir::none;
  if (storage != ir::none)
    storage_[instruction_.result] = storage;
}

void BodyReader::requireClosedBlock(Position next) const {
  if (isBlockOpen_)
    fail(next, "the block before this does not end with a terminator, such as br or ret");
}

void BodyReader::finish(Position end) {
  requireClosedBlock(end);
  if (function_.blocks.empty())
    fail(end, "a function needs at least one block");
  names_.finish();
  try {
    ir::verifyFunction(module_.types, function_);
  } catch (const ir::Defect& defect) {
    if (defect.block == ir::none)
      throw TextFault(start_, defect.what());
    size_t index = defect.instruction;
    for (ir::BlockId block = 0; block < defect.block; ++block)
      index += function_.blocks[block].instructions.size();
    const size_t operand = origins_[index].firstOperand + defect.operand;
    const size_t limit = index + 1 < origins_.size() ? origins_[index + 1].firstOperand : positions_.size();
    throw TextFault(operand < limit ? positions_[operand] : origins_[index].position, defect.what());
  }
}

} // namespace brownout::frontend
