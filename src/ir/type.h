// Types, each with its layout in the target's memory and in the machine's registers.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace brownout::ir {

/// Registers are arrays of words. A scalar takes ceil(bits / 64) of them, low word first and zero-extended.
/// A vector, array or struct is its members one after another, each starting on a new word.
using Word = uint64_t;

enum class TypeKind : uint8_t {
  Void,
  Label,
  Metadata,
  Token,
  Function,
  Integer,
  Pointer,
  Half,
  BFloat,
  Float,
  Double,
  X86Fp80,
  Fp128,
  Vector,
  Array,
  Struct,
};

/// Types are interned by their TypeTable, so equal types are the same pointer. Typed pointers become `ptr`.
struct Type {
  TypeKind kind = TypeKind::Void;
  uint32_t bits = 0;  ///< Of a scalar; a pointer has the target's width.
  uint64_t count = 0; ///< Members of a vector, array or struct.
  /// Vector, array: the element. Struct: the fields. Function: the result, then the parameters.
  std::vector<const Type*> members;
  bool packed = false;
  bool variadic = false;
  bool opaque = false; ///< A struct with no body, or an aggregate that holds one. It has no layout.
  uint32_t addressSpace = 0;
  std::string name; ///< Of a named struct, without the `%`.

  uint64_t storeSize = 0; ///< Bytes that a load or store touches.
  uint64_t allocSize = 0; ///< Distance between neighbours in an array.
  uint64_t alignment = 1;
  std::vector<uint64_t> fieldOffsets;
  uint64_t words = 0; ///< Size in registers.
  uint64_t parts = 1; ///< The type itself and its members at every level, counting each element.
  uint32_t depth = 0; ///< Levels of members.

  [[nodiscard]] bool isInteger() const { return kind == TypeKind::Integer; }
  [[nodiscard]] bool isPointer() const { return kind == TypeKind::Pointer; }
  [[nodiscard]] bool isFloat() const { return kind >= TypeKind::Half && kind <= TypeKind::Fp128; }
  [[nodiscard]] bool isScalar() const { return kind >= TypeKind::Integer && kind <= TypeKind::Fp128; }
  [[nodiscard]] bool isVector() const { return kind == TypeKind::Vector; }
  [[nodiscard]] bool isAggregate() const { return kind == TypeKind::Array || kind == TypeKind::Struct; }
  [[nodiscard]] bool isSized() const { return (isScalar() || isVector() || isAggregate()) && !opaque; }

  /// The element of a vector; any other type is its own single lane.
  [[nodiscard]] const Type& lane() const { return isVector() ? *members[0] : *this; }
  [[nodiscard]] uint64_t lanes() const { return isVector() ? count : 1; }

  [[nodiscard]] const Type& member(uint64_t index) const {
    return *members[kind == TypeKind::Struct ? index : 0];
  }
  /// Where a member of an array or struct lies in memory.
  [[nodiscard]] uint64_t byteOffset(uint64_t index) const {
    return kind == TypeKind::Struct ? fieldOffsets[index] : index * members[0]->allocSize;
  }
  /// Where a member of a vector, array or struct lies in registers.
  [[nodiscard]] uint64_t wordOffset(uint64_t index) const;

  [[nodiscard]] const Type& result() const { return *members[0]; }
  [[nodiscard]] std::span<const Type* const> parameters() const { return std::span(members).subspan(1); }
};

/// The type as LLVM spells it.
std::string toString(const Type& type);
/// What follows `type` in the definition of a named struct.
std::string spellBody(const Type& structure);

/// Makes and owns the types of one module. Methods throw Error for a type past the size limits.
class TypeTable {
public:
  /// `dataLayout` is LLVM's data layout string. Throws Error if it is malformed or big-endian.
  explicit TypeTable(std::string_view dataLayout);
  TypeTable(TypeTable&&) noexcept;
  TypeTable& operator=(TypeTable&&) noexcept;
  ~TypeTable();

  /// A type with no parameters: void, label, metadata, token or a floating-point type.
  const Type* simple(TypeKind kind);
  const Type* integer(uint32_t bits);
  const Type* pointer(uint32_t addressSpace = 0);
  const Type* vector(const Type* element, uint64_t count);
  const Type* array(const Type* element, uint64_t count);
  const Type* structure(std::vector<const Type*> fields, bool packed = false);
  const Type* function(const Type* result, const std::vector<const Type*>& parameters, bool variadic);
  /// Always a new type. A name already taken gets a suffix.
  const Type* namedStructure(std::string name, std::vector<const Type*> fields, bool packed);
  const Type* opaqueStructure(std::string name);

  [[nodiscard]] std::span<const Type* const> namedStructures() const;
  [[nodiscard]] uint32_t pointerBits() const;
  [[nodiscard]] uint64_t stackAlignment() const;

private:
  struct Storage;
  std::unique_ptr<Storage> storage_;
};

} // namespace brownout::ir
