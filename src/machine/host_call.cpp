#include "machine/host_call.h"

#include "machine/callbacks.h"
#include "machine/coerce.h"
#include "machine/diagnosis.h"
#include "machine/interrupts.h"
#include "machine/runtime_call.h"
#include "machine/samples.h"
#include "machine/stack.h"
#include "machine/stages.h"
#include "machine/variadic.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace brownout::machine {
namespace {

void readSample(const HostCall& call, uint32_t input) {
  State& state = call.bus.state;
  const auto& samples = state.program->samples[input];
  uint32_t& next = state.nextSamples[input];
  const InputDeclaration& declaration = state.program->options.inputs[input];
  const ir::Type& type = call.function.type->result();
  const auto give = [&](const std::vector<Word>& sample) {
    coerce(type, sample.data(), true, *call.instruction.type, call.result);
  };
  if (!state.fixedSamples[input].empty())
    give(state.fixedSamples[input]);
  else if (declaration.stream)
    give(parseSample(declaration.function, next, declaration.stream->at(next), type));
  else
    give(samples[next]);
  next = declaration.stream ? next + 1 : (next + 1) % samples.size();
  ++state.samplesRead;
  state.inputsRead[input] = true;
  call.bus.note(TraceEvent::Kind::Input, input);
}

void computeMath(const HostCall& call, semantics::MathFunction math) {
  const ir::Type& type = *call.function.type;
  llvm::SmallVector<Word, 8> arguments;
  for (size_t i = 0; i < type.parameters().size(); ++i) {
    const ir::Type& parameter = *type.parameters()[i];
    arguments.resize(arguments.size() + parameter.words);
    if (i < call.count())
      coerce(call.type(i), call.arguments[i], true, parameter, arguments.end() - parameter.words);
  }
  llvm::SmallVector<Word, 2> result(type.result().words);
  math(arguments.data(), result.data());
  coerce(type.result(), result.data(), true, *call.instruction.type, call.result);
}

/// Returns whether the caller goes on to its next step.
bool serve(const HostCall& call, const Callee& callee) {
  Bus& bus = call.bus;
  State& state = bus.state;
  switch (callee.service) {
  case Service::Body:
  case Service::Undefined: refuseUndefined(state, call.function);
  case Service::Nothing: call.give(0); break;
  case Service::Script:
    bus.note(TraceEvent::Kind::Script, 0);
    call.give(0);
    break;
  case Service::Checkpoint:
    ++state.checkpoints;
    bus.note(TraceEvent::Kind::Checkpoint, state.top().stackPointer);
    call.give(0);
    break;
  case Service::Input: readSample(call, callee.index); break;
  case Service::Output: recordOutput(call, callee.index); break;
  case Service::Builtin: callBuiltin(call, callee.index); break;
  case Service::Math: computeMath(call, callee.math); break;
  case Service::Copy:
    bus.copy(call.pointer(0), call.pointer(1), call.word(2));
    call.give(call.pointer(0));
    break;
  case Service::Fill:
    bus.fill(call.pointer(0), call.word(1), call.word(2));
    call.give(call.pointer(0));
    break;
  case Service::Print: print(call, callee.print); break;
  case Service::Exit: exitProgram(bus, call.signedWord(0)); return false;
  case Service::ExitAtOnce:
    state.processor.exitCode = call.signedWord(0);
    state.status = Status::Exited;
    return false;
  case Service::Dispatch: dispatch(bus, call.pointer(0)); return false;
  case Service::Abort: throw Trap{TrapKind::Abort};
  case Service::FailAssertion: throw Trap{TrapKind::FailedAssertion, call.pointer(0)};
  case Service::BadFree: throw Trap{TrapKind::BadFree, call.pointer(0)};
  case Service::SetJump: setJump(call); break;
  case Service::LongJump: longJump(call); break;
  case Service::VaStart: startVariadicList(bus, call.pointer(0)); break;
  case Service::VaCopy: bus.copy(call.pointer(0), call.pointer(1), variadicListSize(*state.program)); break;
  case Service::SaveStack: call.give(bus.map.origin + state.top().stackPointer); break;
  case Service::RestoreStack: restoreStackPointer(bus, state.top(), call.pointer(0)); break;
  case Service::LoadRelative: {
    int32_t distance = 0;
    const Address entry = (call.pointer(0) + call.signedWord(1)) & bus.map.addressMask;
    std::memcpy(&distance, bus.read(entry, sizeof distance), sizeof distance);
    call.give(call.pointer(0) + distance);
    break;
  }
  case Service::MaskedLoad: loadMasked(call); break;
  case Service::MaskedStore: storeMasked(call); break;
  case Service::Control: {
    Word result = 0;
    const bool isAwake = control(bus, static_cast<Control::Kind>(callee.index), call.word(0), result);
    call.give(result);
    return isAwake;
  }
  case Service::Runtime: return serveRuntime(call, static_cast<RuntimeCall>(callee.index));
  }
  return true;
}

} // namespace

int64_t HostCall::signedWord(size_t index) const {
  return index < count() && type(index).isInteger()
             ? llvm::SignExtend64(word(index), std::min(type(index).bits, 64U))
             : word(index);
}

void HostCall::give(Word value) const {
  const ir::Type& expected = *instruction.type;
  std::fill_n(result, expected.words, 0);
  if (expected.isInteger() || expected.isPointer())
    result[0] = value & llvm::maskTrailingOnes<Word>(std::min(expected.bits, 64U));
}

const ir::Function* calleeAt(const State& state) {
  const Program& program = *state.program;
  const Step& step = program.code.steps[state.top().pc];
  if (step.action != Action::Call || !state.processor.pending.empty())
    return nullptr;
  if (const uint32_t known = program.code.directCallee(step); known != ir::none)
    return program.code.functions[known].function;
  return program.map.functionAt(*state.operand(step, step.instruction->arguments.size()));
}

void call(Bus& bus, const Step& step, const Word* const* operands) {
  State& state = bus.state;
  const Program& program = *state.program;
  const ir::Instruction& instruction = *step.instruction;
  const ir::Function* function = calleeAt(state);
  if (!function)
    throw Trap{TrapKind::BadCall, operands[instruction.arguments.size()][0]};

  const Callee& callee = program.callees[function->index];
  const bool ends = callee.endsRun && ++state.processor.untilCalls == program.options.until->call;
  if (callee.service == Service::Body && !ends) {
    enterFunction(bus, step, program.code.functions[function->index], operands);
    return;
  }
  // The call that ends the run still makes its output, which is often the very result.
  if (!ends || callee.service == Service::Output || callee.service == Service::Print) {
    const HostCall hostCall{bus, instruction, *function, operands,
                            state.registers(state.top()) + step.result};
    if (serve(hostCall, callee) && !ends)
      ++state.top().pc;
  }
  if (ends)
    state.status = Status::Exited;
}

} // namespace brownout::machine
