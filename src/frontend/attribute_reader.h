// Attributes, as the text that LLVM 22 has for them and the few facts that execution needs.
#pragma once

#include "frontend/type_reader.h"

namespace brownout::frontend {

/// Adds a piece to a list.
void append(std::string& list, std::string_view piece, std::string_view separator = " ");

/// `type` is that of the parameter, whose pointee old IR leaves `byval` and `sret` to imply.
ir::ParameterAttributes
readParameterAttributes(TypeReader& types, const std::vector<Grammar::ParameterAttributeContext*>& attributes,
                        const Grammar::TypeContext* type);

std::string readFunctionAttributes(const Scope& scope,
                                   const std::vector<Grammar::FunctionAttributeContext*>& attributes);

/// The metadata attached as `!dbg`, or nothing.
std::string_view debugAttachment(const std::vector<Grammar::AttachmentContext*>& attachments);

} // namespace brownout::frontend
