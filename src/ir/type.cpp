#include "ir/type.h"

#include "ir/data_layout.h"
#include "ir/limits.h"
#include "ir/names.h"
#include "support/error.h"

#include <fmt/ranges.h>
#include <llvm/Support/MathExtras.h>

#include <array>
#include <deque>
#include <map>
#include <tuple>
#include <unordered_set>

namespace brownout::ir {
namespace {

std::vector<std::string> spellAll(std::span<const Type* const> types) {
  std::vector<std::string> spellings;
  for (const Type* type : types)
    spellings.push_back(toString(*type));
  return spellings;
}

uint32_t floatBits(TypeKind kind) {
  switch (kind) {
  case TypeKind::Half:
  case TypeKind::BFloat: return 16;
  case TypeKind::Float: return 32;
  case TypeKind::Double: return 64;
  case TypeKind::X86Fp80: return 80;
  case TypeKind::Fp128: return 128;
  default: return 0;
  }
}

void setSize(Type& type, uint64_t bytes, uint64_t alignment) {
  if (bytes > limits::typeBytes)
    throw Error("this type is larger than the limit of {} bytes", limits::typeBytes);
  type.storeSize = bytes;
  type.alignment = alignment;
  type.allocSize = llvm::alignTo(bytes, alignment);
}

void layOutScalar(Type& type, uint32_t bits, uint64_t alignment) {
  type.bits = bits;
  type.words = llvm::divideCeil(bits, 64U);
  setSize(type, llvm::divideCeil(bits, 8U), alignment);
}

/// Counts `copies` of a member into its container. Empty members take no bytes, so `parts` must saturate.
void include(Type& container, const Type& member, uint64_t copies) {
  if (!member.isSized() && !member.opaque)
    throw Error("{} cannot be a member of an array or struct", toString(member));
  if (member.depth >= limits::nesting)
    throw Error("this type is nested deeper than the limit of {} levels", limits::nesting);
  container.depth = std::max(container.depth, member.depth + 1);
  container.opaque |= member.opaque;
  container.words = llvm::SaturatingMultiplyAdd(member.words, copies, container.words);
  container.parts = llvm::SaturatingMultiplyAdd(member.parts, copies, container.parts);
}

void layOutStruct(Type& type, const DataLayout& layout) {
  uint64_t end = 0;
  uint64_t alignment = 1;
  for (const Type* field : type.members) {
    include(type, *field, 1);
    const uint64_t fieldAlignment = type.packed ? 1 : field->alignment;
    type.fieldOffsets.push_back(llvm::alignTo(end, fieldAlignment));
    end = type.fieldOffsets.back() + field->allocSize;
    alignment = std::max(alignment, fieldAlignment);
    if (end > limits::typeBytes)
      break;
  }
  type.count = type.members.size();
  setSize(type, llvm::alignTo(end, alignment),
          type.packed ? 1 : std::max(alignment, layout.aggregateAlignment()));
}

} // namespace

uint64_t Type::wordOffset(uint64_t index) const {
  if (kind != TypeKind::Struct)
    return index * members[0]->words;
  uint64_t offset = 0;
  for (uint64_t field = 0; field < index; ++field)
    offset += members[field]->words;
  return offset;
}

std::string spellBody(const Type& structure) {
  const std::string fields = structure.members.empty()
                                 ? "{}"
                                 : fmt::format("{{ {} }}", fmt::join(spellAll(structure.members), ", "));
  if (structure.opaque && structure.members.empty())
    return "opaque";
  return structure.packed ? fmt::format("<{}>", fields) : fields;
}

std::string toString(const Type& type) {
  switch (type.kind) {
  case TypeKind::Void: return "void";
  case TypeKind::Label: return "label";
  case TypeKind::Metadata: return "metadata";
  case TypeKind::Token: return "token";
  case TypeKind::Half: return "half";
  case TypeKind::BFloat: return "bfloat";
  case TypeKind::Float: return "float";
  case TypeKind::Double: return "double";
  case TypeKind::X86Fp80: return "x86_fp80";
  case TypeKind::Fp128: return "fp128";
  case TypeKind::Integer: return fmt::format("i{}", type.bits);
  case TypeKind::Pointer:
    return type.addressSpace == 0 ? "ptr" : fmt::format("ptr addrspace({})", type.addressSpace);
  case TypeKind::Vector: return fmt::format("<{} x {}>", type.count, toString(type.member(0)));
  case TypeKind::Array: return fmt::format("[{} x {}]", type.count, toString(type.member(0)));
  case TypeKind::Struct:
    return type.name.empty() ? spellBody(type) : fmt::format("%{}", spellName(type.name));
  case TypeKind::Function: break;
  }
  std::vector<std::string> parameters = spellAll(type.parameters());
  if (type.variadic)
    parameters.emplace_back("...");
  return fmt::format("{} ({})", toString(type.result()), fmt::join(parameters, ", "));
}

struct TypeTable::Storage {
  explicit Storage(std::string_view dataLayout) : layout(dataLayout) {}

  /// The type with this kind, members and distinguishing `number`, which `complete` fills in if it is new.
  template <typename Complete>
  const Type* intern(TypeKind kind, uint64_t number, std::vector<const Type*> members, Complete complete) {
    Key key{kind, number, std::move(members)};
    if (const auto found = interned.find(key); found != interned.end())
      return found->second;
    Type type{.kind = kind, .members = std::get<2>(key)};
    complete(type);
    return interned[std::move(key)] = &types.emplace_back(std::move(type));
  }

