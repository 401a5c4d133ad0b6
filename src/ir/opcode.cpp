#include "ir/opcode.h"

#include <algorithm>
#include <span>
#include <string>

namespace brownout::ir {
namespace {

constexpr std::string_view opcodes[] = {
#define OPCODE(id, spelling, family) spelling,
#include "ir/opcodes.def"
};

constexpr std::string_view intrinsics[] = {
    "",
    "",
#define INTRINSIC(id, name, family) name,
#include "ir/intrinsics.def"
};

constexpr std::string_view predicates[] = {"eq",  "ne",    "ugt", "uge", "ult", "ule", "sgt", "sge", "slt",
                                           "sle", "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                           "uno", "ueq",   "ugt", "uge", "ult", "ule", "une", "true"};

constexpr std::string_view rmwOperations[] = {
    "xchg", "add",      "sub",      "and",       "nand",      "or",        "xor",
    "max",  "min",      "umax",     "umin",      "fadd",      "fsub",      "fmax",
    "fmin", "fmaximum", "fminimum", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"};

constexpr std::string_view orderings[] = {"",        "unordered", "monotonic", "acquire",
                                          "release", "acq_rel",   "seq_cst"};

constexpr std::string_view flags[] = {"inbounds",   "nusw",     "nuw",      "nsw",      "exact", "disjoint",
                                      "nneg",       "samesign", "fast",     "reassoc",  "nnan",  "ninf",
                                      "nsz",        "arcp",     "contract", "afn",      "weak",  "inalloca",
                                      "swifterror", "cleanup",  "tail",     "musttail", "notail"};

template <typename Enum>
std::optional<Enum> lookUp(std::span<const std::string_view> words, std::string_view word, size_t first = 0) {
  const auto found = std::ranges::find(words.subspan(first), word);
  if (found == words.end())
    return std::nullopt;
  return static_cast<Enum>(found - words.begin());
}

/// Tells `.p0.i32` from `.element.unordered.atomic`, which names another intrinsic.
bool isTypeSuffix(std::string_view suffix) {
  if (suffix.empty())
    return true;
  for (const std::string_view start : {".i", ".f", ".bf", ".p", ".v", ".a"})
    if (suffix.starts_with(start) && suffix.size() > start.size() && suffix[start.size()] >= '0' &&
        suffix[start.size()] <= '9')
      return true;
  return suffix.starts_with(".s_") || suffix.starts_with(".sl_");
}

std::string currentName(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> renamed[] = {
      {"experimental.vector.reduce.v2.", "vector.reduce."},
      {"experimental.vector.reduce.", "vector.reduce."},
      {"flt.rounds", "get.rounding"}};
  for (const auto& [before, after] : renamed)
    if (name.starts_with(before))
      return std::string(after).append(name.substr(before.size()));
  return std::string(name);
}

} // namespace

std::string_view spelling(Opcode opcode) {
  return opcodes[static_cast<int>(opcode)];
}

std::string_view spelling(Predicate predicate) {
  return predicates[static_cast<int>(predicate)];
}

std::string_view spelling(RmwOperation operation) {
  return rmwOperations[static_cast<int>(operation)];
}

std::string_view spelling(Ordering ordering) {
  return orderings[static_cast<int>(ordering)];
}

std::string_view spelling(Flag flag) {
  return flags[static_cast<int>(flag)];
}

std::optional<Opcode> opcodeSpelled(std::string_view word) {
  return lookUp<Opcode>(opcodes, word);
}

std::optional<Predicate> predicateSpelled(std::string_view word, bool floatingPoint) {
  constexpr auto integers = static_cast<size_t>(Predicate::FFalse);
  return floatingPoint ? lookUp<Predicate>(predicates, word, integers)
                       : lookUp<Predicate>(std::span(predicates).first(integers), word);
}

std::optional<RmwOperation> rmwOperationSpelled(std::string_view word) {
  return lookUp<RmwOperation>(rmwOperations, word);
}

std::optional<Ordering> orderingSpelled(std::string_view word) {
  return lookUp<Ordering>(orderings, word);
}

std::optional<Flag> flagSpelled(std::string_view word) {
  return lookUp<Flag>(flags, word);
}

Intrinsic intrinsicNamed(std::string_view functionName) {
  constexpr std::string_view prefix = "llvm.";
  if (!functionName.starts_with(prefix))
    return Intrinsic::None;
  const std::string name = currentName(functionName.substr(prefix.size()));
  for (size_t i = static_cast<size_t>(Intrinsic::Unknown) + 1; i < std::size(intrinsics); ++i)
    if (name.starts_with(intrinsics[i]) && isTypeSuffix(std::string_view(name).substr(intrinsics[i].size())))
      return static_cast<Intrinsic>(i);
  return Intrinsic::Unknown;
}

} // namespace brownout::ir
