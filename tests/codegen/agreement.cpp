#include "agreement.h"

#include "codegen/host_compiler.h"
#include "codegen/operations.h"
#include "semantics/evaluate.h"

#include <fmt/ranges.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace brownout::codegen::testing {

using ir::Word;
using semantics::Fault;

namespace {

constexpr int trialsPerProgram = 200;

using Compiled = Fault(const Word* const* inputs, Word* result);

bool areNanBitsUnseen(const Program& program, ir::ValueId value) {
  const auto sees = [&](const ir::Instruction& step) {
    return !Operations::ignoresNanBits(step) &&
           llvm::any_of(valueOperands(step),
                        [&](const ir::Operand& operand) { return operand.value == value; });
  };
  return value + 1 < program.inputs.size() + program.steps.size() && llvm::none_of(program.steps, sees);
}

void returnIf(llvm::IRBuilder<>& builder, llvm::Value* condition, Fault fault) {
  if (!condition)
    return;
  llvm::Function* function = builder.GetInsertBlock()->getParent();
  auto* leave = llvm::BasicBlock::Create(builder.getContext(), "", function);
  auto* stay = llvm::BasicBlock::Create(builder.getContext(), "", function);
  builder.CreateCondBr(condition, leave, stay);
  builder.SetInsertPoint(leave);
  builder.CreateRet(builder.getInt8(static_cast<uint8_t>(fault)));
  builder.SetInsertPoint(stay);
}

llvm::Function* emit(llvm::Module& module, const Program& program, const std::string& name) {
  llvm::IRBuilder<> builder(module.getContext());
  Operations operations(builder);
  llvm::Type* pointer = builder.getPtrTy();
  auto* function =
      llvm::Function::Create(llvm::FunctionType::get(builder.getInt8Ty(), {pointer, pointer}, false),
                             llvm::Function::ExternalLinkage, name, module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", function));

  std::vector<llvm::Value*> values;
  for (const auto& [type, constant] : program.inputs) {
    llvm::Value* slot = builder.CreateConstGEP1_64(pointer, function->getArg(0), values.size());
    values.push_back(constant ? operations.constant(*type, constant->data())
                              : operations.loadWords(*type, builder.CreateLoad(pointer, slot)));
  }
  for (const ir::Instruction& step : program.steps) {
    std::vector<llvm::Value*> operands;
    operands.reserve(step.operands.size());
    for (const ir::Operand& operand : valueOperands(step))
      operands.push_back(values[operand.value]);
    const Operations::DivisionFaults faults = operations.divisionFaults(step, operands);
    returnIf(builder, faults.byZero, Fault::DivisionByZero);
    returnIf(builder, faults.overflow, Fault::DivisionOverflow);
    values.push_back(step.opcode == ir::Opcode::AtomicRmw
                         ? operations.modify(step.rmw, *step.type, operands[0], operands[1])
                         : operations.emit(step, operands, areNanBitsUnseen(program, values.size())));
  }
  operations.storeWords(*program.steps.back().type, values.back(), function->getArg(1));
  builder.CreateRet(builder.getInt8(static_cast<uint8_t>(Fault::None)));
  return function;
}

bool hasPoisonFlags(const llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
    return instruction.hasPoisonGeneratingAnnotations();
  });
}

/// The result's words, or else the fault.
std::pair<Fault, Words> interpret(const Program& program, std::vector<Words> values) {
  for (const ir::Instruction& step : program.steps) {
    std::vector<const Word*> operands;
    operands.reserve(step.operands.size());
    for (const ir::Operand& operand : valueOperands(step))
      operands.push_back(values[operand.value].data());
    Words result(step.type->words);
    if (step.opcode == ir::Opcode::AtomicRmw)
      semantics::modify(step.rmw, *step.type, operands[0], operands[1], result.data());
    else if (const Fault fault = semantics::evaluate(step, operands.data(), result.data());
             fault != Fault::None)
      return {fault, {}};
    values.push_back(std::move(result));
  }
  return {Fault::None, values.back()};
}

