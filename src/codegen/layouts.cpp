// Moves values between LLVM's registers and the two layouts of the model: bytes of memory, and words.
#include "codegen/operations.h"

#include "codegen/shapes.h"

namespace brownout::codegen {

using llvm::Value;

namespace {

constexpr llvm::Align anyAlignment;
constexpr llvm::Align wordAlignment = llvm::Align::Of<ir::Word>();

Value* offsetBy(Builder& builder, Value* address, uint64_t bytes) {
  return bytes == 0 ? address : builder.CreatePtrAdd(address, builder.getInt64(bytes));
}

Value* memberWords(Builder& builder, const ir::Type& type, Value* address, uint64_t index) {
  return offsetBy(builder, address, type.wordOffset(index) * sizeof(ir::Word));
}

Value* memberOf(Builder& builder, Value* whole, unsigned index) {
  return whole->getType()->isVectorTy() ? builder.CreateExtractElement(whole, index)
                                        : builder.CreateExtractValue(whole, index);
}

Value* assemble(Builder& builder, const ir::Type& type, llvm::function_ref<Value*(unsigned)> member) {
  Value* whole = zeroOf(heldType(builder.getContext(), type));
  for (unsigned index = 0; index < type.count; ++index)
    whole = type.isVector() ? builder.CreateInsertElement(whole, member(index), index)
                            : builder.CreateInsertValue(whole, member(index), index);
  return whole;
}

llvm::Type* integerOfSameSize(Builder& builder, const ir::Type& type) {
  return builder.getIntNTy(type.lanes() * type.lane().bits);
}

/// Reads a scalar or vector from the low bits of `bytes` bytes.
Value* loadPadded(Builder& builder, const ir::Type& type, uint64_t bytes, Value* address,
                  llvm::Align alignment) {
  llvm::Type* held = heldType(builder.getContext(), type);
  if (isHostWidth(type.lane().bits) && type.storeSize == bytes)
    return builder.CreateAlignedLoad(held, address, alignment);
  Value* padded = builder.CreateAlignedLoad(builder.getIntNTy(8 * bytes), address, alignment);
  return reinterpret(builder, builder.CreateTrunc(padded, integerOfSameSize(builder, type)), held);
}

void storePadded(Builder& builder, const ir::Type& type, uint64_t bytes, Value* value, Value* address,
                 llvm::Align alignment) {
  if (!isHostWidth(type.lane().bits) || type.storeSize != bytes)
    value = builder.CreateZExt(reinterpret(builder, value, integerOfSameSize(builder, type)),
                               builder.getIntNTy(8 * bytes));
  builder.CreateAlignedStore(value, address, alignment);
}

} // namespace

llvm::Constant* Operations::constant(const ir::Type& type, const ir::Word* words) {
  llvm::Type* held = typeOf(type);
  if (type.isScalar())
    return llvm::ConstantExpr::getBitCast(
        builder_.getInt(llvm::APInt(type.bits, llvm::ArrayRef(words, type.words))), held);
  llvm::SmallVector<llvm::Constant*> members;
  for (uint64_t index = 0; index < type.count; ++index)
    members.push_back(constant(type.member(index), words + type.wordOffset(index)));
  if (type.isVector())
    return llvm::ConstantVector::get(members);
  if (auto* array = llvm::dyn_cast<llvm::ArrayType>(held))
    return llvm::ConstantArray::get(array, members);
  return llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(held), members);
}

Value* Operations::load(const ir::Type& type, Value* address) {
  if (!type.isAggregate())
    return loadPadded(builder_, type, type.storeSize, address, anyAlignment);
  return assemble(builder_, type, [&](unsigned index) {
    return load(type.member(index), offsetBy(builder_, address, type.byteOffset(index)));
  });
}

void Operations::store(const ir::Type& type, Value* value, Value* address) {
  if (!type.isAggregate())
    return storePadded(builder_, type, type.storeSize, value, address, anyAlignment);
  for (unsigned index = 0; index < type.count; ++index) {
    const ir::Type& member = type.member(index);
    store(member, memberOf(builder_, value, index), offsetBy(builder_, address, type.byteOffset(index)));
    const uint64_t end = type.byteOffset(index) + member.storeSize;
    const uint64_t next = index + 1 < type.count ? type.byteOffset(index + 1) : type.storeSize;
    if (next > end)
      builder_.CreateMemSet(offsetBy(builder_, address, end), builder_.getInt8(0), next - end, anyAlignment);
  }
}

Value* Operations::loadWords(const ir::Type& type, Value* address) {
  if (type.isScalar())
    return loadPadded(builder_, type, type.words * sizeof(ir::Word), address, wordAlignment);
  return assemble(builder_, type, [&](unsigned index) {
    return loadWords(type.member(index), memberWords(builder_, type, address, index));
  });
}

void Operations::storeWords(const ir::Type& type, Value* value, Value* address) {
  if (type.isScalar())
    return storePadded(builder_, type, type.words * sizeof(ir::Word), value, address, wordAlignment);
  for (unsigned index = 0; index < type.count; ++index) {
    Value* member = memberOf(builder_, value, index);
    storeWords(type.member(index), member, memberWords(builder_, type, address, index));
  }
}

} // namespace brownout::codegen
