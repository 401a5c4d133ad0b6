#include "ir/typing.h"

#include "ir/defect.h"
#include "ir/limits.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <bit>

namespace brownout::ir {
namespace {

bool haveSameShape(const Type& a, const Type& b) {
  return a.isVector() == b.isVector() && a.lanes() == b.lanes();
}

bool isBoolean(const Type& type) {
  return type.isInteger() && type.bits == 1;
}

/// The low word of an integer constant, sign-extended, if all its lanes are the same.
std::optional<uint64_t> uniformInteger(const Constant* constant) {
  if (!constant)
    return std::nullopt;
  switch (constant->kind) {
  case ConstantKind::Scalar:
    return llvm::SignExtend64(constant->bits[0], std::min(constant->type->bits, 64U));
  case ConstantKind::Zero:
  case ConstantKind::Undef:
  case ConstantKind::Poison: return 0;
  case ConstantKind::Aggregate: {
    const std::optional<uint64_t> first = uniformInteger(constant->elements[0]);
    for (const Constant* element : constant->elements)
      if (uniformInteger(element) != first)
        return std::nullopt;
    return first;
  }
  default: return std::nullopt;
  }
}

bool isValidCast(Opcode opcode, const Type& source, const Type& target) {
  const Type& from = source.lane();
  const Type& to = target.lane();
  if (opcode == Opcode::BitCast && from.isPointer() != to.isPointer())
    return false;
  if (opcode == Opcode::BitCast)
    return from.isScalar() && to.isScalar() && from.addressSpace == to.addressSpace &&
           from.bits * source.lanes() == to.bits * target.lanes();
  if (!haveSameShape(source, target))
    return false;
  switch (opcode) {
  case Opcode::Trunc: return from.isInteger() && to.isInteger() && from.bits > to.bits;
  case Opcode::ZExt:
  case Opcode::SExt: return from.isInteger() && to.isInteger() && from.bits < to.bits;
  case Opcode::FPTrunc: return from.isFloat() && to.isFloat() && from.bits > to.bits;
  case Opcode::FPExt: return from.isFloat() && to.isFloat() && from.bits < to.bits;
  case Opcode::FPToUI:
  case Opcode::FPToSI: return from.isFloat() && to.isInteger();
  case Opcode::UIToFP:
  case Opcode::SIToFP: return from.isInteger() && to.isFloat();
  case Opcode::PtrToInt: return from.isPointer() && to.isInteger();
  case Opcode::PtrToAddr: return from.isPointer() && to.isInteger() && from.bits == to.bits;
  case Opcode::IntToPtr: return from.isInteger() && to.isPointer();
  default: return from.isPointer() && to.isPointer() && from.addressSpace != to.addressSpace;
  }
}

uint32_t permittedFlags(Opcode opcode) {
  constexpr uint32_t wrapping = maskOf(Flag::Nuw) | maskOf(Flag::Nsw);
  constexpr uint32_t fastMath = (maskOf(Flag::Afn) << 1) - maskOf(Flag::Fast);
  switch (opcode) {
  case Opcode::Add:
  case Opcode::Sub:
  case Opcode::Mul:
  case Opcode::Shl:
  case Opcode::Trunc: return wrapping;
  case Opcode::UDiv:
  case Opcode::SDiv:
  case Opcode::LShr:
  case Opcode::AShr: return maskOf(Flag::Exact);
  case Opcode::Or: return maskOf(Flag::Disjoint);
  case Opcode::ZExt:
  case Opcode::UIToFP: return maskOf(Flag::Nneg);
  case Opcode::ICmp: return maskOf(Flag::Samesign);
  case Opcode::GetElementPtr: return maskOf(Flag::Inbounds) | maskOf(Flag::Nusw) | maskOf(Flag::Nuw);
  case Opcode::CmpXchg: return maskOf(Flag::Weak);
  case Opcode::Alloca: return maskOf(Flag::Inalloca) | maskOf(Flag::Swifterror);
  case Opcode::LandingPad: return maskOf(Flag::Cleanup);
  case Opcode::Call: return fastMath | maskOf(Flag::Tail) | maskOf(Flag::Musttail) | maskOf(Flag::Notail);
  case Opcode::FNeg:
  case Opcode::FCmp:
  case Opcode::FPTrunc:
  case Opcode::FPExt:
  case Opcode::Select:
  case Opcode::Phi: return fastMath;
  default: return familyOf(opcode) == OpcodeFamily::FloatBinary ? fastMath : 0;
  }
}

class Rules {
public:
  Rules(TypeTable& types, const Instruction& instruction)
      : types_(types), instruction_(instruction), name_(spelling(instruction.opcode)) {}

