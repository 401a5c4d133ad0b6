// The names of targets.
#pragma once

#include <string>
#include <string_view>

namespace brownout::frontend {

/// The triple for a short name such as `msp430`, or for the default target if it is empty. A triple stays as
/// it is. Throws Error for anything else.
std::string tripleOf(std::string_view target);

/// Code for triples with the same ABI can be linked. Each ABI has a guest library of this name.
std::string_view abiOf(std::string_view triple);

/// Throws Error, naming the file, if its triple is not simulated or contradicts a `target` that is not empty.
void checkTarget(std::string_view file, std::string_view triple, std::string_view target);

/// For messages.
std::string_view describeTriple(std::string_view triple);

} // namespace brownout::frontend
