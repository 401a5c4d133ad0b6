// The types that the generated tests run on, and the IR text that they share.
#pragma once

#include "folder.h"

#include <fmt/format.h>

namespace brownout::semantics::testing {

/// A scalar type, or a vector of it.
struct Shape {
  std::string lane;
  unsigned bits = 0;
  unsigned lanes = 0;

  [[nodiscard]] std::string with(std::string_view otherLane) const {
    return lanes == 0 ? std::string(otherLane) : fmt::format("<{} x {}>", lanes, otherLane);
  }
  [[nodiscard]] std::string type() const { return with(lane); }

  /// Replaces $T with the type, $B with as many i1, $I with integers of the same width and $W with the width.
  [[nodiscard]] std::string expand(std::string text) const {
    const std::pair<std::string_view, std::string> replacements[] = {
        {"$T", type()},
        {"$B", with("i1")},
        {"$I", with(fmt::format("i{}", bits))},
        {"$W", lanes == 0 ? std::to_string(bits) : fmt::format("splat (i{0} {0})", bits)}};
    for (const auto& [name, value] : replacements)
      for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at))
        text.replace(at, name.size(), value);
    return text;
  }
};

inline Shape integerShape(unsigned bits, unsigned lanes = 0) {
  return {fmt::format("i{}", bits), bits, lanes};
}

inline std::vector<Shape> integerShapes() {
  std::vector<Shape> shapes = {integerShape(8, 4), integerShape(33, 3), integerShape(128, 2),
                               integerShape(1, 2)};
  for (const unsigned bits : {1, 2, 7, 8, 16, 17, 32, 48, 63, 64, 65, 128, 208})
    shapes.push_back(integerShape(bits));
  return shapes;
}

inline std::vector<Shape> floatShapes() {
  return {{"half", 16},   {"bfloat", 16},   {"float", 32},   {"double", 64},   {"x86_fp80", 80},
          {"fp128", 128}, {"float", 32, 4}, {"half", 16, 3}, {"fp128", 128, 2}};
}

inline std::vector<Shape> pointerShapes() {
  return {{"ptr", 16}, {"ptr", 32}, {"ptr", 64}};
}

inline void expectAgreement(const std::vector<Shape>& shapes, const Case& pattern) {
  for (const Shape& shape : shapes) {
    Case test = pattern;
    if (shape.lane == "ptr")
      test.pointerBits = shape.bits;
    for (std::string& parameter : test.parameters)
      parameter = shape.expand(parameter);
    for (std::string* text : {&test.result, &test.instruction, &test.definition})
      *text = shape.expand(*text);
    expectAgreement(test);
  }
}

/// A call of an intrinsic on one to three operands of the result's type.
inline Case callOf(std::string_view name, size_t operands, std::string definition = {}) {
  const std::string_view arguments = std::string_view("$T %a, $T %b, $T %c").substr(0, 7 * operands - 2);
  return {std::vector<std::string>(operands, "$T"), "$T",
          fmt::format("call $T @llvm.{}({})", name, arguments), std::move(definition)};
}

inline Case binaryOf(std::string_view opcode, std::string definition = {}) {
  return {{"$T", "$T"}, "$T", fmt::format("{} $T %a, %b", opcode), std::move(definition)};
}

inline Case castOf(std::string_view opcode, const std::string& to, std::string definition = {}) {
  return {{"$T"}, to, fmt::format("{} $T %a to {}", opcode, to), std::move(definition)};
}

} // namespace brownout::semantics::testing
