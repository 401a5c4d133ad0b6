#include "energy/setup.h"

namespace brownout::energy {

void Setup::requireGolden(machine::State* ended) const {
  if (golden.isKnown())
    return;
  if (ended)
    golden.adopt(*ended);
  else
    golden.runUntraced();
  if (heapRoom)
    requireRoom(*heapRoom, *golden.run.usage);
}

} // namespace brownout::energy