  const Type* apply() {
    if (const uint32_t stray = instruction_.flags & ~permittedFlags(instruction_.opcode))
      throw Defect("{} cannot be '{}'", name_, spelling(static_cast<Flag>(std::countr_zero(stray))));
    switch (familyOf(instruction_.opcode)) {
    case OpcodeFamily::IntegerBinary: return uniform(2, &Type::isInteger, "integers");
    case OpcodeFamily::FloatBinary: return uniform(2, &Type::isFloat, "floating-point values");
    case OpcodeFamily::Cast: return cast();
    case OpcodeFamily::OtherPure: return otherPure();
    case OpcodeFamily::Memory: return memory();
    default: return control();
    }
  }

private:
  [[nodiscard]] size_t count() const { return instruction_.operands.size(); }
  [[nodiscard]] const Type& at(size_t index) const { return *instruction_.operands[index].type; }
  const Type* nothing() { return types_.simple(TypeKind::Void); }

  const Type* shapedLike(const Type& shape, const Type* lane) {
    return shape.isVector() ? types_.vector(lane, shape.count) : lane;
  }

  void requireCount(size_t operands) const {
    if (count() != operands)
      throw Defect("{} takes {} operands, not {}", name_, operands, count());
  }

  void require(size_t index, bool holds, std::string_view wanted) const {
    if (!holds)
      rejectOperand(index, "{} needs {} here, not {}", name_, wanted, toString(at(index)));
  }

  void requireType(size_t index, const Type& wanted) const {
    if (&at(index) != &wanted)
      require(index, false, toString(wanted));
  }

  const Type* uniform(size_t operands, bool (Type::*isSuitable)() const, std::string_view wanted) {
    requireCount(operands);
    require(0, (at(0).lane().*isSuitable)(), wanted);
    requireType(operands - 1, at(0));
    return &at(0);
  }

  const Type* cast() {
    requireCount(1);
    if (!isValidCast(instruction_.opcode, at(0), *instruction_.type))
      throw Defect("{} cannot convert {} to {}", name_, toString(at(0)), toString(*instruction_.type));
    return instruction_.type;
  }

  const Type* otherPure() {
    switch (instruction_.opcode) {
    case Opcode::FNeg: return uniform(1, &Type::isFloat, "a floating-point value");
    case Opcode::ICmp:
      requireCount(2);
      require(0, at(0).lane().isInteger() || at(0).lane().isPointer(), "integers or pointers");
      requireType(1, at(0));
      return shapedLike(at(0), types_.integer(1));
    case Opcode::FCmp:
      return shapedLike(*uniform(2, &Type::isFloat, "floating-point values"), types_.integer(1));
    case Opcode::Freeze: return uniform(1, &Type::isSized, "a value");
    case Opcode::Select:
      requireCount(3);
      require(0, isBoolean(at(0).lane()) && (!at(0).isVector() || haveSameShape(at(0), at(1))),
              "i1, or an i1 for each element,");
      require(1, at(1).isSized(), "a value");
      requireType(2, at(1));
      return &at(1);
    case Opcode::GetElementPtr: return address();
    case Opcode::ExtractElement: return &vectorAccess(2).lane();
    case Opcode::InsertElement: requireType(1, vectorAccess(3).lane()); return &at(0);
    case Opcode::ShuffleVector: return shuffle();
    case Opcode::ExtractValue: return &aggregateMember(1);
    default: requireType(1, aggregateMember(2)); return &at(0);
    }
  }

  [[nodiscard]] const Type& vectorAccess(size_t operands) const {
    requireCount(operands);
    require(0, at(0).isVector(), "a vector");
    require(operands - 1, at(operands - 1).isInteger(), "an integer index");
    return at(0);
  }

