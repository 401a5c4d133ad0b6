#include "machine/coerce.h"

#include "semantics/encoding.h"

#include <llvm/ADT/SmallVector.h>

#include <algorithm>

namespace brownout::machine {

void passBytes(const ir::Type& from, const Word* value, bool signExtend, const ir::Type& to, Word* result) {
  llvm::SmallVector<uint8_t, 16> bytes(std::max(from.storeSize, to.storeSize));
  if (from.words > 0)
    semantics::encode(from, value, bytes.data());
  if (signExtend && from.isInteger() && (bytes[from.storeSize - 1] & 0x80) != 0)
    std::fill(bytes.begin() + from.storeSize, bytes.end(), 0xFF);
  if (to.words > 0)
    semantics::decode(to, bytes.data(), result);
}

} // namespace brownout::machine