  const Type* addNamed(Type type, std::string name) {
    type.name = std::move(name);
    while (type.name.empty() || !names.insert(type.name).second)
      type.name += fmt::format(".{}", named.size());
    return named.emplace_back(&types.emplace_back(std::move(type)));
  }

  using Key = std::tuple<TypeKind, uint64_t, std::vector<const Type*>>;
  DataLayout layout;
  std::deque<Type> types;
  std::map<Key, const Type*> interned;
  std::vector<const Type*> named;
  std::unordered_set<std::string> names;
  // Nearly every operand has one of these types, so they skip the map.
  std::array<const Type*, 65> narrowIntegers{};
  std::array<const Type*, static_cast<size_t>(TypeKind::Vector)> byKind{};
};

TypeTable::TypeTable(std::string_view dataLayout) : storage_(std::make_unique<Storage>(dataLayout)) {}
TypeTable::TypeTable(TypeTable&&) noexcept = default;
TypeTable& TypeTable::operator=(TypeTable&&) noexcept = default;
TypeTable::~TypeTable() = default;

const Type* TypeTable::simple(TypeKind kind) {
  const Type*& known = storage_->byKind.at(static_cast<size_t>(kind));
  if (!known)
    known = storage_->intern(kind, 0, {}, [&](Type& type) {
      if (const uint32_t bits = floatBits(kind))
        layOutScalar(type, bits, storage_->layout.floatAlignment(bits));
    });
  return known;
}

const Type* TypeTable::integer(uint32_t bits) {
  const bool isNarrow = bits < storage_->narrowIntegers.size();
  if (isNarrow && storage_->narrowIntegers[bits])
    return storage_->narrowIntegers[bits];
  if (bits == 0 || bits > limits::integerBits)
    throw Error("an integer type must have between 1 and {} bits", limits::integerBits);
  const Type* result = storage_->intern(TypeKind::Integer, bits, {}, [&](Type& type) {
    layOutScalar(type, bits, storage_->layout.integerAlignment(bits));
  });
  if (isNarrow)
    storage_->narrowIntegers[bits] = result;
  return result;
}

const Type* TypeTable::pointer(uint32_t addressSpace) {
  const Type*& plain = storage_->byKind[static_cast<size_t>(TypeKind::Pointer)];
  if (addressSpace == 0 && plain)
    return plain;
  const Type* result = storage_->intern(TypeKind::Pointer, addressSpace, {}, [&](Type& type) {
    const auto [bits, alignment] = storage_->layout.pointer(addressSpace);
    if (bits != pointerBits())
      throw Error("address space {} is not supported: its pointers are not {} bits wide", addressSpace,
                  pointerBits());
    type.addressSpace = addressSpace;
    layOutScalar(type, bits, alignment);
  });
  if (addressSpace == 0)
    plain = result;
  return result;
}

const Type* TypeTable::vector(const Type* element, uint64_t count) {
  return storage_->intern(TypeKind::Vector, count, {element}, [&](Type& type) {
    if (!element->isScalar())
      throw Error("{} cannot be the element of a vector", toString(*element));
    if (count == 0 || count > limits::vectorLanes)
      throw Error("a vector must have between 1 and {} elements", limits::vectorLanes);
    type.count = count;
    include(type, *element, count);
    const uint64_t bits = count * element->bits;
    setSize(type, (bits + 7) / 8, storage_->layout.vectorAlignment(bits));
  });
}

const Type* TypeTable::array(const Type* element, uint64_t count) {
  return storage_->intern(TypeKind::Array, count, {element}, [&](Type& type) {
    type.count = count;
    include(type, *element, count);
    setSize(type, llvm::SaturatingMultiply(element->allocSize, count), element->alignment);
  });
}

const Type* TypeTable::structure(std::vector<const Type*> fields, bool packed) {
  return storage_->intern(TypeKind::Struct, packed, std::move(fields), [&](Type& type) {
    type.packed = packed;
    layOutStruct(type, storage_->layout);
  });
}

const Type* TypeTable::function(const Type* result, const std::vector<const Type*>& parameters,
                                bool variadic) {
  std::vector<const Type*> members;
  members.reserve(parameters.size() + 1);
  members.push_back(result);
  members.insert(members.end(), parameters.begin(), parameters.end());
  return storage_->intern(TypeKind::Function, variadic, std::move(members), [&](Type& type) {
    if (result->kind == TypeKind::Function || result->kind == TypeKind::Metadata)
      throw Error("a function cannot return {}", toString(*result));
    for (const Type* parameter : parameters)
      if (parameter->kind == TypeKind::Void || parameter->kind == TypeKind::Function)
        throw Error("a parameter cannot have the type {}", toString(*parameter));
    type.variadic = variadic;
  });
}

const Type* TypeTable::namedStructure(std::string name, std::vector<const Type*> fields, bool packed) {
  Type type{.kind = TypeKind::Struct, .members = std::move(fields), .packed = packed};
  layOutStruct(type, storage_->layout);
  return storage_->addNamed(std::move(type), std::move(name));
}

const Type* TypeTable::opaqueStructure(std::string name) {
  return storage_->addNamed({.kind = TypeKind::Struct, .opaque = true}, std::move(name));
}

std::span<const Type* const> TypeTable::namedStructures() const {
  return storage_->named;
}

uint32_t TypeTable::pointerBits() const {
  return storage_->layout.pointer(0).bits;
}

uint64_t TypeTable::stackAlignment() const {
  return storage_->layout.stackAlignment();
}

} // namespace brownout::ir