  const Type* shuffle() {
    requireCount(2);
    require(0, at(0).isVector(), "a vector");
    requireType(1, at(0));
    for (const uint32_t lane : instruction_.indices)
      if (lane != none && lane >= 2 * at(0).count)
        throw Defect("the mask selects element {}, but the two vectors have {}", lane, 2 * at(0).count);
    return types_.vector(&at(0).lane(), instruction_.indices.size());
  }

  [[nodiscard]] const Type& aggregateMember(size_t operands) const {
    requireCount(operands);
    const Type* type = &at(0);
    for (const uint32_t index : instruction_.indices) {
      if (!type->isAggregate() || index >= type->count)
        throw Defect("{} has no member {}", toString(*type), index);
      type = &type->member(index);
    }
    return *type;
  }

  const Type* address() {
    if (count() == 0)
      requireCount(1);
    require(0, at(0).lane().isPointer(), "a pointer");
    requireSized(*instruction_.subject);
    const Type* shape = &at(0);
    const Type* indexed = instruction_.subject;
    for (size_t i = 1; i < count(); ++i) {
      require(i, at(i).lane().isInteger(), "an integer index");
      if (at(i).isVector()) {
        require(i, !shape->isVector() || haveSameShape(*shape, at(i)), "a vector as long as the others");
        shape = &at(i);
      }
      if (i > 1)
        indexed = &indexedMember(*indexed, i);
    }
    return shapedLike(*shape, &at(0).lane());
  }

  [[nodiscard]] const Type& indexedMember(const Type& container, size_t operand) const {
    if (container.isScalar())
      rejectOperand(operand, "{} has no members to index", toString(container));
    if (container.kind != TypeKind::Struct)
      return container.member(0);
    const std::optional<uint64_t> field = uniformInteger(instruction_.operands[operand].constant);
    if (!field || at(operand).lane().bits != 32)
      rejectOperand(operand, "an index into a struct must be an i32 constant");
    if (*field >= container.count)
      rejectOperand(operand, "{} has no member {}", toString(container), static_cast<int64_t>(*field));
    return container.member(*field);
  }

  void requireSized(const Type& type) const {
    if (!type.isSized())
      throw Defect("{} needs a type with a size, not {}", name_, toString(type));
  }

  void requirePointer(size_t index) const { require(index, at(index).isPointer(), "a pointer"); }

  void refuseOrderings(Ordering ordering, std::initializer_list<Ordering> refused) const {
    if (std::ranges::find(refused, ordering) != refused.end())
      throw Defect("{} cannot have the ordering '{}'", name_, spelling(ordering));
  }

  void checkAccess(const Type& type, std::initializer_list<Ordering> refused) const {
    requireSized(type);
    refuseOrderings(instruction_.ordering, refused);
    if (instruction_.ordering != Ordering::NotAtomic &&
        !(type.isScalar() && type.bits >= 8 && std::has_single_bit(type.bits)))
      throw Defect("an atomic access needs a scalar of 1, 2, 4, 8 or more bytes, not {}", toString(type));
  }

  const Type* memory() {
    switch (instruction_.opcode) {
    case Opcode::Alloca:
      requireSized(*instruction_.subject);
      if (count() != 0)
        require(0, count() == 1 && at(0).isInteger(), "an integer count");
      return instruction_.type;
    case Opcode::Load:
    case Opcode::VaArg:
      requireCount(1);
      requirePointer(0);
      checkAccess(*instruction_.type, {Ordering::Release, Ordering::AcqRel});
      return instruction_.type;
    case Opcode::Store:
      requireCount(2);
      requirePointer(1);
      checkAccess(at(0), {Ordering::Acquire, Ordering::AcqRel});
      return nothing();
    case Opcode::AtomicRmw: return readModifyWrite();
    case Opcode::CmpXchg:
      requireCount(3);
      requirePointer(0);
      require(1, at(1).isInteger() || at(1).isPointer(), "an integer or a pointer");
      requireType(2, at(1));
      checkAccess(at(1), {Ordering::NotAtomic, Ordering::Unordered});
      refuseOrderings(instruction_.failureOrdering,
                      {Ordering::NotAtomic, Ordering::Unordered, Ordering::Release, Ordering::AcqRel});
      return types_.structure({&at(1), types_.integer(1)});
    default:
      refuseOrderings(instruction_.ordering, {Ordering::NotAtomic, Ordering::Unordered, Ordering::Monotonic});
      return nothing();
    }
  }

