// Re-emits the model as LLVM IR for the host, with the instrumentation that lets it stop and resume.
#pragma once

#include "codegen/operations.h"
#include "jit/function_plan.h"
#include "jit/plan.h"
#include "jit/runtime.h"

#include <llvm/IR/IRBuilder.h>

#include <map>
#include <span>
#include <unordered_map>
#include <vector>

namespace brownout::jit {

/// What the functions of one module share.
struct ModuleEmitter {
  ModuleEmitter(const machine::Program& program, const Plan& plan, Mode mode,
                std::span<const CallRow> callTable, bool speculates, llvm::Module& module);

  const machine::Program& program;
  const Plan& plan;
  const Mode mode;
  llvm::Module& module;
  llvm::IRBuilder<> builder;
  codegen::Operations operations;

  std::vector<Exit> exits;

  /// Alias classes. Any guest access may meet the frame or a global, but those two never meet, and none of
  /// them meets the engine's own data.
  llvm::MDNode* anyMemory;
  llvm::MDNode* frameMemory;
  llvm::MDNode* globalMemory;
  llvm::MDNode* engineMemory;
  llvm::MDNode* blockMemory; ///< State::writtenBlocks.
  llvm::MDNode* tracerMemory;
  llvm::MDNode* rarely;

  llvm::FunctionType* typeOf(const ir::Type& prototype);
  /// The narrowest class for an access to these offsets.
  llvm::MDNode* aliasClassOf(machine::Range range);
  const FunctionPlan& planOf(uint32_t function);
  /// The address of a field of a function's CallRow.
  llvm::Value* callField(llvm::Value* function, size_t field);
  /// The function's newest code, or null.
  llvm::Value* codeOf(llvm::Value* function);
  /// What a direct call from `caller` goes to.
  llvm::Value* calleeFor(uint32_t function, llvm::Function* caller);
  void emitLeave(llvm::Value* memory, llvm::Value* exit, llvm::Value* fuel, llvm::Value* base,
                 llvm::Value* stackPointer, llvm::Value* address);
  void emitUnwind();
  llvm::CallInst* callRoutine(const char* name, const std::vector<llvm::Value*>& arguments);
  llvm::Value* context(llvm::Value* memory, size_t field, llvm::Type* type);
  /// Emits these functions, and a table named `entryTableName` with an EntryRow for each.
  void emit(std::span<const uint32_t> functions);

private:
  llvm::MDNode* aliasClassUnder(llvm::MDNode* parent, llvm::StringRef name);
  llvm::Function* declare(uint32_t function);
  llvm::Function* emitStandIn(uint32_t function);
  llvm::Function* emitResumer(const machine::FunctionCode& code);

  std::span<const CallRow> callTable_;
  bool speculates_;
  llvm::MDNode* constantMemory_;
  std::map<uint32_t, FunctionPlan> plans_;
  std::unordered_map<uint32_t, llvm::Function*> functions_; ///< The module's own, and stand-ins for others.
};

inline constexpr const char* entryTableName = "brownout.entries";
/// The module imports these arrays, of Exit and of CallRow.
inline constexpr const char* exitTableName = "brownout.exits";
inline constexpr const char* callTableName = "brownout.calls";

/// Emits one function. Its methods are spread over emit_*.cpp by what they deal with.
class FunctionEmitter {
public:
  FunctionEmitter(ModuleEmitter& module, const machine::FunctionCode& code, llvm::Function* function);
  void emit();

private:
  using Value = llvm::Value;
  using Step = machine::Step;

  /// A checked place in guest memory.
  struct Place {
    Value* offset; ///< i64
    Value* host;
    llvm::MDNode* aliasClass;
    machine::Range within;   ///< The offsets that it may touch.
    Value* inSram = nullptr; ///< If a guard has found out.
  };
  struct Pause {
    llvm::Instruction* end; ///< Holds the place of its spills.
    const Values* live;
  };

