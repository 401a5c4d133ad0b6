// IR text to the verified model.
#pragma once

#include "ir/module.h"

#include <memory>
#include <string>
#include <string_view>

namespace brownout::frontend {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// With `locateInText`, functions without debug information are located by their lines in `text`; leave it
/// off for generated text, whose lines mean nothing to the user. `fileName` is for messages and those
/// locations. Throws Error.
std::unique_ptr<ir::Module> read(std::string text, std::string_view fileName, bool locateInText);

/// Adds library code for the same target. Its definitions fill in the module's declarations of the same name,
/// whatever type those gave, and are marked `inLibrary`. Where the module already defines a name, the
/// module's definition stays. Local symbols and struct names are renamed if they collide. Throws Error.
void readLibrary(ir::Module& module, std::string text);

} // namespace brownout::frontend
