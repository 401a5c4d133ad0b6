#pragma once

#include "ir/type.h"
#include "semantics/lanes.h"

namespace brownout::machine {

using ir::Word;

/// As if stored as one type and loaded as the other, with zeros or the sign for any bytes missing.
void passBytes(const ir::Type& from, const Word* value, bool signExtend, const ir::Type& to, Word* result);

/// Passes a value where another type may be expected, as old-style C does.
inline void coerce(const ir::Type& from, const Word* value, bool signExtend, const ir::Type& to,
                   Word* result) {
  if (&from == &to)
    semantics::copyValue(to, value, result);
  else
    passBytes(from, value, signExtend, to, result);
}

} // namespace brownout::machine