  // emit_values.cpp
  void surveyValues();
  Value* operand(const Step& step, size_t index);
  /// If `anyNanWillDo`, a NaN need not have its defined bits.
  Value* read(const ir::Operand& operand, machine::Slot slot, bool anyNanWillDo = false);
  Value* read(ir::ValueId value, bool anyNanWillDo = false);
  void define(ir::ValueId value, Value* definition);
  void declarePhis(ir::BlockId block);
  /// On the way from the present block to the phi's.
  void addIncoming(const ir::Instruction& phi, Value* incoming);
  void defineAsZero(const ir::Instruction& instruction);
  void spill(const Values& values);
  void reload(const Values& values);
  Value* variable(llvm::Type* type, Value* initial);
  Value* get(Value* variable, bool isVolatile = false);
  Value* hostBuffer(uint64_t size);
  Value* context(size_t field, llvm::Type* type);
  void setContext(size_t field, Value* value);
  Value* word(uint64_t value) { return builder_.getInt64(value); }
  Value* pointerWord(uint64_t value) {
    return llvm::ConstantInt::get(pointerType_, value & map_.addressMask);
  }
  Value* toWord(Value* value) { return builder_.CreateZExtOrTrunc(value, builder_.getInt64Ty()); }
  Value* addressOf(Value* offset);
  Value* stackPointer();

  // emit_control.cpp
  void emitPrologue();
  void beginFrame(Value* base, std::span<Value* const> arguments);
  void emitBlocks();
  void emitBlock(ir::BlockId block);
  void emitStep(const Step& step);
  void emitPure(const Step& step);
  void emitTerminator(const Step& step);
  void emitReturn(const Step& step);
  llvm::BasicBlock* edgeTo(const Step& step, size_t successor);
  void jump(llvm::BasicBlock* target, std::optional<Uncounted>& uncountedThere, Uncounted uncounted);
  llvm::BasicBlock* newBlock();
  Value* fuelNow();
  void setFuel(Value* fuel);
  Value* lacksFuel(Pc entry);
  /// Emits `cold`, which must end its block, for when the condition holds.
  void rarelyIf(Value* condition, llvm::function_ref<void()> cold);
  void onlyIf(Value* condition, llvm::function_ref<void()> body, llvm::MDNode* weights = nullptr);
  void trapIf(Value* condition, machine::TrapKind kind, Value* address = nullptr, machine::Address bias = 0);
  void pauseBeforeNextStepIf(Value* condition);
  void continueAtEntry();

  // emit_entries.cpp
  void beginExit(Exit exit);
  void leave(Exit exit, Value* address = nullptr);
  void pause(Exit exit, Pc liveAt);
  void pause(Exit::Kind kind, Pc pc);
  llvm::BasicBlock* exitBlock();
  void emitSpills();
  void emitSpills(std::span<const Pause> pauses, const Values& stored, llvm::BasicBlock* next);
  /// Starts the block that a resuming call comes to for this step.
  void land(Pc pc, llvm::BasicBlock* block);
  void passOnIfResuming(Pc hub);
  void emitRoutes();
  void emitRoutes(std::span<const Pc> next, Value* target);

  // emit_access.cpp
  Place placeAt(Value* offset, llvm::MDNode* aliasClass);
  Place check(const Step& step, size_t pointer, uint64_t size, bool isWrite);
  Place checkVariableSize(Value* address, Value* size, bool isWrite);
  Place placeOf(const SafeAccess& access);
  const Place& guarded(uint32_t index);

  // emit_memory.cpp
  Value* load(const ir::Type& type, const Place& place, bool isPrivate);
  void store(const ir::Type& type, Value* value, const Place& place, bool isPrivate, bool tears = true);
  void copy(const Place& to, const Place& from, Value* size, bool tears);
  /// Gives the loads and stores that `body` emits an alias class.
  void classified(llvm::MDNode* aliasClass, llvm::function_ref<void()> body);
  void mark(Value* offset);
  void markWritten(const Place& place, Value* size);
  void emitAtomic(const Step& step);
  void emitBulk(const Step& step, machine::Service service);
  void emitAllocate(const Step& step);
  void emitRestoreStack(const Step& step);

