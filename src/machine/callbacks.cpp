#include "machine/callbacks.h"

#include "machine/coerce.h"
#include "machine/host_call.h"
#include "semantics/real.h"
#include "support/error.h"

#include <llvm/ADT/APFloat.h>

namespace brownout::machine {
namespace {

/// Unlike `fpext` and `fptrunc`, it keeps a NaN's sign and payload.
llvm::APFloat converted(llvm::APFloat value, ir::TypeKind kind) {
  bool isInexact = false;
  value.convert(semantics::semanticsOf(kind), semantics::toNearest, &isInexact);
  return value;
}

double toDouble(const ir::Type& type, const Word* words) {
  return converted(semantics::loadSoft(type.kind, words), ir::TypeKind::Double).convertToDouble();
}

llvm::APInt fromDouble(const ir::Type& type, double number) {
  return converted(llvm::APFloat(number), type.kind).bitcastToAPInt();
}

bool isPlain(const ir::Type& type) {
  return type.isFloat() || type.isPointer() || (type.isInteger() && type.bits <= 64);
}

class Call final : public BuiltinCall {
public:
  explicit Call(const HostCall& call) : call_(call), result_(call.function.type->result()) {
    bool fits = isPlain(result_) || result_.words == 0;
    for (size_t i = 0; i < call.count(); ++i)
      fits = fits && isPlain(call.type(i));
    if (!fits)
      throw Error("builtin {}: only numbers and pointers can be passed and returned", call.function.name);
  }

  [[nodiscard]] std::vector<Argument> arguments() const override {
    std::vector<Argument> arguments;
    for (size_t i = 0; i < call_.count(); ++i) {
      const ir::Type& type = call_.type(i);
      const bool isUnsigned =
          type.bits == 1 || call_.instruction.arguments[i].text.find("zeroext") != std::string::npos;
      if (type.isPointer())
        arguments.emplace_back(Pointer{call_.pointer(i)});
      else if (type.isFloat())
        arguments.emplace_back(toDouble(type, call_.arguments[i]));
      else
        arguments.emplace_back(isUnsigned ? static_cast<int64_t>(call_.word(i)) : call_.signedWord(i));
    }
    return arguments;
  }

  [[nodiscard]] bool returnsFloat() const override { return result_.isFloat(); }

  std::optional<std::string> read(uint64_t address, uint64_t size) override {
    return unlessTrapped([&] {
      return std::string(reinterpret_cast<const char*>(call_.bus.read(wrapped(address), size)), size);
    });
  }

  std::optional<std::string> readString(uint64_t address) override {
    return unlessTrapped([&] { return call_.bus.readString(wrapped(address), call_.bus.map.size); });
  }

  void write(uint64_t address, std::string bytes) override {
    if (!bytes.empty())
      writes_.emplace_back(wrapped(address), std::move(bytes));
  }

  void finish(const Value& value) {
    if (trap_)
      throw Trap(*trap_);
    Bus& bus = call_.bus;
    for (const auto& [address, bytes] : writes_)
      static_cast<void>(bus.check(address, bytes.size(), true));
    give(value);
    bus.writesSeveralTimes = writes_.size() > 1;
    for (size_t i = 0; i < writes_.size(); ++i) {
      const auto& [address, bytes] = writes_[i];
      if (i > 0)
        bus.note(TraceEvent::Kind::Tear, 1);
      bus.write(address, {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()});
    }
  }

private:
  [[nodiscard]] Address wrapped(uint64_t address) const { return address & call_.bus.map.addressMask; }

  /// A trap must not unwind through the builtin, which may be in another language.
  std::optional<std::string> unlessTrapped(const auto& access) {
    try {
      return trap_ ? std::nullopt : std::optional(access());
    } catch (const Trap& trap) {
      trap_ = trap;
      return std::nullopt;
    }
  }

  void give(const Value& value) const {
    if (result_.words == 0) {
      call_.give(0);
    } else if (const double* number = std::get_if<double>(&value); number && result_.isFloat()) {
      coerce(result_, fromDouble(result_, *number).getRawData(), true, *call_.instruction.type, call_.result);
    } else if (const int64_t* integer = std::get_if<int64_t>(&value); integer && !result_.isFloat()) {
      call_.give(*integer);
    } else {
      throw Error("builtin {}: it must return {}", call_.function.name,
                  result_.isFloat() ? "a number" : "an integer");
    }
  }

  const HostCall& call_;
  const ir::Type& result_;
  std::optional<Trap> trap_;
  std::vector<std::pair<Address, std::string>> writes_;
};

} // namespace

std::string SampleStream::at(uint32_t index) {
  if (index >= maxSamples)
    throw Error("a run has read more than the limit of {} samples from one input; end it sooner with --until "
                "or --max-steps",
                maxSamples);
  const std::scoped_lock lock(mutex_);
  while (drawn_.size() <= index)
    drawn_.push_back(draw_(drawn_.size()));
  return drawn_[index];
}

void callBuiltin(const HostCall& call, uint32_t index) {
  Call builtinCall(call);
  builtinCall.finish(call.bus.state.program->options.builtins[index].builtin->call(builtinCall));
}

} // namespace brownout::machine