std::pair<Fault, Words> run(Compiled* code, const Program& program, const std::vector<Words>& inputs) {
  std::vector<const Word*> pointers;
  pointers.reserve(inputs.size());
  for (const Words& input : inputs)
    pointers.push_back(input.data());
  Words result(program.steps.back().type->words, 0xa5a5a5a5a5a5a5a5);
  const Fault fault = code(pointers.data(), result.data());
  return {fault, fault == Fault::None ? result : Words()};
}

std::vector<Words> chooseInputs(const Program& program, Samples& samples) {
  std::vector<Words> values;
  const ir::Type* previous = nullptr;
  for (const auto& [type, constant] : program.inputs) {
    if (constant)
      values.push_back(*constant);
    else if (type == previous && samples.below(4) == 0)
      values.push_back(samples.neighbour(*type, values.back()));
    else
      values.push_back(samples.value(*type));
    previous = type;
  }
  return values;
}

std::string nameOf(const ir::Instruction& step) {
  constexpr const char* intrinsics[] = {
      "",
      "",
#define INTRINSIC(id, name, family) name,
#include "ir/intrinsics.def"
  };
  switch (step.opcode) {
  case ir::Opcode::Call: return intrinsics[static_cast<int>(step.intrinsic)];
  case ir::Opcode::ICmp:
  case ir::Opcode::FCmp: return fmt::format("{} {}", spelling(step.opcode), spelling(step.predicate));
  case ir::Opcode::AtomicRmw: return fmt::format("atomicrmw {}", spelling(step.rmw));
  default: return std::string(spelling(step.opcode));
  }
}

std::string describe(const Program& program, const std::vector<Words>& inputs) {
  std::string text;
  size_t number = 0;
  for (const auto& [type, constant] : program.inputs) {
    text += fmt::format("  %{} = {} {} {:x}\n", number, constant ? "constant" : "variable", toString(*type),
                        fmt::join(inputs[number], " "));
    ++number;
  }
  for (const ir::Instruction& step : program.steps) {
    text += fmt::format("  %{} = {} {}", number++, nameOf(step), toString(*step.type));
    for (const ir::Operand& operand : valueOperands(step))
      text += fmt::format(" %{}", operand.value);
    text += '\n';
  }
  return text;
}

std::string describe(const std::pair<Fault, Words>& outcome) {
  return outcome.first == Fault::None ? fmt::format("{:x}", fmt::join(outcome.second, " "))
                                      : fmt::format("fault {}", static_cast<int>(outcome.first));
}

bool isVariable(const Program::Input& input) {
  return !input.constant;
}

void compare(const std::vector<Program>& programs, std::string_view processor, Samples& samples) {
  HostCompiler compiler(processor);
  for (size_t index = 0; index < programs.size(); ++index)
    EXPECT_FALSE(hasPoisonFlags(*emit(compiler.module(), programs[index], fmt::format("program{}", index))))
        << nameOf(programs[index].steps.back());
  compiler.compile();

  for (size_t index = 0; index < programs.size(); ++index) {
    const Program& program = programs[index];
    auto* code = reinterpret_cast<Compiled*>(compiler.address(fmt::format("program{}", index)));
    const int trials = llvm::any_of(program.inputs, isVariable) ? trialsPerProgram : 1;
    for (int trial = 0; trial < trials; ++trial) {
      const std::vector<Words> inputs = chooseInputs(program, samples);
      const auto compiled = run(code, program, inputs);
      const auto interpreted = interpret(program, inputs);
      if (compiled != interpreted) {
        ADD_FAILURE() << describe(program, inputs) << "  interpreted: " << describe(interpreted)
                      << "\n  compiled:    " << describe(compiled) << ' ' << processor;
        break;
      }
    }
  }
}

} // namespace

ir::Instruction operation(ir::Opcode opcode, const ir::Type* result, const Types& operands) {
  ir::Instruction instruction{.opcode = opcode, .type = result};
  for (const ir::Type* type : operands)
    instruction.operands.push_back({type, static_cast<ir::ValueId>(instruction.operands.size())});
  return instruction;
}

