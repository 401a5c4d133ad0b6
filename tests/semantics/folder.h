// Compares `evaluate` with LLVM's constant folder on edge values and seeded random ones.
#pragma once

#include "ir/opcode.h"

#include <optional>
#include <string>
#include <vector>

namespace brownout::semantics::testing {

/// IR is given as instructions separated by `;`, the last unnamed, on the parameters %a, %b, %c and %d.
struct Case {
  std::vector<std::string> parameters;
  std::string result;
  /// The one instruction under test.
  std::string instruction;
  /// The documented meaning, in instructions that LLVM can fold. It stands in where folding `instruction`
  /// gives nothing, poison or a NaN.
  std::string definition;
  bool onlyByDefinition = false;
  /// Whether a NaN keeps its bits rather than becoming the canonical one.
  bool keepsNaN = false;
  /// Whether a poison lane is documented as zero.
  bool poisonIsZero = false;
  /// Tests `modify` instead of an instruction.
  std::optional<ir::RmwOperation> modifies;
  unsigned pointerBits = 32;
};

/// Fails the current test at the first difference, or if too few values could be compared.
void expectAgreement(const Case& test);

} // namespace brownout::semantics::testing