  // emit_trace.cpp
  [[nodiscard]] bool tracing() const { return module_.mode >= Mode::Tracing; }
  void note(machine::TraceEvent::Kind kind, Value* offset, uint32_t size = 0, Value* flipped = nullptr);
  void noteTear(Value* size);
  Value* isWatched(const Place& place, uint64_t size);
  /// Emits `report` for when the tracer needs to know of an access that is about to be made.
  void trace(const Place& place, Value* size, bool isWrite, llvm::function_ref<void()> report);
  void traceRead(const Place& place, Value* size, bool isInLine);
  /// `written` points to the new bytes, and is null for a read.
  void noteInLine(const Place& place, uint64_t size, Value* written);
  void noteByRoutine(const char* name, const Place& place, Value* size, Value* last);
  void publishTrace();
  void fetchTrace();

  // emit_sieve.cpp
  Value* sieveCells(size_t field, llvm::Type* cell, Value* offset);
  Value* allOf(Value* lanes);
  void sift(const Place& place, uint64_t size, bool isWrite, llvm::function_ref<void()> report);
  /// These two do nothing in other modes.
  void releaseStack(Value* offset, Value* size);
  void flushSieved();

  // emit_meter.cpp
  void countStep();
  void spend(Value* price);
  Value* isWithin(const Place& place, machine::Range range);
  /// Sets `inSram` for all the accesses under a guard. Gives the condition under which they might differ in
  /// that.
  Value* locate(const Guard& guard, Place& place);
  /// Call it only once the step can no longer trap.
  void priceAccess(const Place& place, Value* size, bool isWrite);
  void emitBarrier(const Place& place, uint64_t bytes);
  Value* lacksBudget(Pc entry);
  void publishBudget(PackedPrice unpaid);
  void fetchBudget();

  // emit_calls.cpp
  void emitCall(const Step& step);
  void finishInlinedCall(const Step& step, Value* calleeBase, std::span<Value* const> arguments);
  void popCallArea(const Step& step);
  Value* hasBadReturnAddress(const Step& step);
  void emitService(const Step& step);
  void emitPassThrough(const Step& step);
  void emitMath(const Step& step);
  void emitCheckpoint(const Step& step);
  std::vector<Value*> pushArguments(const Step& step, size_t parameters, Value* calleeBase);

  ModuleEmitter& module_;
  const machine::Code& code_;
  const machine::MemoryMap& map_;
  const machine::FunctionCode& own_;
  const FunctionPlan& plan_;
  const std::optional<machine::Tariff>& tariff_;
  llvm::IRBuilder<>& builder_;
  codegen::Operations& operations_;
  llvm::Function* function_;
  llvm::IntegerType* pointerType_;

  struct ValueInfo {
    Value* direct = nullptr;
    Value* variable = nullptr; ///< If resuming reloads it, or it stays in memory.
    bool staysInMemory = false;
    bool holdsAnyNan = false; ///< `direct` is as the processor computed it.
  };
  std::vector<ValueInfo> values_;
  std::vector<std::optional<Place>> guardPlaces_;

  Value* memory_ = nullptr;
  Value* base_ = nullptr;
  Value* fuel_ = nullptr;
  Value* budget_ = nullptr;
  Value* movingStackPointer_ = nullptr; ///< Null if it stays just below the locals.
  Value* nextEvent_ = nullptr;          ///< Null if events are so few that it stays in the context.

  Pc pc_ = 0;
  Uncounted uncounted_;
  std::vector<llvm::BasicBlock*> blocks_;
  std::vector<std::optional<Uncounted>> uncountedAtBlock_;

  Value* exitIndex_ = nullptr;
  Value* exitAddress_ = nullptr;
  llvm::BasicBlock* exitBlock_ = nullptr;
  std::vector<Pause> pauses_;
  std::unordered_map<Pc, llvm::BasicBlock*> landingBlocks_;
  std::map<Pc, llvm::BasicBlock*> hubBlocks_;

  // For a copy inside another function.
  FunctionEmitter* caller_ = nullptr;
  Value* result_ = nullptr;
  llvm::BasicBlock* returnBlock_ = nullptr;
  std::optional<Uncounted> uncountedAtReturn_;
};

} // namespace brownout::jit
