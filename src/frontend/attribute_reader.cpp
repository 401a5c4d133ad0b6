#include "frontend/attribute_reader.h"

#include "frontend/literals.h"

namespace brownout::frontend {

void append(std::string& list, std::string_view piece, std::string_view separator) {
  if (!list.empty() && !piece.empty())
    list += separator;
  list += piece;
}

ir::ParameterAttributes
readParameterAttributes(TypeReader& types, const std::vector<Grammar::ParameterAttributeContext*>& attributes,
                        const Grammar::TypeContext* type) {
  ir::ParameterAttributes result;
  for (const Grammar::ParameterAttributeContext* attribute : attributes) {
    const size_t kind = attribute->kind->getType();
    const std::string_view word = textOf(attribute->kind);
    if (kind == Grammar::ByValue || kind == Grammar::TypeAttribute || word == "inalloca") {
      const ir::Type* pointee = attribute->pointee ? types.read(attribute->pointee) : types.pointee(type);
      if (!pointee)
        fail(at(attribute), "{0} needs a type, as in {0}(i32)", word);
      if (kind == Grammar::ByValue)
        result.byValue = pointee;
      append(result.text, fmt::format("{}({})", word, toString(*pointee)));
      continue;
    }
    if (kind == Grammar::Align)
      result.alignment = decodeAlignment(textOf(attribute->number));
    result.signExtend |= kind == Grammar::SignExtend;
    append(result.text, word == "nocapture" ? "captures(none)" : textOf(attribute));
  }
  return result;
}

std::string readFunctionAttributes(const Scope& scope,
                                   const std::vector<Grammar::FunctionAttributeContext*>& attributes) {
  std::string result;
  for (const Grammar::FunctionAttributeContext* attribute : attributes) {
    // Like LLVM, take a group that is not defined as empty.
    if (!attribute->group)
      append(result, textOf(attribute));
    else if (const auto group = scope.attributeGroups.find(textOf(attribute->group));
             group != scope.attributeGroups.end())
      append(result, fmt::format("#{}", group->second));
  }
  return result;
}

std::string_view debugAttachment(const std::vector<Grammar::AttachmentContext*>& attachments) {
  for (const Grammar::AttachmentContext* attachment : attachments)
    if (textOf(attachment->kind) == "!dbg")
      return attachment->id ? textOf(attachment->id) : textOf(attachment->node);
  return {};
}

} // namespace brownout::frontend
