#pragma once

#include "frontend/type_reader.h"

#include <llvm/ADT/DenseMap.h>

namespace brownout::frontend {

uint32_t readFlags(const std::vector<antlr4::Token*>& flags);

/// Reads and verifies constants.
class ConstantReader {
public:
  ConstantReader(Scope& scope, TypeReader& types) : scope_(scope), types_(types) {}

  const ir::Constant* read(const Grammar::ConstantContext* constant, const ir::Type* type);
  /// A variable's initialiser, in which an array of numbers may become its bytes.
  const ir::Constant* readInitializer(const Grammar::ConstantContext* constant, const ir::Type* type);
  /// Null for null.
  const ir::Constant* read(const Grammar::TypedConstantContext* constant);
  /// A null `type` means whichever the expression has.
  const ir::Constant* read(const Grammar::ConstantExpressionContext* expression, const ir::Type* type);

  const ir::Constant* add(ir::Constant constant, Position where, std::span<const Position> members = {});
  const ir::Constant* zero(const ir::Type* type, Position where);

  /// Completes an instruction or a constant expression, whose operands have been read from `positions`.
  template <typename Rule>
  void completeComputation(ir::Instruction& instruction, const Rule* rule,
                           std::span<const Position> positions) {
    complete(instruction,
             {rule->opcode, rule->predicate, rule->flags, rule->indices, rule->subject, rule->target},
             positions);
  }

  /// To be called once every function has been read.
  void resolveBlockAddresses();

private:
  struct Computation {
    const antlr4::Token* opcode;
    const antlr4::Token* predicate;
    const std::vector<antlr4::Token*>& flags;
    const std::vector<antlr4::Token*>& indices;
    const Grammar::TypeContext* subject;
    const Grammar::TypeContext* target;
  };

  void complete(ir::Instruction& instruction, const Computation& parts, std::span<const Position> positions);
  const ir::Constant* readNumber(const antlr4::Token* token, const ir::Type* type);
  const ir::Constant* readString(std::string_view literal, const ir::Type* type);
  const ir::Constant* readAggregate(const Grammar::ConstantContext* constant, const ir::Type* type);
  /// Null unless the array is well formed, and all its elements are plain numbers.
  const ir::Constant* readTable(const Grammar::ConstantContext* array, const ir::Type* type);
  /// Visits elements while that returns true, and returns whether it always did.
  bool forEachElement(const Grammar::ConstantContext* aggregate,
                      llvm::function_ref<bool(const Grammar::TypedConstantContext*)> visit) const;
  const ir::Constant* shared(ir::ConstantKind kind, const ir::Type* type, uint64_t key, Position where,
                             const ir::Symbol* symbol = nullptr);

  Scope& scope_;
  TypeReader& types_;
  llvm::DenseMap<std::tuple<ir::ConstantKind, const ir::Type*, uint64_t>, const ir::Constant*> shared_;
  std::vector<std::pair<ir::Constant*, std::string_view>> blockAddresses_;
  bool isInitialData_ = false;  ///< What is being read only fills memory, and is never a value in registers.
  Position splatted_ = nullptr; ///< The element of the splat that is being read.
};

} // namespace brownout::frontend
