#include "agreement.h"

#include "codegen/host_compiler.h"
#include "codegen/operations.h"
#include "semantics/encoding.h"

#include <llvm/IR/Module.h>

namespace brownout::codegen::testing {
namespace {

using Bytes = std::vector<uint8_t>;
using Transfer = void(void* memory, ir::Word* words);

class Memory : public Agreement {
protected:
  void SetUp() override {
    all = integerScalars() + integerVectors() + floatScalars() + floatVectors() + aggregates() +
          Types{types.pointer(), integer(24), types.vector(integer(1), 21), types.vector(integer(33), 3)};
  }

  /// Compiles one function for each type.
  template <typename Body>
  std::vector<Transfer*> compile(const Body& body) {
    llvm::IRBuilder<> builder(compiler_.module().getContext());
    Operations operations(builder);
    auto* signature =
        llvm::FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), builder.getPtrTy()}, false);
    for (const ir::Type* type : all) {
      auto* function = llvm::Function::Create(signature, llvm::Function::ExternalLinkage, toString(*type),
                                              compiler_.module());
      builder.SetInsertPoint(llvm::BasicBlock::Create(builder.getContext(), "", function));
      body(operations, *type, function->getArg(0), function->getArg(1));
      builder.CreateRetVoid();
    }
    compiler_.compile();
    std::vector<Transfer*> functions;
    for (const ir::Type* type : all)
      functions.push_back(reinterpret_cast<Transfer*>(compiler_.address(toString(*type))));
    return functions;
  }

  /// Room for a value at the odd offset 1, with bytes on both sides.
  Bytes noise(const ir::Type& type) {
    Bytes bytes(type.storeSize + 64);
    for (uint8_t& byte : bytes)
      byte = samples.below(256);
    return bytes;
  }

  Types all;

private:
  HostCompiler compiler_;
};

TEST_F(Memory, LoadsMatchDecode) {
  const auto loads = compile([](Operations& operations, const ir::Type& type, auto* memory, auto* words) {
    operations.storeWords(type, operations.load(type, memory), words);
  });
  for (size_t index = 0; index < all.size(); ++index) {
    const ir::Type& type = *all[index];
    for (int trial = 0; trial < 100; ++trial) {
      Bytes bytes = noise(type);
      if (trial % 2)
        semantics::encode(type, samples.value(type).data(), &bytes[1]);
      Words expected(type.words + 1, UINT64_MAX);
      Words loaded = expected;
      semantics::decode(type, &bytes[1], expected.data());
      loads[index](&bytes[1], loaded.data());
      ASSERT_EQ(loaded, expected) << toString(type);
    }
  }
}

TEST_F(Memory, StoresMatchEncodeAndTouchNothingElse) {
  const auto stores = compile([](Operations& operations, const ir::Type& type, auto* memory, auto* words) {
    operations.store(type, operations.loadWords(type, words), memory);
  });
  for (size_t index = 0; index < all.size(); ++index) {
    const ir::Type& type = *all[index];
    for (int trial = 0; trial < 100; ++trial) {
      Words value = samples.value(type);
      Bytes expected = noise(type);
      Bytes stored = expected;
      semantics::encode(type, value.data(), &expected[1]);
      stores[index](&stored[1], value.data());
      ASSERT_EQ(stored, expected) << toString(type);
    }
  }
}

} // namespace
} // namespace brownout::codegen::testing
