#pragma once

#include "frontend/frontend.h"

#include <string>

namespace brownout::test {

/// A file of tests/parser/inputs.
std::string input(const std::string& name);
/// What clang made of inputs/sensor.c at this level, such as `O2`.
std::string compiledSensor(const std::string& level);

std::unique_ptr<ir::Module> parse(std::string_view text);
/// The whole message with which `parse` refuses the text, or "accepted".
std::string refusal(std::string_view text);
/// Expects a refusal that says `message` and points to where `marked` has a `^`.
void expectRefusal(std::string marked, std::string_view message);

const ir::Function& function(const ir::Module& module, std::string_view name);
const ir::Variable& variable(const ir::Module& module, std::string_view name);
/// The first with this opcode.
const ir::Instruction& instruction(const ir::Function& function, ir::Opcode opcode);

/// The text as LLVM prints it after parsing and verifying it. Throws if LLVM has any complaint.
std::string throughLlvm(const std::string& text);
/// What `main` returns in LLVM's interpreter, after the constructors.
uint64_t runInLlvm(const std::string& text);

} // namespace brownout::test