ir::Instruction operation(ir::Intrinsic intrinsic, const ir::Type* result, const Types& operands) {
  ir::Instruction instruction = operation(ir::Opcode::Call, result, operands);
  instruction.intrinsic = intrinsic;
  instruction.arguments.resize(operands.size());
  instruction.operands.emplace_back(); // The callee.
  return instruction;
}

void Agreement::add(const ir::Instruction& instruction, std::optional<Word> immediate) {
  Program program{.steps = {instruction}};
  for (const ir::Operand& operand : valueOperands(instruction))
    program.inputs.push_back({operand.type});
  if (immediate)
    program.inputs.back().constant = Words{*immediate};
  addProgram(program);

  const size_t free = program.inputs.size() - immediate.has_value();
  const auto fix = [&](Program::Input& input) {
    if (!input.constant)
      input.constant = samples.value(*input.type);
  };
  if (free > 1) {
    fix(program.inputs[samples.below(3) ? free - 1 : samples.below(free)]);
    addProgram(program);
  }
  llvm::for_each(program.inputs, fix);
  addProgram(program);
}

void Agreement::expectAgreement() {
  ASSERT_FALSE(programs_.empty());
  compare(programs_, "", samples);
  // An older processor changes only what the back end does with operations that were not folded.
  std::erase_if(programs_, [](const Program& program) { return llvm::none_of(program.inputs, isVariable); });
  compare(programs_, "x86-64", samples);
}

const ir::Type* Agreement::shaped(const ir::Type* lane, const ir::Type* shape) {
  return shape->isVector() ? types.vector(lane, shape->count) : lane;
}

const ir::Type* Agreement::randomVector(const Types& lanes) {
  const ir::Type* lane = samples.oneOf(lanes);
  return types.vector(lane, 1 + samples.below(17));
}

Types Agreement::integerScalars() {
  return {integer(1),  integer(7),  integer(8),   integer(16),  integer(32),
          integer(33), integer(64), integer(128), integer(200), integer(2 + samples.below(300))};
}

Types Agreement::integerVectors() {
  return {types.vector(integer(1), 5),
          types.vector(integer(1), 8),
          types.vector(integer(7), 3),
          types.vector(integer(8), 16),
          types.vector(integer(16), 3),
          types.vector(integer(32), 4),
          types.vector(integer(32), 1),
          types.vector(integer(64), 2),
          types.vector(integer(128), 2),
          randomVector({integer(1), integer(8), integer(16), integer(32), integer(33), integer(64)})};
}

Types Agreement::floatScalars() {
  using enum ir::TypeKind;
  return {types.simple(Half),   types.simple(BFloat),  types.simple(Float),
          types.simple(Double), types.simple(X86Fp80), types.simple(Fp128)};
}

Types Agreement::floatVectors() {
  using enum ir::TypeKind;
  return {types.vector(types.simple(Half), 4),
          types.vector(types.simple(BFloat), 2),
          types.vector(types.simple(Float), 4),
          types.vector(types.simple(Double), 3),
          types.vector(types.simple(X86Fp80), 2),
          types.vector(types.simple(Fp128), 1),
          randomVector({types.simple(Half), types.simple(Float), types.simple(Double)})};
}

Types Agreement::aggregates() {
  const ir::Type* padded = types.structure({integer(8), integer(64), integer(17)});
  const ir::Type* packed =
      types.structure({integer(1), types.simple(ir::TypeKind::Double), types.pointer()}, true);
  const ir::Type* empty = types.structure({});
  return {padded,
          packed,
          types.structure(floatScalars()),
          types.array(integer(33), 3),
          types.array(types.simple(ir::TypeKind::X86Fp80), 2),
          types.structure(
              {types.vector(integer(1), 5), empty, types.array(padded, 2), types.vector(integer(16), 3)})};
}

Types operator+(Types left, const Types& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

} // namespace brownout::codegen::testing
