#pragma once

#include "frontend/constant_reader.h"
#include "frontend/debug_info.h"
#include "frontend/local_names.h"

#include <functional>

namespace brownout::frontend {

/// The readers that one text has.
struct Readers {
  explicit Readers(Scope& textScope)
      : scope(textScope), types(scope), constants(scope, types), debugInfo(scope) {}

  Scope& scope;
  TypeReader types;
  ConstantReader constants;
  DebugInfo debugInfo;
};

/// Reads the body of one function, a statement at a time, and verifies it.
class BodyReader {
public:
  /// Gives the location of an instruction that has no `!dbg`.
  using Locator = std::function<ir::LocationId(Position)>;

  /// The function's type and parameters must be set.
  BodyReader(Readers& readers, ir::Function& function, const Grammar::SignatureContext* signature,
             Locator locate);

  void read(const Grammar::StatementContext* statement);
  /// `end` is the closing brace.
  void finish(Position end);

private:
  /// Where an instruction was written, for the verifier's messages.
  struct Origin {
    Position position;
    size_t firstOperand;
  };

  void openBlock(std::string_view name, Position where);
  void closeBlock();
  void requireClosedBlock(Position next) const;
  /// False if the statement leaves no instruction.
  bool readOperation(const Grammar::StatementContext* statement);
  void readAttachments(const std::vector<Grammar::AttachmentContext*>& attachments, Position where);
  void readMemoryAccess(const Grammar::MemoryAccessContext* access);
  void readPhi(const Grammar::PhiContext* phi);
  void addOperand(const Grammar::ValueContext* value, const ir::Type* type);
  void addOperands(const std::vector<Grammar::TypedValueContext*>& values);
  void addTargets(const std::vector<Grammar::LabelContext*>& labels);
  ir::Operand operand(const Grammar::ValueContext* value, const ir::Type* type);
  ir::Operand operand(const Grammar::TypedValueContext* value);
  [[nodiscard]] std::span<const Position> operandPositions() const;
  void noteStorage();
  [[nodiscard]] ir::ValueId storageOf(const ir::Operand& pointer) const;

  // In call_reader.cpp.
  bool readCall(const Grammar::CallContext* call, std::string_view debugLocation);
  ir::Operand readCallee(const Grammar::CallSiteContext* site);
  void readArguments(const Grammar::CallSiteContext* site, const ir::Constant* callee);
  void readDebugCall(const Grammar::CallSiteContext* site, std::string_view debugLocation);
  void readDebugRecord(std::string_view kind, const std::vector<Grammar::MetadataContext*>& arguments,
                       std::string_view debugLocation, Position where);
  void noteVariable(const ir::DebugRecord& record);

  Readers& readers_;
  ir::Module& module_;
  ir::Function& function_;
  Locator locate_;
  LocalNames names_;
  Position start_;
  bool isBlockOpen_ = false;
  std::vector<ir::Instruction> block_;
  ir::Instruction instruction_;
  ir::Annotations annotations_; ///< Of `instruction_`.
  std::vector<Origin> origins_;
  std::vector<Position> positions_; ///< Of every operand so far.
  size_t firstOperand_ = 0;
  /// The alloca or `byval` parameter that each pointer is known to be, through the casts that typed pointers
  /// needed.
  llvm::DenseMap<ir::ValueId, ir::ValueId> storage_;
};

} // namespace brownout::frontend