  const Type* readModifyWrite() {
    requireCount(2);
    requirePointer(0);
    if (instruction_.rmw >= RmwOperation::FAdd && instruction_.rmw <= RmwOperation::FMinimum)
      require(1, at(1).isFloat(), "a floating-point value");
    else if (instruction_.rmw != RmwOperation::Xchg)
      require(1, at(1).isInteger(), "an integer");
    checkAccess(at(1), {Ordering::NotAtomic, Ordering::Unordered});
    return &at(1);
  }

  const Type* control() {
    switch (instruction_.opcode) {
    case Opcode::Call:
    case Opcode::Invoke:
    case Opcode::CallBr: return call();
    case Opcode::Phi:
      requireCount(instruction_.blocks.size());
      for (size_t i = 0; i < count(); ++i)
        requireType(i, *instruction_.type);
      [[fallthrough]];
    case Opcode::LandingPad: requireSized(*instruction_.type); return instruction_.type;
    case Opcode::Br:
      requireCount(instruction_.blocks.size() - 1);
      if (count() != 0)
        requireType(0, *types_.integer(1));
      break;
    case Opcode::Switch:
      requireCount(instruction_.blocks.size());
      require(0, at(0).isInteger(), "an integer");
      for (size_t i = 1; i < count(); ++i)
        requireType(i, at(0));
      break;
    case Opcode::IndirectBr:
      requireCount(1);
      requirePointer(0);
      break;
    default: break;
    }
    return nothing();
  }

  const Type* call() {
    const Type& signature = *instruction_.subject;
    const size_t given = instruction_.arguments.size();
    const size_t fixed = signature.parameters().size();
    requireCount(given + 1);
    requirePointer(given);
    if (given < fixed || (given > fixed && !signature.variadic))
      throw Defect("this call passes {} arguments, but its type is {}", given, toString(signature));
    for (size_t i = 0; i < given; ++i) {
      if (i < fixed)
        requireType(i, *signature.parameters()[i]);
      checkParameter(at(i), instruction_.arguments[i]);
    }
    if (familyOf(instruction_.intrinsic) != IntrinsicFamily::None)
      checkIntrinsicCall(instruction_);
    return &signature.result();
  }

  TypeTable& types_;
  const Instruction& instruction_;
  std::string_view name_;
};

} // namespace

const Type* resultType(TypeTable& types, const Instruction& instruction) {
  return Rules(types, instruction).apply();
}

AddressOffset addressOffset(const Instruction& instruction) {
  const auto wrap = llvm::maskTrailingOnes<uint64_t>(instruction.operands[0].type->lane().bits);
  AddressOffset offset;
  const Type* indexed = nullptr;
  for (uint32_t i = 1; i < instruction.operands.size(); ++i) {
    const std::optional<uint64_t> index = uniformInteger(instruction.operands[i].constant);
    if (indexed && indexed->kind == TypeKind::Struct) {
      offset.constant += indexed->fieldOffsets[*index];
      indexed = &indexed->member(*index);
      continue;
    }
    // The elements of a vector have no padding between them.
    const bool inVector = indexed && indexed->isVector();
    indexed = indexed ? &indexed->member(0) : instruction.subject;
    const uint64_t scale = inVector ? indexed->storeSize : indexed->allocSize;
    if (index)
      offset.constant += *index * scale;
    else
      offset.terms.push_back({i, scale & wrap});
  }
  offset.constant &= wrap;
  return offset;
}

void checkValueType(const Type& type) {
  if (!type.isSized())
    throw Defect("a value cannot have the type {}", toString(type));
  if (std::max(type.words, type.parts - 1) > limits::registerWords)
    throw Defect("a value of this type is larger than the limit of {} words or members",
                 limits::registerWords);
}

void checkParameter(const Type& type, const ParameterAttributes& attributes) {
  if (attributes.byValue && !(type.isPointer() && attributes.byValue->isSized()))
    throw Defect("byval needs a pointer to a type with a size");
  if (attributes.signExtend && !type.lane().isInteger())
    throw Defect("signext needs an integer, not {}", toString(type));
}

} // namespace brownout::ir
